// What an operation is, and the one function that carries one out for every front end.

import type { Issue } from '../engine/issue.js'
import { TaskLintError } from '../errors.js'
import { isInLinkedWorktree } from '../io/git/checkout.js'
import { unguardedWarnings } from '../io/hooks/unguarded.js'
import { defaultActor } from '../io/who.js'
import type { Written } from '../io/write/apply.js'
import { withoutLock } from '../io/write/lock.js'
import { type Call, commandLineOf } from '../report/calls.js'
import { warningsJson } from '../report/json.js'
import type { OutputContext } from '../report/output.js'
import type { Step } from '../snapshot/edits.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { isSameName } from '../tasks/read/attributes.js'
import type { TaskView } from '../tasks/state.js'
import { unique } from '../text/collect.js'
import { shortened } from '../text/words.js'
import { type ArgumentsOf, checkArguments, type ParameterTable, SHARED } from './parameters.js'
import { claimAmongClones, sharedBoardAt, thenPublish } from './sync.js'
import { openWorkspace, readSettled, type Workspace, type WorkspaceOptions, warningsAbout } from './workspace.js'
import { mapWrite, type Write, writePlan } from './write.js'

const MAX_LABEL = 200

export interface Operation<Table extends ParameterTable = ParameterTable, Result = unknown, Json = object> {
  readonly name: string
  /** Other names for its command. */
  readonly aliases?: readonly string[]
  /** For the help and the manual. */
  readonly summary: string
  /** The description of its MCP tool. Without one it has no tool. */
  readonly tool?: string
  readonly parameters: Table
  /** `adds` changes nothing that is there. */
  readonly effect: 'reads' | 'adds' | 'changes'
  /** Set where it runs no rule. */
  readonly ignoresPreset?: true
  /** Set where the caller's news does not come before its reply. */
  readonly omitsNews?: true
  /** Synchronous, but for the wait for the lock, which `context.write` leaves to the front end. */
  perform(args: ArgumentsOf<Table>, context: Context): Result | Write<Result>
  text(result: Result, output: OutputContext, args: ArgumentsOf<Table>): string
  json(result: Result, output: OutputContext, args: ArgumentsOf<Table>): Json
  /** Whether the command exits 1. */
  fails?(result: Result, args: ArgumentsOf<Table>): boolean
  /** For the formats that list issues. */
  issues?(result: Result): readonly Issue[]
}

export interface Progress {
  planning(count: number, what?: string): void
  writing(done: number, total: number): void
  waiting(what: string): void
}

export interface Context {
  /** The board that the caller named. The first call opens it. */
  workspace(options?: Pick<WorkspaceOptions, 'root' | 'mayBeEmpty'>): Workspace
  /** The folder that the caller named, if any. */
  readonly named: string | undefined
  readonly dryRun: boolean
  /** Whether the operation only reads. Any other's cards are published when it ends, if the board is shared. */
  readonly isRead: boolean
  skipPublishing(): void
  readonly progress: Progress | undefined
  /** The real path of the task root, once it is open. */
  readonly root: string | undefined
  /** The one board as this call first read it and, if it read it again, as it last did. */
  readonly views: TaskView[]
  /** Whether the caller gave a name, and does not go by its checkout's. */
  readonly isNamed: boolean
  who(): string
  /** Whether a run of the journal, made under the name `by`, is the caller's. */
  hasMade(run: number, by: string): boolean
  warn(warning: string): void
  /** All so far, with the board's own. */
  warnings(): string[]
  /** Throws if the caller has given up. `write` asks it under the lock. */
  checkCancelled(): void
  /** Calls `work` again if another process wrote meanwhile. Archived cards are read late, so all of it belongs here. */
  read<Result>(work: (workspace: Workspace) => Result): Result
  /** Makes the plan under the lock, and writes it unless this is a dry run. A claim waits for any other writer, and on a shared board has to win on the remote first. */
  write<Plan extends { readonly steps: readonly Step[] }>(makePlan: () => Plan, isClaim?: boolean): Write<Written<Plan>>
}

