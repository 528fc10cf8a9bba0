// The checked-out board, judged against its base by the hook's test.

import { lintAgainstCommit } from '../app/change.js'
import { planFix } from '../app/fix.js'
import { lintBoard, openWorkspace } from '../app/workspace.js'
import { healthOf } from '../engine/issue.js'
import { TaskLintError } from '../errors.js'
import { Repository } from '../io/git/repository.js'
import { checkoutOf, pathInside, realPath } from '../io/paths.js'
import { requireRoot } from '../io/root.js'
import { filesUrlOf } from '../io/workflow.js'
import { ciOutputContext } from '../report/github/ci-output.js'
import type { Review } from '../report/github/review.js'
import { findBase } from './base.js'
import type { Event } from './event.js'
import type { Inputs } from './inputs.js'

export async function reviewBoard({ preset, failOn, ...inputs }: Inputs, event: Event): Promise<Review> {
  const { folder, repository } = await openBoard(inputs.root)
  const workspace = openWorkspace({ root: folder, preset })
  const root = repository.pathOf(folder)
  const { commit, since, caveat } = await findBase(repository, event, inputs.base)
  const change = commit ? await lintAgainstCommit(workspace, repository, commit) : undefined
  const head = change?.head ?? lintBoard(workspace)
  return {
    root,
    issues: head.issues,
    baseline: change?.baseline,
    base: change && { health: healthOf(change.base.issues), fixed: change.fixed },
    since,
    caveat,
    safeFixes: planFix(workspace, { safe: true }, head),
    failOn,
    rules: workspace.rules,
    filesUrl: filesUrlOf(repository.head),
    command: ciOutputContext(root, preset).command,
  }
}

async function openBoard(named: string): Promise<{ folder: string; repository: Repository }> {
  let folder: string
  try {
    folder = requireRoot(named)
  } catch (error) {
    throw new TaskLintError(
      'no-board',
      `${(error as Error).message}; run actions/checkout first, and set the input root`,
    )
  }
  // A symbolic link must not get other files of the runner's quoted in a comment.
  if (pathInside(realPath('.'), folder) === undefined)
    throw new TaskLintError('no-board', `the board at ${folder} is outside the workspace`)
  const top = checkoutOf(folder)
  if (!top)
    throw new TaskLintError(
      'no-board',
      `${folder} is not in a git clone; actions/checkout makes one only where git is installed`,
    )
  return { folder, repository: await Repository.open(top) }
}
