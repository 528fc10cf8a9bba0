// A task that waits for something that no link can say must not become ready.

import { foldKey } from '../card/keys.js'
import { KNOWN_FIELDS } from '../card/known-fields.js'
import { dateOf } from './dates.js'
import { isEmpty } from './record.js'
import type { SourceTask } from './source.js'

const DEPENDENCY_KEYS = new Set(['depends_on', ...(KNOWN_FIELDS.get('depends_on')?.otherNames ?? [])].map(foldKey))

/** Blocked, with the reason, if it would otherwise be offered. */
export function held(task: SourceTask): SourceTask {
  const waitsFor = task.waitsFor ?? unreadWait(task)
  const mayStart = task.status === 'drafting' || task.status === 'blocked'
  return waitsFor !== undefined && mayStart ? { ...task, status: 'blocked', waitsFor } : task
}

/** A reader takes the dependencies that it understands, and leaves any other among the task's own fields. */
function unreadWait({ others = [], scheduledAt }: SourceTask): string | undefined {
  const [key] = others.find(([key, value]) => DEPENDENCY_KEYS.has(foldKey(key)) && value && !isEmpty(value)) ?? []
  if (key !== undefined) return `what its "${key}" names, which could not be read as links`
  // Go writes the year 1 for no date.
  return scheduledAt?.startsWith('0001') || dateOf(scheduledAt) ? undefined : scheduledAt
}
