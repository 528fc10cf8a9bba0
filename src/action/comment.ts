// One comment for each board, kept up to date.

import { info } from '@actions/core'
import { TaskLintError } from '../errors.js'
import { encodePath } from '../report/github/findings.js'
import { type Review, reviewMarkdown } from '../report/github/review.js'
import { type ApiError, isRateLimit, withRetries } from './retry.js'
import { Thread } from './thread.js'

const MAX_BODY = 65_536
const WHY_REFUSED =
  'The token of a pull request from a fork is read-only, a locked one takes no comments, and others need "pull-requests: write".'

export async function publishComment(review: Review, pullRequest: number, token: string | undefined): Promise<void> {
  if (!token) throw new TaskLintError('invalid-input', 'The comment was not posted: the input github-token is empty.')
  // It could never be sent, and that would be retried like a broken connection.
  if (/\s/.test(token))
    throw new TaskLintError(
      'invalid-input',
      'The comment was not posted: the input github-token has white space in it.',
    )
  const marker = `<!-- ouro-task-lint: ${encodePath(review.root || '.')} -->`
  const body = `${marker}\n${reviewMarkdown(review, MAX_BODY - marker.length - 1)}`
  try {
    const outcome = await withRetries(
      () =>
        synchronize(
          new Thread(token, pullRequest),
          marker,
          body,
          review.issues.length === 0 && !review.deleted?.length,
        ),
      (seconds) => info(`comment: GitHub is busy; trying again in ${seconds} s`),
    )
    info(`comment: ${outcome}`)
  } catch (error) {
    throw new TaskLintError('io', explain(error as ApiError).replaceAll(token, '***'))
  }
}

async function synchronize(thread: Thread, marker: string, body: string, isClean: boolean): Promise<string> {
  let outcome = 'up to date'
  let comments = await thread.own(marker)
  if (comments.length === 0) {
    if (isClean) return 'none, as the board is clean'
    await thread.create(body)
    outcome = 'posted'
    // Another job may have posted at the same moment. Both then keep the older comment.
    comments = await thread.own(marker)
  }
  const [kept, ...duplicates] = comments
  if (kept && normalizeBody(kept.body ?? '') !== normalizeBody(body)) {
    await thread.update(kept, body)
    outcome = 'updated'
  }
  for (const duplicate of duplicates) await thread.remove(duplicate)
  return outcome
}

/** Each push changes the commit in the links. That alone needs no update, and the old links still work. */
function normalizeBody(body: string): string {
  return body
    .replace(/\/blob\/[0-9a-f]{40,64}\//g, '/blob/')
    .replaceAll('\r\n', '\n')
    .trim()
}

function explain(error: ApiError): string {
  const isRefusal = (error.status === 403 || error.status === 404) && !isRateLimit(error)
  const cause = [error.status, error.message].filter(Boolean).join(' ')
  return `The comment could not be brought up to date (${cause}). ${isRefusal ? `${WHY_REFUSED} ` : ''}The report is in the job summary.`
}
