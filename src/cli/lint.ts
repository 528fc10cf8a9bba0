import type { Board } from '../board/board.js'
import type { Baseline } from '../engine/compare.js'
import { fails } from '../engine/fail-on.js'
import { type Issue, isLive } from '../engine/issue.js'
import { diskSnapshot } from '../io/disk.js'
import { findStagedBoard, judge } from '../io/git/judge.js'
import { Repository } from '../io/git/repository.js'
import { lintText, shownIssues, verdictText } from '../report/issues.js'
import { lintJson } from '../report/json.js'
import { withFiles } from '../snapshot/snapshot.js'
import { fixSafely } from './fix.js'
import type { ExitCode, Flags } from './flags.js'
import { Session } from './session.js'
import { resolveTargets, selectorOf } from './targets.js'

export async function lintCommand(flags: Flags, given: string[]): Promise<ExitCode> {
  if (flags.staged) return lintStaged(flags, given)
  const { root, paths } = resolveTargets(given, flags.root)
  const session = new Session(flags, root)
  if (flags.fix) return fixSafely(session, paths)
  if (flags.since === undefined) {
    const { board, issues } = session.lint()
    return report(session, paths, board, issues)
  }
  const repository = await Repository.open(root)
  const parents = { root: repository.pathOf(root), commits: [await repository.mergeBase(flags.since)] }
  const { head, baseline } = await judge(repository, session.linter, diskSnapshot(root), parents, mattersTo(flags))
  return report(session, paths, head.board, head.issues, baseline)
}

async function lintStaged(flags: Flags, given: string[]): Promise<ExitCode> {
  const targets = given.length > 0 ? resolveTargets(given, flags.root) : undefined
  const staged = await findStagedBoard(targets?.root ?? flags.root)
  if (!staged?.touched && flags.format === 'text') return 0

  const session = new Session(flags, staged?.root ?? process.cwd())
  if (!staged) return report(session, [], session.linter(withFiles(undefined, new Map())).board, [])
  const { repository, root, index } = staged
  const parents = { root: repository.pathOf(root), commits: repository.parentsOfNextCommit() }
  const snapshot = repository.snapshot(index)
  const { head, baseline } = await judge(repository, session.linter, snapshot, parents, mattersTo(flags))
  return report(session, targets?.paths ?? [], head.board, head.issues, baseline)
}

/** Most boards always have some clean-up, and the hook should not pay for knowing whether it is new. */
function mattersTo({ format, failOn, verbose }: Flags): (issue: Issue) => boolean {
  return format === 'text' && failOn !== 'any' && !verbose ? isLive : () => true
}

function report(
  session: Session,
  paths: readonly string[],
  board: Board,
  all: readonly Issue[],
  baseline?: Baseline,
): ExitCode {
  const { flags } = session
  const issues = all.filter(selectorOf({ paths }))
  const listing = { ...flags, paths: paths.map(session.path), staged: flags.staged === true }
  session.print({
    text: () => (baseline ? verdictText(issues, baseline, session, listing) : lintText(issues, session, listing)),
    json: () => lintJson(board, issues, shownIssues(issues, flags), baseline),
    findings: { issues, baseline },
  })
  return fails(flags.failOn, issues, baseline) ? 1 : 0
}