/** What a front end knows beside the arguments. */
export interface Caller {
  readonly board: WorkspaceOptions
  /** Who acts, unless the arguments say. */
  readonly as?: string | undefined
  /** Where the command runs, which names who acts if nothing else does. */
  readonly folder?: string | undefined
  /** An agent's server keeps its runs here. In the main worktree its name may be the person's, and does not tell them apart. */
  readonly runs?: Set<string>
  readonly signal?: AbortSignal | undefined
  readonly progress?: Progress | undefined
}

export interface Outcome<Json = object> {
  /** The real path of the task root, if it opened one. */
  readonly root: string | undefined
  readonly warnings: readonly string[]
  readonly failed: boolean
  readonly issues: readonly Issue[] | undefined
  text(output: OutputContext): string
  /** With the warnings. */
  json(output: OutputContext): Json & { warnings?: string[] }
}

export function defineOperation<const Table extends ParameterTable, Result, Json extends object>(
  operation: Operation<Table, Result, Json>,
): Operation<Table, Result, Json> {
  return operation
}

/** Nothing happens until the caller says how to wait for the lock. */
export function execute<Table extends ParameterTable, Result, Json extends object>(
  operation: Operation<Table, Result, Json>,
  input: unknown,
  caller: Caller,
): Write<Outcome<Json>> {
  const start = (): Write<Outcome<Json>> => {
    const args = checkArguments(operation.parameters, input)
    const context = new Execution(operation, args, caller)
    context.checkCancelled()
    const begun = operation.perform(args, context)
    return mapWrite(isWrite(begun) ? context.published(begun) : withoutLock(() => begun), (result) => {
      const warnings = context.warnings()
      return {
        root: context.root,
        warnings,
        failed: operation.fails?.(result, args) ?? false,
        issues: operation.issues?.(result),
        text: (output) => operation.text(result, output, args),
        json(output) {
          const json: Json & { warnings?: string[] } = operation.json(result, output, args)
          return { ...json, ...warningsJson(unique([...warnings, ...(json.warnings ?? [])])) }
        },
      }
    })
  }
  return { sync: () => start().sync(), async: async () => start().async() }
}

/** For a read that is no operation. */
export function readingContext(caller: Caller): Context {
  return new Execution({ name: 'read', parameters: {}, effect: 'reads' }, {}, caller)
}

class Execution implements Context {
  readonly views: TaskView[] = []
  readonly isNamed: boolean
  readonly named: string | undefined
  readonly dryRun: boolean
  readonly isRead: boolean
  readonly progress: Progress | undefined
  readonly #call: Call
  #publishes: boolean
  readonly #warnings: string[] = []
  #workspace: Workspace | undefined
  #lastSnapshot: Snapshot | undefined
  #who: string | undefined

