import { runningHook } from '../../app/hooks.js'
import { type ChangeResult, lintSince, lintWithFiles } from '../../app/lint-change.js'
import { fix } from '../../app/operations/fix.js'
import { lintStaged } from '../../app/staged.js'
import { filesThatAreNotCards, resolveTargets, selectorOf, type Targets } from '../../app/targets.js'
import { warningsOf } from '../../app/workspace.js'
import type { Unstaged } from '../../contract.js'
import { fails, isAtFault } from '../../engine/fail-on.js'
import type { Issue } from '../../engine/issue.js'
import { invalidInput } from '../../errors.js'
import type { LintReportJson } from '../../report/documents.js'
import { errorText } from '../../report/failure.js'
import { lintText, shownIssues } from '../../report/issues.js'
import { lintJson, warningsJson } from '../../report/json.js'
import { printableText } from '../../report/output.js'
import { deletedJson, type LeftOut, noticeText, unstagedJson, verdictText, withSince } from '../../report/verdict.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot } from '../command.js'
import { isInHook, isPartialCommit } from '../invocation.js'
import { printOutcome } from '../operation-command.js'
import { warn } from '../stdio.js'
import { type Forms, open, printBoards, Terminal } from '../terminal.js'

interface LintFlags extends Flags {
  readonly fix?: 'safe'
  readonly staged?: true
  readonly since?: string
}

/** One board's result, and the paths in it that were asked for. */
interface Linted extends Pick<ChangeResult, 'root' | 'head'>, Partial<Omit<ChangeResult, 'root' | 'head'>> {
  readonly paths: readonly string[]
  readonly warnings?: readonly string[]
  readonly unstaged?: Unstaged | undefined
}

export const lint: CommandSpec<LintFlags> = {
  name: 'lint',
  summary: 'Keep a board of task cards, and lint it. With no command it lints.',
  parameters: {
    path: { type: 'strings', positional: 'rest', description: 'a task root, a folder that holds tasks/, or cards' },
    fix: {
      type: 'string',
      value: 'safe',
      choices: ['safe'],
      description: 'apply every safe fix; bare --fix is the same',
    },
    staged: { type: 'boolean', description: 'check the commit being made' },
    since: { type: 'string', value: 'rev', description: 'check the working tree against its merge base with <rev>' },
  },
  shared: ['root', 'dryRun', 'as', 'format', 'preset', 'failOn', 'quiet', 'verbose'],
  conflicts: { staged: ['fix', 'since'], since: ['fix'] },
  async perform(flags, given) {
    if (flags.staged) return checkCommit(flags, given)
    if (flags.fix) return fixSafely(flags, given)
    const boards: Linted[] = []
    for (const { root, paths } of targetsOf(flags, given)) {
      const { workspace } = open(flags, root)
      if (flags.since === undefined) boards.push({ root, paths, head: lintWithFiles(workspace, paths) })
      else boards.push({ ...lintSince(workspace, flags.since, { onlyBlocking: showsOnlyBlocking(flags) }), paths })
    }
    return print(flags, boards)
  },
}

function fixSafely(flags: Flags, given: readonly string[]): ExitCode {
  const { dryRun, format, failOn, quiet, verbose } = flags
  // The others would point at lines that are not on the disk.
  if (dryRun && format !== 'text' && format !== 'json') throw invalidInput('--dry-run has the formats text and json')
  const { root, paths } = resolveTargets(given, onlyRoot(flags))
  return printOutcome(fix, { safe: true, paths, dryRun, failOn, quiet, verbose }, flags, root)
}

function targetsOf(flags: Flags, given: readonly string[]): Targets[] {
  const named = given.length > 0 || !flags.root ? [onlyRoot(flags)] : flags.root
  const targets = named.map((root) => resolveTargets(given, root))
  return [...new Map(targets.map((target) => [target.root, target])).values()]
}

