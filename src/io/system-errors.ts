// Node's errors from the disk, in a user's words.

import { TaskLintError } from '../errors.js'

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? ''
}

/** `permission denied` out of `EACCES: permission denied, open '…'`. */
export function reasonOf(error: unknown): string {
  const { message } = error as Error
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message
}

export function failure(action: string, error: unknown): TaskLintError {
  return new TaskLintError('io', `cannot ${action}: ${reasonOf(error)}`, { cause: error })
}

/** The error, with what it means for the board at the end of its message. */
export function withNote(error: unknown, note: string): unknown {
  if (!(error instanceof Error)) return error
  const { syscall, path = 'a file' } = error as NodeJS.ErrnoException
  const noted = syscall ? failure(`${syscall} ${path}`, error) : error
  noted.message += `; ${note}`
  return noted
}
