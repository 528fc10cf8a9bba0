import type { Call } from './report/calls.js'

/** Why a call could not do its job. Each front end turns a code into its own form, and a later release may add codes. */
export type ErrorCode =
  | 'invalid-input'
  | 'not-found'
  | 'ambiguous'
  | 'no-board'
  | 'invalid-config'
  /** The write would break the board, or does not fit the files as they are. */
  | 'refused'
  /** A condition that the caller set, such as `--if` or `--run`, does not hold. */
  | 'condition-failed'
  /** Undo found a file that has changed since the run. */
  | 'changed-since-run'
  | 'locked'
  | 'journal'
  | 'io'
  | 'git'

/** The way on from a refusal, which each front end gives in its own form: `<purpose>: <command>`. */
export interface NextCall {
  readonly purpose: string
  readonly call: Call
}

/** An error that the user can act on. Any other is a bug. */
export class TaskLintError extends Error {
  override readonly name = 'TaskLintError'

  /** The id of an issue that has to be fixed first. */
  readonly issue: string | undefined
  readonly next: NextCall | undefined

  constructor(
    readonly code: ErrorCode,
    message: string,
    options: {
      readonly cause?: unknown
      readonly issue?: string | undefined
      readonly next?: NextCall | undefined
    } = {},
  ) {
    super(message, options)
    this.issue = options.issue
    this.next = options.next
  }
}

export function invalidInput(message: string, next?: NextCall): TaskLintError {
  return new TaskLintError('invalid-input', message, { next })
}

/** By name, as each lazily loaded part of the bundle has its own copy of the class. */
export function isTaskLintError(error: unknown, code?: ErrorCode): error is TaskLintError {
  if (!(error instanceof Error) || error.name !== 'TaskLintError') return false
  return code === undefined || (error as TaskLintError).code === code
}
