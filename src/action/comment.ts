// One comment for each board, kept up to date.

import { encodePath } from '../report/github/findings.js'
import { MAX_BODY } from '../report/github/markdown.js'
import { type Review, reviewMarkdown } from '../report/github/review.js'
import { deliver } from './deliver.js'
import type { Thread } from './thread.js'

export async function publishComment(review: Review, pullRequest: number, token: string | undefined): Promise<void> {
  const marker = `<!-- ouro-task-lint: ${encodePath(review.root || '.')} -->`
  const body = `${marker}\n${reviewMarkdown(review, MAX_BODY - marker.length - 1)}`
  const isClean = review.issues.length === 0 && !review.deleted?.length
  await deliver({ what: 'comment', failed: 'could not be brought up to date', pullRequest, token }, (thread) =>
    synchronize(thread, marker, body, isClean),
  )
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
