// One id twice: two versions of a task, which a union merge leaves, or two tasks.

import { groupBy, unique } from '../text/collect.js'
import { truncatedList } from '../text/words.js'
import { timeOf } from './dates.js'
import { type Format, idKey } from './formats.js'
import type { Reading, SourceTask } from './source.js'
import { isFinished } from './status.js'

/** These tools never give an id out again. */
const LASTING_IDS: readonly Format[] = ['beads', 'github', 'beans']

/** Where an id has both a task and a record of its deletion, the newer counts. */
export function settleDeletions({ tasks, skipped }: Reading): Pick<Reading, 'tasks' | 'skipped' | 'warnings'> {
  const deletedAt = new Map(skipped.map(({ id, updated }) => [id, timeOf(updated)]))
  const kept = tasks.filter(({ id, updated }) => timeOf(updated) > (deletedAt.get(id) ?? -1))
  const ids = new Set(kept.map(({ id }) => id))
  const warnings = unique(tasks.flatMap(({ id }) => (deletedAt.has(id) ? id : []))).map(
    (id) => `${id} occurs as a task and as deleted; the newest counts, so it is ${ids.has(id) ? 'kept' : 'skipped'}`,
  )
  return { tasks: kept, skipped: skipped.filter(({ id }) => !ids.has(id)), warnings }
}

export function newestVersions(
  format: Format,
  all: readonly SourceTask[],
): { tasks: SourceTask[]; warnings: string[] } {
  const warnings: string[] = []
  const replaced = new Map<SourceTask, SourceTask[]>()
  const withIds = all.filter((task) => !task.lacksId)
  for (const sharing of groupBy(withIds, (task) => idKey(format, task.id)).values()) {
    if (sharing.length === 1) continue
    const tasks = [...groupBy(sharing, (task) => sameness(format, task, sharing[0])).values()]
    for (const versions of tasks.filter(({ length }) => length > 1)) {
      const newest = versions.reduce((best, next) => (isOlder(next, best) ? best : next))
      for (const version of versions) replaced.set(version, [])
      replaced.set(versions[0], [{ ...newest, alsoAt: versions.map(({ where }) => where) }])
      warnings.push(
        `${newest.id} occurs ${versions.length} times; the newest counts, which is ${newest.status}: ${newest.where}`,
      )
    }
    const places = truncatedList(tasks.map(([{ where }]) => `(${where})`))
    if (tasks.length > 1)
      warnings.push(`${tasks.length} tasks have the id ${sharing[0].id}, and each is kept: ${places}`)
  }
  return { tasks: all.flatMap((task) => replaced.get(task) ?? task), warnings }
}

/** What the versions of one task have in common. */
function sameness(format: Format, task: SourceTask, first: SourceTask): string {
  const created = timeOf(task.created)
  if (!LASTING_IDS.includes(format)) return JSON.stringify([task.title, created, task.heading, task.isRetired])
  if (created === 0 && timeOf(task.updated) === 0) return task.title ?? ''
  return task.title === first.title || created === 0 ? String(timeOf(first.created)) : String(created)
}

/** Where the dates do not tell, a task is far more often finished than opened again. */
function isOlder(task: SourceTask, other: SourceTask): boolean {
  const lead = timeOf(task.updated) - timeOf(other.updated)
  return lead === 0 ? isFinished(other.status) && !isFinished(task.status) : lead < 0
}
