// A run's record as JSON. Every later release must be able to open this format.

import { join } from 'node:path'
import { Document } from '../../card/document.js'
import { TaskLintError } from '../../errors.js'
import { pathsOf, type Step } from '../../snapshot/edits.js'
import { isPlainPath } from '../../text/paths.js'
import { bestEffort, entryAt } from './entries.js'
import { workDirOf } from './groups.js'

const VERSION = 1
const CONTENT_KEYS = ['before', 'after', 'holds']
const STEP_KINDS = ['write', 'move', 'make-folder', 'remove-folder']

/** A stored record may lack any optional field. */
export type RecordedStep = Step & {
  /** Of a moved entry whose content is not recorded. It tells that entry from another with the same name. */
  readonly inode?: string | undefined
  /** The card that this step moves or creates arrives without a work directory. */
  readonly alone?: true | undefined
}

export interface RunRecord {
  readonly label: string
  readonly by?: string | undefined
  /** An ISO timestamp. */
  readonly at?: string | undefined
  /** The ids of the live issues that the run did away with. Its undo may bring them back. */
  readonly fixed?: readonly string[] | undefined
  /** How many of the first steps only brought what other checkouts had written to its cards. */
  readonly copies?: number | undefined
  readonly steps: readonly RecordedStep[]
}

/** Adds what an undo needs to know of the disk as it was before the run. */
export function recordOf(root: string, { steps, ...about }: RunRecord): RunRecord {
  const destinations = new Set(steps.flatMap((step) => (step.kind === 'move' ? step.to : [])))
  const isAlone = (card: string): true | undefined => {
    const workDir = workDirOf(card)
    return (workDir !== card && !destinations.has(workDir) && !entryAt(join(root, workDir))) || undefined
  }
  const recorded: RecordedStep[] = []
  for (const step of steps) {
    if (step.kind === 'move') {
      // A change of letter case takes two moves, and the second one's source does not exist yet.
      const last = recorded.at(-1)
      const firstHop = last?.kind === 'move' && last.to === step.from ? last : undefined
      const holds = step.holds ?? firstHop?.holds
      const inode = holds ? undefined : (firstHop?.inode ?? entryAt(join(root, step.from))?.ino.toString())
      recorded.push({ ...step, holds, inode, alone: isAlone(step.to) })
    } else recorded.push(step.kind === 'write' && !step.before ? { ...step, alone: isAlone(step.path) } : step)
  }
  return { ...about, steps: recorded }
}

/** Measured first, and then written in parts: as one string, a large record takes five times its size in memory. */
export function encodeRecord(record: RunRecord): Buffer {
  let size = 0
  for (const part of jsonParts(record)) size += Buffer.byteLength(part)
  const bytes = Buffer.alloc(size)
  let offset = 0
  for (const part of jsonParts(record)) offset += bytes.write(part, offset)
  return bytes
}

function* jsonParts({ steps, ...about }: RunRecord): Generator<string> {
  yield `${JSON.stringify({ version: VERSION, ...about }).slice(0, -1)},"steps":[`
  for (const [index, step] of steps.entries()) yield `${index > 0 ? ',' : ''}${JSON.stringify(step, encodeContent)}`
  yield ']}'
}

function encodeContent(_: string, value: unknown): unknown {
  if (!(value instanceof Document)) return value
  return value.foreignBytes ? { base64: value.foreignBytes.toString('base64') } : value.text
}

/** Undefined if the text is damaged. */
export function decodeRecord(text: string, file: string): RunRecord | undefined {
  const record: (RunRecord & { version?: unknown }) | undefined = bestEffort(() => JSON.parse(text))
  if (typeof record?.version === 'number' && record.version > VERSION)
    throw new TaskLintError('journal', `${file} has format ${record.version}, which needs a newer ouro-task-lint`)
  if (record?.version !== VERSION || typeof record.label !== 'string') return undefined
  const [by, at] = [record.by, record.at].map((text) => (typeof text === 'string' ? text : undefined))
  const fixed = Array.isArray(record.fixed) ? record.fixed : undefined
  const copies = typeof record.copies === 'number' ? record.copies : undefined
  return bestEffort(() => ({ label: record.label, by, at, fixed, copies, steps: record.steps.map(decodeStep) }))
}

function decodeStep(step: RecordedStep): RecordedStep {
  if (!STEP_KINDS.includes(step.kind) || !pathsOf(step).every(isPlainPath)) throw new Error('not a step')
  const contents = Object.entries(step as object).filter(([key]) => CONTENT_KEYS.includes(key))
  return { ...step, ...Object.fromEntries(contents.map(([key, content]) => [key, decodeContent(content)])) }
}

function decodeContent(content: string | { base64: string }): Document {
  return Document.fromBytes(typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64'))
}