  constructor(
    private readonly operation: Pick<Operation, 'name' | 'parameters' | 'effect'>,
    args: { readonly dryRun?: unknown; readonly as?: unknown },
    private readonly caller: Caller,
  ) {
    this.named = caller.board.root
    this.dryRun = args.dryRun === true
    this.isRead = operation.effect === 'reads'
    this.#call = callOf(operation.name, operation.parameters, args)
    this.#publishes = !this.isRead && !this.dryRun
    this.progress = caller.progress
    const named = typeof args.as === 'string' ? args.as : caller.as
    this.#who = named?.replace(/\s+/g, ' ').trim() || undefined
    this.isNamed = Boolean(this.#who ?? process.env.OURO_TASK_AS)
  }

  get root(): string | undefined {
    return this.#workspace?.root
  }

  workspace(options?: Pick<WorkspaceOptions, 'root' | 'mayBeEmpty'>): Workspace {
    if (!this.#workspace) {
      const opened = openWorkspace({ ...this.caller.board, ...options })
      const snapshot = (): Snapshot => {
        this.#lastSnapshot = opened.snapshot()
        return this.#lastSnapshot
      }
      this.#workspace = { ...opened, snapshot }
    }
    return this.#workspace
  }

  who(): string {
    this.#who ??= defaultActor(this.workspace().root, this.caller.folder)
    return this.#who
  }

  hasMade(run: number, by: string): boolean {
    const { runs, folder = this.root ?? '.' } = this.caller
    if (!isSameName(by, this.who())) return false
    return !runs || this.isNamed || isInLinkedWorktree(folder) || runs.has(`${run} ${this.root}`)
  }

  warn(warning: string): void {
    this.#warnings.push(warning)
  }

  warnings(): string[] {
    return unique([...this.#warnings, ...(this.#workspace ? warningsAbout(this.#workspace, this.#lastSnapshot) : [])])
  }

  checkCancelled(): void {
    if (this.caller.signal?.aborted) throw new TaskLintError('refused', 'the call was cancelled; nothing was changed')
  }

  read<Result>(work: (workspace: Workspace) => Result): Result {
    const workspace = this.workspace()
    return readSettled(workspace.root, () => work(workspace))
  }

  write<Plan extends { readonly steps: readonly Step[] }>(
    makePlan: () => Plan,
    isClaim?: boolean,
  ): Write<Written<Plan>> {
    const { dryRun, progress } = this
    const label = shortened(commandLineOf(this.#call, this.operation.parameters).join(' '), MAX_LABEL)
    const planUnlessCancelled = (): Plan => {
      this.checkCancelled()
      return makePlan()
    }
    const options = { label, dryRun, isClaim, by: this.who(), onProgress: progress?.writing }
    const write = (publish?: (steps: readonly Step[]) => void): Write<Written<Plan>> =>
      writePlan(
        this.workspace(),
        () => {
          const plan = planUnlessCancelled()
          publish?.(plan.steps)
          return plan
        },
        options,
      )
    return mapWrite(isClaim && !dryRun ? this.#claim(write) : write(), (written) => {
      if (written.run !== undefined) this.caller.runs?.add(`${written.run} ${this.root}`)
      this.#warnings.push(...written.warnings, ...unguardedWarnings(this.root))
      return written
    })
  }

  skipPublishing(): void {
    this.#publishes = false
  }

  published<Result>(work: Write<Result>): Write<Result> {
    const rootOf = (): string | undefined => (this.#publishes && this.#workspace?.writable ? this.root : undefined)
    return thenPublish(work, rootOf, (warning) => this.warn(warning))
  }

  #claim<Plan>(write: (publish?: (steps: readonly Step[]) => void) => Write<Written<Plan>>): Write<Written<Plan>> {
    const { root, writable } = this.workspace()
    const board = writable ? sharedBoardAt(root) : undefined
    if (!board) return write()
    const isLocal = this.#call.local === true
    const call = { ...this.#call, local: true } as const
    const local = 'local' in this.operation.parameters ? { purpose: 'to claim in this clone alone', call } : undefined
    return mapWrite(isLocal ? write() : claimAmongClones(board, write, local, (one) => this.warn(one)), (written) => {
      if (isLocal || written.run !== undefined) this.skipPublishing()
      if (isLocal && written.run !== undefined)
        this.warn(`claimed in this clone alone: another may take it too, until the next exchange with ${board.remote}`)
      return written
    })
  }
}

export function isWrite<Result>(value: Result | Write<Result>): value is Write<Result> {
  return typeof (value as Partial<Write<Result>>).sync === 'function'
}

/** The command that does the same, for the journal. Long texts are left out. */
function callOf(command: string, parameters: ParameterTable, args: object): Call {
  const given = Object.entries(args).filter(
    ([name, value]) => !(name in SHARED) && value !== undefined && value !== false,
  )
  return {
    command,
    ...Object.fromEntries(given.map(([name, value]) => [name, parameters[name]?.reads ? true : value])),
  }
}
