// The boards of a workflow's checkout, each compared with the base of the event.

import { resolve } from 'node:path'
import type { PresetName } from '../contract.js'
import type { FailOn } from '../engine/fail-on.js'
import { isTaskLintError, TaskLintError } from '../errors.js'
import { workingChange } from '../io/git/change.js'
import { History } from '../io/git/history.js'
import { Repository, trustFolder } from '../io/git/repository.js'
import { checkoutOf, pathInside, realPath } from '../io/paths.js'
import { noBoardError, rootAt } from '../io/root.js'
import { filesUrlOf } from '../io/workflow.js'
import type { Review } from '../report/github/review.js'
import type { Suggestion } from '../report/github/suggestions.js'
import { cached, unique } from '../text/collect.js'
import { ciOutputContext } from './ci-output.js'
import { type EventBase, findBase, type WorkflowEvent } from './event-base.js'
import { planFix } from './fix.js'
import { lintChange } from './lint-change.js'
import { type PullRequestDiff, suggestFixes } from './suggest-fixes.js'
import { lintBoard, openWorkspace } from './workspace.js'

export interface ReviewOptions {
  /** The job's workspace, which no board may be outside of. */
  readonly folder: string
  readonly roots: readonly string[]
  /** None leaves it to each board's configuration. */
  readonly preset: PresetName | undefined
  readonly failOn: FailOn
  /** A revision to use in place of the event's base. */
  readonly base: string | undefined
}

export interface ReviewedBoard extends Review {
  suggestFixes(diff: PullRequestDiff): Promise<Suggestion[]>
}

interface Checkout extends EventBase {
  readonly repository: Repository
}

export async function reviewBoards(options: ReviewOptions, event: WorkflowEvent): Promise<ReviewedBoard[]> {
  const workspace = realPath(options.folder)
  const checkouts = new Map<string, Promise<Checkout>>()
  const openCheckout = async (top: string): Promise<Checkout> => {
    // In a container job the workspace belongs to another user, and git would refuse it.
    if (pathInside(workspace, top) !== undefined) trustFolder(top)
    const repository = Repository.open(top)
    return { repository, ...(await findBase(repository, event, options.base)) }
  }
  const reviews: ReviewedBoard[] = []
  for (const root of unique(options.roots.map((named) => rootIn(workspace, named))))
    reviews.push(await reviewBoard(root, await cached(checkouts, topOf(root), openCheckout), options, event))
  return reviews
}

async function reviewBoard(
  folder: string,
  checkout: Checkout,
  { preset, failOn }: ReviewOptions,
  event: WorkflowEvent,
): Promise<ReviewedBoard> {
  const { repository, commit, since, caveat } = checkout
  const workspace = openWorkspace({ root: folder, preset })
  const root = repository.pathOf(folder)
  const unchecked = commit && (await completeMerges(repository, root, commit, event))
  const sides = commit && workingChange(repository, folder, workspace.snapshot(), [commit])
  const change = sides ? lintChange(workspace.linter, sides, { withBase: true, withMerges: true }) : undefined
  const head = change?.head ?? lintBoard(workspace)
  // A developer's clone may lack the very commit, but has the branch.
  const lostSince = new Map(Array.from(change?.lostSince ?? [], ([id, base]) => [id, since ?? base]))
  return {
    root,
    issues: head.issues,
    baseline: change?.baseline,
    base: change?.base,
    deleted: change?.deleted,
    lostSince,
    since,
    caveat: caveat ?? unchecked,
    warnings: head.board.config.warnings,
    safeFixes: planFix(workspace, { safe: true }, head),
    suggestFixes: (diff) => suggestFixes({ repository, root, linter: workspace.linter, report: head }, diff),
    failOn,
    rules: workspace.rules,
    filesUrl: filesUrlOf(repository.head),
    command: ciOutputContext(root, preset, lostSince).command,
  }
}

/** Gives a caveat if that fails. Without access to origin, all else can still be checked. */
async function completeMerges(
  repository: Repository,
  root: string,
  base: string,
  { payload }: WorkflowEvent,
): Promise<string | undefined> {
  const pull = payload.pull_request
  try {
    await new History(repository).completeMerges(root, base, pull && { head: pull.head.sha, count: pull.commits ?? 1 })
    return undefined
  } catch (error) {
    if (!isTaskLintError(error, 'git')) throw error
    return `The history is not available (${error.message}), so merges are not checked. To provide it, give actions/checkout "fetch-depth: 0".`
  }
}

function rootIn(workspace: string, named: string): string {
  const path = resolve(workspace, named)
  const found = rootAt(path)
  if (!found) throw noBoardError(path, { advice: 'run actions/checkout first, and set the input root' })
  const root = realPath(found)
  // A symbolic link must not get other files of the runner's quoted in a comment.
  if (pathInside(workspace, root) === undefined)
    throw new TaskLintError('no-board', `the board at ${root} is outside the workspace`)
  return root
}

function topOf(root: string): string {
  const top = checkoutOf(root)
  if (top) return top
  throw new TaskLintError(
    'no-board',
    `${root} is not in a git clone; actions/checkout makes one only where git is installed`,
  )
}
