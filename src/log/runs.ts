// An uncommitted change, split by the journal into the runs and hand edits that made it.

import type { Card } from '../board/card.js'
import { cardAt } from '../board/places.js'
import type { Step } from '../snapshot/edits.js'
import { append, type Group } from '../text/collect.js'
import type { Revision } from './events.js'
import { stemAt } from './places.js'

export interface DatedRun {
  readonly time: number
  readonly by: string | undefined
  readonly steps: readonly Step[]
}

/** What each run did to the cards that are wanted, by stem and in the order of the runs. */
export function revisionsByStem(runs: Iterable<DatedRun>, stems: ReadonlySet<string>): Map<string, Group<Revision>> {
  const revisions = new Map<string, Group<Revision>>()
  for (const { time, by, steps } of runs) {
    const sides = new Map<string, Pick<Revision, 'before' | 'after'>>()
    const note = (stem: string | undefined, before: () => Card | undefined, after: () => Card | undefined): void => {
      if (stem !== undefined && stems.has(stem))
        sides.set(stem, { before: sides.has(stem) ? sides.get(stem)?.before : before(), after: after() })
    }
    for (const step of steps) {
      if (step.kind === 'write')
        note(
          stemAt(step.path),
          () => cardAt(step.path, step.before),
          () => cardAt(step.path, step.after),
        )
      if (step.kind !== 'move') continue
      note(
        stemAt(step.from),
        () => cardAt(step.from, step.holds),
        () => undefined,
      )
      note(
        stemAt(step.to),
        () => undefined,
        () => cardAt(step.to, step.holds),
      )
    }
    for (const [stem, side] of sides) append(revisions, stem, { stem, ...side, time, by })
  }
  return revisions
}

/**
 * `whole` leads from the last commit to the file on disk, and `runs` come newest first. A run from before `headMoved` may
 * belong to another branch, so it counts only if it made exactly the version that follows. The result is oldest first.
 */
export function splitByRuns(whole: Revision, runs: readonly Revision[], headMoved: number): Revision[] {
  const parts: Revision[] = []
  let rest = whole
  for (const run of runs) {
    const isExact = isSame(run.after, rest.after)
    if (run.time < headMoved && (!isExact || isSame(rest.before, rest.after))) break
    if (!isExact) parts.push({ ...rest, before: run.after, time: Math.max(rest.time, run.time) })
    parts.push(run)
    rest = { ...whole, after: run.before, time: run.time }
  }
  return [...parts, ...(isSame(rest.before, rest.after) ? [] : [rest])].reverse()
}

function isSame(a: Card | undefined, b: Card | undefined): boolean {
  return a?.path === b?.path && a?.document.text.replaceAll('\r', '') === b?.document.text.replaceAll('\r', '')
}
