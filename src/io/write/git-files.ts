// The files that a plan has to write beside its own, so that git treats the board as before.

import type { Step } from '../../snapshot/edits.js'
import { withCarriedPatterns } from './carried-patterns.js'
import { withGitignores } from './gitignores.js'
import { withGitkeeps } from './gitkeeps.js'

interface Planned {
  readonly steps: readonly Step[]
  /** It goes back to an earlier state, and so brings no move into a commit. */
  readonly isReversal?: boolean
}

export function withGitFiles<Plan extends Planned>(root: string, made: Plan): { plan: Plan; warnings: string[] } {
  const { plan, warnings } = withGitignores(root, made)
  if (plan.isReversal) return { plan, warnings }
  const steps = withGitkeeps(root, withCarriedPatterns(root, plan.steps))
  return { plan: steps === plan.steps ? plan : { ...plan, steps }, warnings }
}
