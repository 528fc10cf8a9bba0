import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { isCanonicalStem, slugify, slugOf, splitName } from '../board/names.js'
import { readDate } from '../card/date-readings.lazy.js'
import { isIsoDate } from '../card/dates.js'
import type { Fix } from '../engine/issue.js'
import { unique } from '../text/collect.js'

/** The file names that the earlier fixes of a batch have taken. */
export interface ReservedNames {
  readonly names: ReadonlySet<string>
  /** For each wanted stem, the number at which the last search for a free one ended. */
  readonly lastNumbers: Map<string, number>
}

/** A fix that picks a free name. It can pick again, so that many cards that want one name move in one batch. */
export interface NamingFix extends Fix {
  avoiding(reserved: ReservedNames): Fix
}

export function picksName(fix: Fix): fix is NamingFix {
  return 'avoiding' in fix
}

/** The canonical stem nearest to `stem`. Its stamp comes from the name, else the card's dates, else today. */
export function canonicalStem(board: Board, card: Card, stem = card.stem): string {
  if (isCanonicalStem(stem)) return stem
  const named = splitName(stem)
  const written = dateIn(board, card, 'created') ?? dateIn(board, card, 'updated') ?? board.today
  const date = named.date ?? written.slice(0, 10)
  const time = named.time ?? (written.startsWith(date) && written.slice(11, 16).replace(':', ''))
  const slug = slugify(named.rest) || slugify(card.frontmatter.intendedValue('title') ?? '') || 'task'
  return `${date}-${time || '0000'}-${slug}`
}

/** A date field in ISO form, if it has one meaning. */
export function dateIn(board: Board, card: Card, key: string): string | undefined {
  const text = card.frontmatter.intendedValue(key)
  if (text === undefined || isIsoDate(text)) return text
  const { dates, complete } = readDate(text, board.today)
  return complete && dates.length === 1 ? dates[0] : undefined
}

/** What a card with no title may be called, likeliest first. */
export function likelyTitles({ frontmatter, stem }: Card): [string, ...string[]] {
  const misspelled = frontmatter.fields.find((field) => field.key.toLowerCase() === 'title' && !field.isEmpty)?.text
  const heading = /^# +(.+)/m.exec(frontmatter.source.slice(frontmatter.bodyStart))?.[1]?.trim()
  const slug = slugOf(stem).replaceAll('-', ' ').trim()
  const [best = 'task', ...others] = unique([misspelled, heading, slug].flatMap((title) => title || []))
  return [best, ...others]
}
