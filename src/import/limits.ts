import { invalidInput, type TaskLintError } from '../errors.js'

const MAX_MEBIBYTES = 48

/** Of all the files of one import together. */
export const MAX_SOURCE_BYTES = MAX_MEBIBYTES * 1024 * 1024
export const MAX_TASKS = 25_000

export function tooLarge(): TaskLintError {
  return invalidInput(`the source is larger than ${MAX_MEBIBYTES} MiB, the limit for one import; import it in parts`)
}

export function tooManyTasks(): TaskLintError {
  return invalidInput(`the source has more than ${MAX_TASKS} tasks, the limit for one import; import it in parts`)
}
