// One review with safe fixes that no earlier one has suggested, those for live issues first.

import { info } from '@actions/core'
import type { ReviewedBoard } from '../app/review-boards.js'
import { isSafe } from '../engine/issue.js'
import { MAX_SUGGESTIONS, SUGGESTION_MARK, type Suggestion, suggestionsHeadline } from '../report/github/suggestions.js'
import { unique } from '../text/collect.js'
import { deliver } from './deliver.js'

export async function publishSuggestions(
  boards: readonly ReviewedBoard[],
  pull: { readonly number: number; readonly head: { readonly sha: string } },
  token: string | undefined,
): Promise<void> {
  if (!boards.some(({ issues }) => issues.some(isSafe))) return info('review: none, as there is no safe fix')
  let sent: string | undefined
  await deliver({ what: 'review', failed: 'could not be posted', pullRequest: pull.number, token }, async (thread) => {
    const diff = { head: pull.head.sha, patches: await thread.patches() }
    const suggestions: (Suggestion & { board: ReviewedBoard })[] = []
    for (const board of boards) for (const one of await board.suggestFixes(diff)) suggestions.push({ ...one, board })
    if (suggestions.length === 0) return "none, as no safe fix lies within the pull request's diff"
    const posted = await thread.ownOnLines(SUGGESTION_MARK)
    const isPosted = (marker: string): boolean => posted.some(({ body }) => body?.startsWith(marker))
    const fresh = suggestions
      .filter(({ marker }) => !isPosted(marker))
      .sort((a, b) => Number(b.isLive) - Number(a.isLive))
    // An attempt that failed may still have been stored, and then this run has had its review.
    if (fresh.length === 0 || (sent && isPosted(sent))) return 'up to date'
    const [taken, left] = [fresh.slice(0, MAX_SUGGESTIONS), fresh.slice(MAX_SUGGESTIONS)]
    const commands = unique(left.map(({ board }) => board.command({ command: 'fix', safe: true })))
    sent = taken[0]?.marker
    await thread.review(diff.head, suggestionsHeadline(taken.length, left.length, commands), taken)
    return left.length > 0 ? `posted, without ${left.length} more suggestions that did not fit` : 'posted'
  })
}
