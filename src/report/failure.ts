import { isTaskLintError, TaskLintError } from '../errors.js'
import type { OutputContext } from './output.js'

export const DEBUG_VARIABLE = 'OURO_TASK_LINT_DEBUG'

/** Whether the user can act on it: it is one of ours, or the system's. Any other is a bug. */
export function isExpected(error: unknown): error is Error {
  return isTaskLintError(error) || (error instanceof Error && 'syscall' in error)
}

/** The same error, with the command for the issue that it names, if it names one. */
export function withFixCommand(error: unknown, output: OutputContext): unknown {
  if (!isTaskLintError(error) || error.issue === undefined) return error
  return new TaskLintError(error.code, `${error.message} First: ${output.command({ command: 'fix', id: error.issue })}`)
}

export function errorText(error: unknown): string {
  if (isExpected(error)) return error.message
  const message = error instanceof Error ? error.message : String(error)
  return `unexpected error: ${message}; run it again with ${DEBUG_VARIABLE}=1 for the stack`
}
