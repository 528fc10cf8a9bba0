import { join } from 'node:path'
import picocolors from 'picocolors'
import { join as shellJoin } from 'shlex'
import { shellWordsOf } from '../app/shell-words.js'
import { type DiskWorkspace, isNearestRoot, openWorkspace } from '../app/workspace.js'
import { healthOf } from '../engine/issue.js'
import { relativePath } from '../io/paths.js'
import type { Call } from '../report/calls.js'
import type { Findings } from '../report/github/findings.js'
import type { OutputContext } from '../report/output.js'
import { printable } from '../text/printable.js'
import { type Flags, onlyRoot } from './command.js'
import { fromShell, fullInvocation, invocation, isInHook, shellFolder } from './invocation.js'
import { printJson, warn } from './stdio.js'
import { printGithub, printSarif } from './workflow.js'

/** A result in each form that it has. Only the one that was asked for is worked out. */
export interface Forms {
  text(): string
  /** With the warnings. */
  json(): object
  readonly findings?: Omit<Findings, 'root'> | undefined
  readonly warnings?: readonly string[]
}

/** Prints one board's results, with its paths and commands as they are from the current folder. */
export class Terminal implements OutputContext {
  // Not picocolors' own test, which colours any output under CI or on Windows.
  readonly colors = picocolors.createColors(
    !process.env.NO_COLOR && Boolean(process.stdout.isTTY) && process.env.TERM !== 'dumb',
  )
  readonly printsPieces = true
  #words: { before: string[]; after: string[] } | undefined

  constructor(
    readonly flags: Flags,
    /** None for a result that is about no board. */
    private readonly boardRoot: string | undefined,
    /** Adds what a suggested command needs beyond the shared flags. */
    private readonly complete: (call: Call) => Call = (call) => call,
    /** For commands that are read later, in any folder. */
    private readonly usesFullPaths = false,
  ) {}

  get root(): string {
    return this.boardRoot ?? process.cwd()
  }

  /** To spread into a document. */
  get rootJson(): { root?: string } {
    return this.boardRoot === undefined ? {} : { root: this.path('') }
  }

  readonly path = (target: string): string => {
    const file = join(this.root, target)
    const path = relativePath(process.cwd(), file) || '.'
    return path.startsWith('../../../') ? file : path
  }

  readonly command = (call: Call): string => {
    this.#words ??= { before: this.usesFullPaths ? fullInvocation() : invocation(), after: this.#flagsToRepeat() }
    return printable(shellJoin([...this.#words.before, ...shellWordsOf(this.complete(call)), ...this.#words.after]))
  }

  /** The command that stages these paths of the board. */
  gitAdd(paths: readonly string[]): string {
    const files = paths.map((path) => join(this.root, path))
    const words = this.usesFullPaths ? ['-C', this.root, 'add', ...files] : ['add', ...files.map(fromShell)]
    return printable(shellJoin(['git', ...words]))
  }

  print(forms: Forms): void {
    printBoards([{ ...forms, terminal: this }])
  }

  #flagsToRepeat(): string[] {
    return shellWordsOf({ command: 'lint', root: this.#rootToName(), preset: this.flags.preset })
  }

  #rootToName(): string | undefined {
    if (this.usesFullPaths) return this.root
    if (isNearestRoot(this.root, shellFolder())) return undefined
    return isInHook() ? fromShell(this.root) : this.path('')
  }
}

/** The results of one run. Several boards get a heading each in text, and one document in the other formats. */
export function printBoards(boards: readonly (Forms & { readonly terminal: Terminal })[]): void {
  const [first, another] = boards
  if (!first) return
  const { flags } = first.terminal
  const nameOf = (terminal: Terminal): string => printable(terminal.path(''))
  if (flags.format === 'json') {
    const documents = boards.map(({ terminal, json }) => ({ ...terminal.rootJson, ...json() }))
    const issues = boards.flatMap(({ findings }) => findings?.issues ?? [])
    printJson(another ? { health: healthOf(issues), boards: documents } : (documents[0] as object))
    return
  }
  for (const { terminal, warnings = [] } of boards)
    for (const warning of warnings) warn(another ? `${nameOf(terminal)}: ${warning}` : warning)
  const text = (): string =>
    boards.map((board) => (another ? `${nameOf(board.terminal)}:\n` : '') + board.text()).join('\n')
  const found = boards.flatMap(({ terminal, findings }) => (findings ? { ...findings, root: terminal.root } : []))
  if (flags.format === 'github' && first.findings) printGithub(flags, found, text())
  else if (flags.format === 'sarif' && first.findings) printSarif(flags, found)
  else process.stdout.write(text())
}

/** The board that the flags name, and where to print about it. */
export function open(flags: Flags, root = onlyRoot(flags)): { workspace: DiskWorkspace; terminal: Terminal } {
  const workspace = openWorkspace({ root, preset: flags.preset })
  return { workspace, terminal: new Terminal(flags, workspace.root) }
}