/** Outside a hook it only reads. In one, it also keeps the notice that tells an agent of a blocked commit. */
async function checkCommit(flags: LintFlags, given: readonly string[]): Promise<ExitCode> {
  const hook = isInHook() ? runningHook(flags.root ?? []) : undefined
  const notify = (reason: string | undefined): void => {
    try {
      hook?.notify(reason)
    } catch (error) {
      warn(errorText(error))
    }
  }
  try {
    const [targets] = given.length > 0 ? targetsOf(flags, given) : []
    const results = await lintStaged({
      roots: targets ? [targets.root] : (flags.root ?? []),
      preset: flags.preset,
      onlyIfTouched: flags.format === 'text',
      onlyBlocking: showsOnlyBlocking(flags),
      hook,
    })
    const boards = results.map((result) => ({ ...result, paths: targets?.paths ?? [] }))
    const failing = boards.filter((board) => failsOn(flags, board))
    const isBlocked = failing.length > 0 && !(await hook?.onlyWarns())
    notify(isBlocked && hook ? failing.map((board) => noticeOf(flags, board)).join('') : undefined)
    return print(flags, boards, isBlocked)
  } catch (error) {
    notify((await hook?.onlyWarns()) ? undefined : errorText(error))
    throw error
  }
}

/** Most boards always have some migration issues, and the hook should not pay for knowing whether they are new. */
function showsOnlyBlocking({ format, failOn, verbose }: Flags): boolean {
  return format === 'text' && failOn !== 'any' && !verbose
}

function issuesOf(board: Linted): Issue[] {
  return board.head.issues.filter(selectorOf(board))
}

/** It is about the whole commit, so not for a check of some cards. */
function unstagedOf({ paths, unstaged }: Linted): Unstaged | undefined {
  return paths.length === 0 ? unstaged : undefined
}

function leftOutOf(board: Linted, terminal: Terminal): LeftOut | undefined {
  const unstaged = unstagedOf(board)
  return unstaged && { moved: unstaged.moved, command: terminal.gitAdd(unstaged.paths), isPartial: isPartialCommit() }
}

function failsOn({ failOn }: Flags, board: Linted): boolean {
  const losesFiles = failOn !== 'never' && Boolean(unstagedOf(board)?.moved.length)
  return losesFiles || fails(failOn, issuesOf(board), board.baseline)
}

function terminalOf(flags: Flags, { root, lostSince = new Map() }: Linted, usesFullPaths = false): Terminal {
  return new Terminal(flags, root, (call) => withSince(call, lostSince), usesFullPaths)
}

function noticeOf(flags: Flags, board: Linted): string {
  const blocking = issuesOf(board).filter((issue) => isAtFault(flags.failOn, issue, board.baseline))
  const terminal = terminalOf(flags, board, true)
  return noticeText(blocking, terminal, leftOutOf(board, terminal))
}

function print(flags: LintFlags, boards: readonly Linted[], isBlocked = false): ExitCode {
  printBoards(
    boards.map((board) => {
      const terminal = terminalOf(flags, board)
      return { terminal, ...formsOf(flags, board, terminal, isBlocked) }
    }),
  )
  return boards.some((board) => failsOn(flags, board)) ? 1 : 0
}

function formsOf(flags: LintFlags, board: Linted, terminal: Terminal, isBlocked: boolean): Forms {
  const { head, baseline, paths, lostSince } = board
  const issues = issuesOf(board)
  const deleted = paths.length === 0 ? board.deleted : []
  // A hook manager passes every staged file, and few of those are meant as cards.
  const notCards = flags.staged ? [] : filesThatAreNotCards(head, paths)
  const warnings = [...(board.warnings ?? []), ...warningsOf(terminal, head)]
  const listing = {
    ...flags,
    paths: paths.map(terminal.path),
    staged: isBlocked && failsOn(flags, board),
    deleted,
    leftOut: leftOutOf(board, terminal),
  }
  return {
    text: () =>
      printableText(notCards.map(({ path, reason }) => `${terminal.path(path)} is not a card: ${reason}`)) +
      (baseline ? verdictText(issues, baseline, terminal, listing) : lintText(issues, terminal, listing)),
    json: (): LintReportJson => ({
      ...lintJson(head.board, issues, shownIssues(issues, flags), baseline),
      ...deletedJson(deleted),
      ...unstagedJson(unstagedOf(board)),
      ...(notCards.length > 0 && { notCards }),
      ...warningsJson(warnings),
    }),
    findings: { issues, baseline, deleted, lostSince },
    warnings,
  }
}
