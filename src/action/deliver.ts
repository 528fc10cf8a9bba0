// A write to a pull request, with its retries, and its failure in words that name the cause and never the token.

import { info } from '@actions/core'
import { TaskLintError } from '../errors.js'
import { type ApiError, isRateLimit, withRetries } from './retry.js'
import { Thread } from './thread.js'

const WHY_REFUSED =
  'The token of a pull request from a fork is read-only, a locked one takes no comments, and others need "pull-requests: write".'

interface Delivery {
  readonly what: 'comment' | 'review'
  /** Follows "The comment". */
  readonly failed: string
  readonly pullRequest: number
  readonly token: string | undefined
}

/** `attempt` looks before it writes, and gives its outcome for the log. */
export async function deliver(
  { what, failed, pullRequest, token }: Delivery,
  attempt: (thread: Thread) => Promise<string>,
): Promise<void> {
  const unusable = (why: string): Error =>
    new TaskLintError('invalid-input', `The ${what} was not posted: the input github-token ${why}.`)
  if (!token) throw unusable('is empty')
  // It could never be sent, and that would be retried like a broken connection.
  if (/\s/.test(token)) throw unusable('has white space in it')
  try {
    const outcome = await withRetries(
      () => attempt(new Thread(token, pullRequest)),
      (seconds) => info(`${what}: GitHub is busy; trying again in ${seconds} s`),
    )
    info(`${what}: ${outcome}`)
  } catch (error) {
    throw new TaskLintError('io', `The ${what} ${failed} ${explain(error as ApiError)}`.replaceAll(token, '***'))
  }
}

function explain(error: ApiError): string {
  const isRefusal = (error.status === 403 || error.status === 404) && !isRateLimit(error)
  const cause = [error.status, error.message].filter(Boolean).join(' ')
  return `(${cause}). ${isRefusal ? `${WHY_REFUSED} ` : ''}The report is in the job summary.`
}
