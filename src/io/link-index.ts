// The names that a large archive's cards link to, kept from one command to the next. Only reading every archived card
// tells a card's children, and the archive only grows.

import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { linkNamesIn } from '../board/link-names.js'
import type { Snapshot } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { readDocument } from './disk.js'
import { isSettled, statsOf } from './document-cache.js'
import { adopt, bestEffort } from './write/entries.js'
import { StateDir } from './write/state-dir.js'

/** Raise it when a row's shape or meaning changes. */
const FORMAT = 1
/** So few files are read in the time that an index would save. */
const FEW_FILES = 300

type Row = readonly [file: string, stamp: number, ...names: string[]]
type Index = ReadonlyMap<string, readonly string[]>

/** Nothing is read or written before the first question, which a lint never asks. */
export function withLinkIndex(snapshot: Snapshot, root: string): Snapshot {
  const indexes = new Map<string, Index | undefined>()
  const indexOf = (folder: string): Index | undefined =>
    snapshot.list(folder).size > FEW_FILES ? refreshed(snapshot, root, folder) : undefined
  return { ...snapshot, linkNames: (folder, name) => cached(indexes, folder, indexOf)?.get(name) }
}

/**
 * Each file's own times are compared, as an edit in place does not touch its folder's. An index that is missing,
 * damaged or cannot be written costs time, and nothing else.
 */
function refreshed(snapshot: Snapshot, root: string, folder: string): Index {
  const state = new StateDir(root)
  const file = `${state.folder}/links-${FORMAT}-${encodeURIComponent(folder)}.json`
  const stored = bestEffort(
    () => new Map((JSON.parse(readFileSync(file, 'utf8')) as Row[]).map((row) => [row[0], row])),
  )
  const now = Date.now()
  const index = new Map<string, readonly string[]>()
  const rows: Row[] = []
  let isChanged = false
  for (const [name, kind] of snapshot.list(folder)) {
    const path = `${folder}/${name}`
    const stats = kind === 'file' && name.endsWith('.md') ? statsOf(`${root}/${path}`) : undefined
    if (!stats || !isSettled(stats, now)) continue
    const stamp = stats.ctimeMs + stats.mtimeMs + stats.size
    let row = stored?.get(name)
    if (row?.[1] !== stamp) {
      // Not the snapshot's, which may have been read before the file last changed.
      row = [name, stamp, ...linkNamesIn(readDocument(`${root}/${path}`))]
      isChanged = true
    }
    rows.push(row)
    index.set(name, row.slice(2) as string[])
  }
  if (isChanged) store(state, file, rows)
  return index
}

function store(state: StateDir, file: string, rows: readonly Row[]): void {
  const temporary = `${file}.${Math.random().toString(36).slice(2)}`
  try {
    state.create()
    writeFileSync(temporary, JSON.stringify(rows), { flag: 'wx' })
    adopt(temporary)
    renameSync(temporary, file)
  } catch {
    bestEffort(() => rmSync(temporary, { force: true }))
  }
}
