// A record does not grow for ever. git's history keeps what is dropped here.

import { type Change, type Line, valueIn } from './line.js'
import { AWAY, BODY, COMMIT, fieldOf, NOTE, partSetBy, TICK } from './parts.js'

const KEPT_RUNS = 3
const KEPT_STEPS = 100
const OF_A_RUN: readonly string[] = ['assignee', 'lastRun', BODY, TICK, NOTE, AWAY, COMMIT]
const RUNNING: readonly string[] = ['drafting', 'processing', 'validating', 'collaborating']

/** It keeps the first line, and the last that has set each part: those tell a hand edit. */
export function compacted(lines: readonly Line[]): readonly Line[] {
  const isOld = oldLineTest(lines)
  if (!lines.some(isOld)) return lines
  const lastFor = new Map<string, Line>()
  for (const line of lines)
    for (const [part] of line.changes.flatMap((change) => [partSetBy(change) ?? []]))
      if (part !== undefined && fieldOf(part) !== NOTE) lastFor.set(part, line)
  const needed = new Set(lastFor.values())
  return lines.filter((line) => needed.has(line) || !isOld(line))
}

/** Whether a record with these lines would have dropped that one, had it ever had it. */
export function mayBeDropped(line: Line, lines: readonly Line[]): boolean {
  return oldLineTest(lines)(line)
}

/** Of a recurring card, only what every run does goes early. So a pause that comes late is still seen to be new. */
function oldLineTest(lines: readonly Line[]): (line: Line) => boolean {
  const firstKeptRun = lines.filter((line) => valueIn(line, 'lastRun')).at(-KEPT_RUNS)?.step ?? 0
  const firstKept = (lines.at(-1)?.step ?? 0) - KEPT_STEPS
  return ({ step, changes }) => step > 0 && (step < firstKept || (step < firstKeptRun && changes.every(isOfRun)))
}

function isOfRun({ name, operator, value }: Change): boolean {
  return operator !== '?=' && (name === 'status' ? RUNNING.includes(value) : OF_A_RUN.includes(name))
}
