// The files that a plan has to write beside its own, so that git treats the board as before.

import type { Step } from '../../snapshot/edits.js'
import { withCarriedPatterns } from './carried-patterns.js'
import { withGitignores } from './gitignores.js'
import { withGitkeeps } from './gitkeeps.js'

export function withGitFiles<Plan extends { readonly steps: readonly Step[] }>(
  root: string,
  made: Plan,
): { plan: Plan; warnings: string[] } {
  const { plan, warnings } = withGitignores(root, made)
  const steps = withGitkeeps(root, withCarriedPatterns(root, plan.steps))
  return { plan: steps === plan.steps ? plan : { ...plan, steps }, warnings }
}
