// The end of a task root's `.gitignore`, where moves keep the patterns of the work directories that they take away.

import { Document } from '../card/document.js'
import { unique } from '../text/collect.js'
import { lineBreakOf } from '../text/lines.js'
import type { MergedBoard } from './board.js'
import { fileOf } from './files.js'
import { decidingSide, mapThree } from './three-way.js'

const COMMENT = '# Added by ouro-task-lint: other checkouts may have ignored files where these folders were.'
const PATH = '.gitignore'

export interface RootPatterns {
  /** The lines above our comment, and those below it. */
  readonly own: readonly string[]
  readonly carried: readonly string[]
}

export function readPatterns(text: string): RootPatterns {
  const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
  const at = lines.indexOf(COMMENT)
  return at < 0 ? { own: lines, carried: [] } : { own: lines.slice(0, at), carried: lines.slice(at + 1) }
}

/** With the line breaks of `model`. */
export function writePatterns({ own, carried }: RootPatterns, model: string): string {
  return [...own, ...(carried.length > 0 ? [COMMENT, ...carried] : [])]
    .map((line) => line + lineBreakOf(model))
    .join('')
}

/** Two sides that each move such a card add their lines at the same place, which git takes for a conflict. */
export function withMergedPatterns(merged: MergedBoard): MergedBoard {
  const versions = merged.files.get(PATH)?.conflict
  if (!versions || Object.values(versions).some((file) => file && !file.read().editable)) return merged
  const texts = mapThree(versions, (file) => file?.read().text ?? '')
  const patterns = mapThree(texts, readPatterns)
  const side = decidingSide(mapThree(patterns, ({ own }) => own.join('\n')))
  if (!side) return merged
  const { base, ours, theirs } = mapThree(patterns, ({ carried }) => carried)
  const isKept = (line: string): boolean => !base.includes(line) || (ours.includes(line) && theirs.includes(line))
  const text = writePatterns(
    { own: patterns[side].own, carried: unique([...ours, ...theirs]).filter(isKept) },
    texts.ours,
  )
  const files = new Map(merged.files).set(PATH, fileOf(Document.fromText(text)))
  return { ...merged, files, owns: (path) => path === PATH || merged.owns(path) }
}
