// One review with the safe fixes that no earlier one has suggested.

import { info } from '@actions/core'
import type { ReviewedBoard } from '../app/review-boards.js'
import { isSafe } from '../engine/issue.js'
import { SUGGESTION_MARK, type Suggestion, suggestionsHeadline } from '../report/github/suggestions.js'
import { deliver } from './deliver.js'

export async function publishSuggestions(
  boards: readonly ReviewedBoard[],
  pull: { readonly number: number; readonly head: { readonly sha: string } },
  token: string | undefined,
): Promise<void> {
  if (!boards.some(({ issues }) => issues.some(isSafe))) return info('review: none, as there is no safe fix')
  await deliver({ what: 'review', failed: 'could not be posted', pullRequest: pull.number, token }, async (thread) => {
    const diff = { head: pull.head.sha, patches: await thread.patches() }
    const suggestions: Suggestion[] = []
    for (const board of boards) suggestions.push(...(await board.suggestFixes(diff)))
    if (suggestions.length === 0) return "none, as no safe fix lies within the pull request's diff"
    const posted = await thread.ownOnLines(SUGGESTION_MARK)
    const fresh = suggestions.filter(({ marker }) => !posted.some(({ body }) => body?.startsWith(marker)))
    if (fresh.length === 0) return 'up to date'
    await thread.review(diff.head, suggestionsHeadline(fresh.length), fresh)
    return 'posted'
  })
}
