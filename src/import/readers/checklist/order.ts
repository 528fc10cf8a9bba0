// What a checklist's tasks wait for: those that they name, and the phase before theirs.

import { groupBy } from '../../../text/collect.js'
import type { SourceTask } from '../../source.js'
import { isFinished } from '../../status.js'

/** A card has room for only so many links. */
export const MAX_PHASE_LINKS = 200

const RANGE = /^(\S+?) ?(?:[-–—]|\.\.+|to|through) ?(\S+)$/

export type Waits = Pick<SourceTask, 'dependsOn' | 'follows' | 'waitsFor'>

/** Reads `T001, T003-T005 and the launch` as ids, ranges and titles of these tasks. */
export function dependencyReader(tasks: readonly SourceTask[]): (written: readonly string[]) => Waits {
  const ids = tasks.flatMap(({ id, lacksId }) => (lacksId ? [] : id.toLowerCase()))
  const places = new Map(ids.map((id, index) => [id, index]))
  const byTitle = groupBy(tasks, ({ title }) => title?.toLowerCase())
  const idsIn = (part: string): string[] | undefined => {
    const words = part.toLowerCase().replace(/^(?:tasks?|steps?) |#/g, '')
    const [from, to] = (RANGE.exec(words) ?? []).slice(1).map((id) => places.get(id))
    if (from !== undefined && to !== undefined && from <= to) return ids.slice(from, to + 1)
    // Words may follow an id, as in `T002 interface`. They may follow a count too.
    const named = (words.match(/[\w.-]*\w/g) ?? []).filter(
      (word, index, all) =>
        places.has(word) && (/\D/.test(word) || (index === 0 && (all.length === 1 || /^\d+ \(/.test(words)))),
    )
    return named.length > 0 ? named : undefined
  }
  const titled = (part: string): string | undefined => {
    const [task, another] = byTitle.get(part.toLowerCase().replace(/^["“]|["”.]+$/g, '')) ?? []
    return another ? undefined : task?.where
  }
  return (written) => {
    const parts = written
      .flatMap((text) => (titled(text) ? text : text.split(/ ?(?:[,;&+]|\band\b)(?![^(]{0,200}\)) ?/)))
      .filter((part) => part.trim() !== '')
    const unknown = parts.filter((part) => !titled(part) && !idsIn(part))
    return {
      dependsOn: parts.flatMap((part) => (titled(part) ? [] : (idsIn(part) ?? []))),
      follows: parts.flatMap((part) => titled(part) ?? []),
      waitsFor: (unknown.length === parts.length ? written : unknown).join(', ') || undefined,
    }
  }
}

export function phaseOf({ labels = [] }: SourceTask): string | undefined {
  return labels.find((label) => /^\W*(?:final phase|phase (?:\d|N\b))/i.test(label))
}

/** For each open task, the open tasks of the last phase before its own that has any. A child waits with its parent. */
export function phaseLinks(tasks: readonly SourceTask[]): Map<SourceTask, string[]> {
  const open = tasks.filter((task) => !isFinished(task.status) && task.nestedIn === undefined && phaseOf(task))
  const phases = [...groupBy(open, phaseOf).values()]
  return new Map(
    phases.slice(1).flatMap((phase, index) => {
      const before = (phases[index] ?? []).slice(-MAX_PHASE_LINKS).map(({ where }) => where)
      return phase.map((task) => [task, before])
    }),
  )
}
