import type { Moment } from '../tasks/moment.js'

export function now(): Moment {
  const date = new Date()
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString()
  return {
    time: date.getTime(),
    day: local.slice(0, 10),
    stamp: `${local.slice(0, 10)}-${local.slice(11, 13)}${local.slice(14, 16)}`,
    nonce: Math.random().toString(36).slice(2),
  }
}

/** The local date in ISO form. */
export function today(): string {
  return now().day
}

/** Milliseconds on a clock that is never set. Loading `performance` would take 2 ms of each command. */
export function ticks(): number {
  return Number(process.hrtime.bigint()) / 1e6
}
