// The checked-out board, judged against its base by the hook's test.

import { compare, fixedSince } from '../engine/compare.js'
import { healthOf } from '../engine/issue.js'
import { planSafeFixes } from '../fix/plan.js'
import { today } from '../io/clock.js'
import { diskSnapshot } from '../io/disk.js'
import { lintBase } from '../io/git/judge.js'
import { Repository } from '../io/git/repository.js'
import { checkoutOf, pathInside, realPath } from '../io/paths.js'
import { requireRoot } from '../io/root.js'
import { filesUrlOf } from '../io/workflow.js'
import { createLinter, RULES } from '../linter.js'
import { ciOutputContext } from '../report/github/ci-output.js'
import type { Review } from '../report/github/review.js'
import { findBase } from './base.js'
import type { Event } from './event.js'
import type { Inputs } from './inputs.js'

export async function judgeBoard({ preset, failOn, ...inputs }: Inputs, event: Event): Promise<Review> {
  const { folder, repository } = await openBoard(inputs.root)
  const root = repository.pathOf(folder)
  const { commit, since, caveat } = await findBase(repository, event, inputs.base)

  const lint = createLinter({ today: today(), preset })
  const head = lint(diskSnapshot(folder))
  const base = commit ? await lintBase(repository, lint, await repository.commitTree(commit, root), head) : undefined
  return {
    root,
    issues: head.issues,
    baseline: base && compare(head, [base]),
    base: base && { health: healthOf(base.issues), fixed: fixedSince(base, head) },
    since,
    caveat,
    safeFixes: planSafeFixes(lint, head),
    failOn,
    rules: RULES,
    filesUrl: filesUrlOf(repository.head),
    command: ciOutputContext(root, preset).command,
  }
}

async function openBoard(named: string): Promise<{ folder: string; repository: Repository }> {
  let folder: string
  try {
    folder = requireRoot(named)
  } catch (error) {
    throw new Error(`${(error as Error).message}; run actions/checkout first, and set the input root`)
  }
  // A symbolic link must not get other files of the runner's quoted in a comment.
  if (pathInside(realPath('.'), folder) === undefined)
    throw new Error(`the board at ${folder} is outside the workspace`)
  const top = checkoutOf(folder)
  if (!top) throw new Error(`${folder} is not in a git clone; actions/checkout makes one only where git is installed`)
  return { folder, repository: await Repository.open(top) }
}
