// An error, as each front end tells it.

import { type ErrorCode, isTaskLintError, TaskLintError } from '../errors.js'
import type { OutputContext } from './output.js'

export const DEBUG_VARIABLE = 'OURO_TASK_LINT_DEBUG'

export interface FailureJson {
  /** `internal` is a bug of ours. */
  readonly error: { readonly code: ErrorCode | 'internal'; readonly message: string }
}

/** Whether the user can act on it: it is one of ours, or the system's. Any other is a bug. */
export function isExpected(error: unknown): error is Error {
  return isTaskLintError(error) || (error instanceof Error && 'syscall' in error)
}

/** The same error, with the way on at the end of its message, if it has one. */
export function withNextCall(error: unknown, output: () => OutputContext): unknown {
  if (!isTaskLintError(error)) return error
  const { code, message, issue, next, cause } = error
  const ending = next
    ? `; ${next.purpose}: ${output().command(next.call)}`
    : issue && ` First: ${output().command({ command: 'fix', id: issue })}`
  return ending ? new TaskLintError(code, message + ending, { issue, cause }) : error
}

export function errorText(error: unknown): string {
  if (isExpected(error)) return error.message
  const message = error instanceof Error ? error.message : String(error)
  return `unexpected error: ${message}; run it again with ${DEBUG_VARIABLE}=1 for the stack`
}

export function failureJson(error: unknown): FailureJson {
  const code = isTaskLintError(error) ? error.code : isExpected(error) ? 'io' : 'internal'
  return { error: { code, message: errorText(error) } }
}
