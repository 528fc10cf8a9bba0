import { isIsoDate } from '../card/dates.js'
import { localTimestamp, type Moment } from '../tasks/moment.js'
import { groupBy } from '../text/collect.js'
import type { SourceTask } from './source.js'
import { isFinished } from './status.js'

/** An ISO date, to the millisecond at most. Go writes the year 1 for no date. */
export function dateOf(text: string | undefined): string | undefined {
  const date = text?.replace(/^(.{10}) (?=\d)/, '$1T').replace(/(\.\d{3})\d+/, '$1')
  return date !== undefined && isIsoDate(date) && /^(?:19|2)/.test(date) && Date.parse(date) ? date : undefined
}

/** To the minute, as the source wrote it, so that a task gets the same stem in every time zone. */
export function stampOfDate(text: string | undefined): string | undefined {
  const date = dateOf(text)
  return date && `${date.slice(0, 10)}-${date.slice(11, 16).replace(':', '') || '0000'}`
}

/** A missing date is before any other. */
export function timeOf(text: string | undefined): number {
  return Date.parse(dateOf(text) ?? '') || 0
}

/**
 * Each task's `created`. Cards are listed as they were made, so open tasks of one date are set a millisecond apart, in
 * the source's order. So are those with no date: up to the first time that one of them was updated, or else from now on.
 */
export function creationTimes(tasks: readonly SourceTask[], now: Moment): Map<SourceTask, string> {
  const times = new Map<SourceTask, string>()
  for (const [date, group] of groupBy(tasks, (task) => dateOf(task.created))) {
    const open = group.filter((task) => !isFinished(task.status))
    const start = group.reduce(
      (first, task) => Math.min(first, (timeOf(task.updated) || Infinity) - group.length),
      now.time,
    )
    for (const [index, task] of group.entries()) times.set(task, date ?? localTimestamp(start + index))
    if (date && open.length > 1) for (const [index, task] of open.entries()) times.set(task, later(date, index))
  }
  return times
}

/** Never before it was created. */
export function updateTime(updated: string | undefined, created: string): string {
  return updated === undefined || created.startsWith(updated) || timeOf(updated) < timeOf(created) ? created : updated
}

function later(date: string, milliseconds: number): string {
  const [, day, time = '00:00', zone] = /^(.{10})(?:T([\d:.]+))?(.*)$/.exec(date) ?? []
  return new Date(Date.parse(`${day}T${time}Z`) + milliseconds).toISOString().replace('Z', zone ?? '')
}
