// Node's errors from the disk, in a user's words.

import { TaskLintError } from '../errors.js'

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? ''
}

/** `permission denied` out of `EACCES: permission denied, open '…'`. */
export function reasonOf(error: unknown): string {
  const { message } = error as Error
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message
}

export function failure(action: string, error: unknown): Error {
  return new TaskLintError('io', `cannot ${action}: ${reasonOf(error)}`, { cause: error })
}
