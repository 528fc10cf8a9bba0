// A fix as a suggested change: whole lines of one hunk of a pull request's diff, and what replaces them.

import { createHash } from 'node:crypto'
import type { Document } from '../../card/document.js'
import { isLive } from '../../engine/issue.js'
import type { Applied } from '../../fix-plan/fix-plan.js'
import { hunksOf } from '../../text/patch.lazy.js'
import { plural } from '../../text/words.js'
import { blocks, code, fenceFor, MAX_BODY, MAX_FENCE, prose } from './markdown.js'

export const SUGGESTION_MARK = '<!-- ouro-task-lint suggestion'

/** GitHub documents no limit for a review, and above about 30 comments answers with a 502 or a rate limit. */
export const MAX_SUGGESTIONS = 25

/** What a comment could not carry unchanged. */
const UNSENDABLE = /[^\P{Cc}\t]/u

/** Lines count from 1, in the pull request's head commit. */
export interface Replacement {
  readonly first: number
  readonly last: number
  readonly before: readonly string[]
  readonly after: readonly string[]
}

export interface Suggestion extends Pick<Replacement, 'first' | 'last'> {
  /** From the top of the repository. */
  readonly path: string
  /** The start of `body`. It holds no line number, so it stays the same when a push moves the lines. */
  readonly marker: string
  readonly body: string
  /** Whether it fixes a live issue. */
  readonly isLive: boolean
}

/** One range for the whole edit, so that nobody applies half of it. Nothing if no hunk of `patch` has that range. */
export function replacementIn(patch: string, before: Document, after: Document): Replacement | undefined {
  if (!before.editable) return undefined
  const [old, fixed] = [linesOf(before.text), linesOf(after.text)]
  const shorter = Math.min(old.length, fixed.length)
  let [head, tail] = [0, 0]
  while (head < shorter && old[head] === fixed[head]) head++
  while (head + tail < shorter && old.at(-1 - tail) === fixed.at(-1 - tail)) tail++
  // Line endings are not for a suggestion to change.
  if (head === old.length && head === fixed.length) return undefined

  const between = (top: number, bottom: number): Replacement => ({
    first: top + 1,
    last: old.length - bottom,
    before: old.slice(top, old.length - bottom),
    after: fixed.slice(top, fixed.length - bottom),
  })
  const exact = between(head, tail)
  // A suggestion replaces at least one line, and one that is only a blank line reads as a deletion.
  const needsNeighbor = exact.before.length === 0 || (exact.after.length === 1 && exact.after[0] === '')
  const widened = [...(head > 0 ? [between(head - 1, tail)] : []), ...(tail > 0 ? [between(head, tail - 1)] : [])]
  return (needsNeighbor ? widened : [exact]).find(
    (one) => isShownIn(patch, one) && !one.after.some((line) => UNSENDABLE.test(line)),
  )
}

/** Nothing if GitHub would refuse or misread it. */
export function suggestionOf(
  path: string,
  replacement: Replacement,
  fixes: readonly Applied[],
): Suggestion | undefined {
  const { first, last, before, after } = replacement
  const hash = createHash('sha256')
    .update(JSON.stringify([path, before, after]))
    .digest('hex')
  const marker = `${SUGGESTION_MARK} ${hash.slice(0, 16)} -->`
  const text = after.map((line) => `${line}\n`).join('')
  const fence = fenceFor(text)
  const reasons = fixes.map(
    ({ issue, title }) => `**${issue.code}** · ${prose(issue.description)}<br>Safe fix: ${prose(title)}`,
  )
  const body = `${marker}\n${blocks(...reasons, `${fence}suggestion\n${text}${fence}`)}`
  if (body.length > MAX_BODY || fence.length > MAX_FENCE) return undefined
  return { path, first, last, marker, body, isLive: fixes.some(({ issue }) => isLive(issue)) }
}

/** `commands` apply the safe fixes of the boards that the `left` suggestions are for. */
export function suggestionsHeadline(count: number, left: number, commands: readonly string[]): string {
  const headline = `Task board: ${plural(count, 'suggested change')}. Each is a safe fix, which has one possible result and loses nothing.`
  if (left === 0) return headline
  return `${headline}\n\n${left} more did not fit in this review. To apply all, run ${commands.map(code).join(' and ')}.`
}

/** The text has to match too, as the diff may be that of a later push. */
function isShownIn(patch: string, { first, before }: Replacement): boolean {
  return hunksOf(patch).some(({ newStart, lines }) => {
    const shown = lines.flatMap((line) => (/^[-\\]/.test(line) ? [] : line.slice(1).replace(/\r$/, '')))
    return before.every((line, index) => shown[first - newStart + index] === line)
  })
}

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/)
}
