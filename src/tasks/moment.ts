// Times in cards. One with no zone is in the process's own.

import type { Card } from '../board/card.js'
import { splitName } from '../board/names.js'
import { deadlineOf } from './read/attributes.js'

export const MINUTE = 60_000
export const DAY = 24 * 60 * MINUTE

export interface Moment {
  /** Milliseconds since 1970. */
  readonly time: number
  /** The local date, as `YYYY-MM-DD`. */
  readonly day: string
  /** The local date and time, as a card's name starts. */
  readonly stamp: string
  /** Made by chance, for what no other moment may share. */
  readonly nonce: string
}

/** Nothing for a field that is empty or no date. */
export function timeIn(card: Card, key: string): number | undefined {
  const text = card.frontmatter.intendedValue(key)
  return text === undefined ? undefined : parseTime(text)
}

/** `created` has only the day, so the time comes from the card's name where that has the same day. */
export function createdAt(card: Card): number | undefined {
  const created = card.frontmatter.intendedValue('created')
  const { date, time = '0000' } = splitName(card.stem)
  const named = (): number | undefined => parseTime(`${date}T${time.slice(0, 2)}:${time.slice(2)}`)
  return (created === undefined || created === date ? undefined : parseTime(created)) ?? (date ? named() : undefined)
}

export function deadlineStart(card: Card): number | undefined {
  const text = deadlineOf(card)
  return text === undefined ? undefined : parseTime(text)
}

/** A deadline with no time lasts its whole day. */
export function deadlineEnd(card: Card): number | undefined {
  const start = deadlineStart(card)
  return start === undefined || deadlineOf(card)?.includes(':') ? start : new Date(start).setHours(24)
}

/** With its zone, and with the day and minute that a stem made at that time has. */
export function localTimestamp(time: number): string {
  const ahead = -new Date(time).getTimezoneOffset()
  const zone = new Date(Math.abs(ahead) * MINUTE).toISOString().slice(11, 16)
  return new Date(time + ahead * MINUTE)
    .toISOString()
    .replace('Z', ahead === 0 ? 'Z' : `${ahead < 0 ? '-' : '+'}${zone}`)
}

export function parseTime(text: string): number | undefined {
  // `Date` would take a bare day for UTC, and the same day with a time for local.
  const time = Date.parse(/^\d{4}-\d\d-\d\d$/.test(text) ? `${text}T00:00` : text)
  return Number.isNaN(time) ? undefined : time
}
