import { distance } from 'fastest-levenshtein'
import { escaped } from './printable.js'

const MAX_SHOWN = 80

/** A user's value inside a message: in quotes, cut if long, and with what has no width made visible. */
export function quoted(text: string): string {
  return `"${shortened(text, MAX_SHOWN).replace(/[\u00AD\u200B\u2060\uFEFF]/g, escaped)}"`
}

/** At most `most` code units and an ellipsis, never cut inside a character. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, '')}…` : text
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** The first few items, and a count of the rest. */
export function truncatedList(items: readonly string[], most = 3): string {
  const more = items.length > most ? ` (+${items.length - most} more)` : ''
  return items.slice(0, most).join(', ') + more
}

/** Orders by code unit, so that no result depends on the locale. */
export function byCodeUnit(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0
}

export function nearest<Word extends string>(
  word: string,
  candidates: Iterable<Word>,
  count = 1,
  isNear: (candidate: Word, edits: number) => boolean = () => true,
): Word[] {
  return Array.from(candidates, (candidate) => ({ candidate, apart: distance(word, candidate) }))
    .filter(({ candidate, apart }) => isNear(candidate, apart))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, count)
    .map(({ candidate }) => candidate)
}

/** The candidate that a word is likely to be a typo for. */
export function nearMiss<Word extends string>(word: string, candidates: Iterable<Word>): Word | undefined {
  const most = word.length <= 3 ? 1 : word.length <= 12 ? 2 : 3
  const lower = word.toLowerCase()
  const near = nearest(lower, candidates, Infinity, (_, edits) => edits <= most)
  // Two swapped letters count as two edits, and are the likelier slip.
  return near.find((candidate) => isTypoOf(lower, candidate)) ?? near[0]
}

/** The end of a message; empty if nothing is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const near = nearMiss(word, candidates)
  return near === undefined ? '' : `; did you mean ${near}?`
}

export function unknownName(what: string, name: string, known: readonly string[]): string {
  return `unknown ${what} ${quoted(name)}${didYouMean(name, known) || `; expected one of ${truncatedList(known, 8)}`}`
}

export const ASSIGNMENT = /^([^=\s/\\]+?)([+-]?=)(.*)$/s

/** Tells a field from a card among a command's words. A card with `=` in its name can be given by its path. */
export function isAssignment(word: string): boolean {
  return ASSIGNMENT.test(word)
}

/** Stricter than "did you mean", as it refuses a write: `time` is not `title`, nor `link` `kind`. */
export function isTypoOf(word: string, known: string): boolean {
  const letters = (text: string): string => [...text].sort().join('')
  const edits = distance(word, known)
  return edits <= 1 || (edits === 2 && letters(word) === letters(known))
}
