// A board's files as git holds them. An id tells that two are the same without reading either.

import { readCard } from '../board/card.js'
import type { Document } from '../card/document.js'
import { type Snapshot, snapshotOf } from '../snapshot/snapshot.js'
import { folderOf, nameOf } from '../text/paths.js'

export interface File {
  /** git's id of its content, unless the merge has made that. */
  readonly id?: string | undefined
  readonly mode: string
  read(): Document
}

/** A task root in one commit, by path. */
export type Files = ReadonlyMap<string, File>

export const REGULAR = '100644'

export function isCard(path: string, file: File | undefined): boolean {
  const place = { folder: folderOf(path), collection: 'one-shots', archived: true } as const
  return file !== undefined && isRegular(file) && readCard(place, nameOf(path), path, file.read()) !== undefined
}

export function isRegular({ mode }: File): boolean {
  return mode.startsWith('100')
}

export function isSameFile(one: File | undefined, other: File | undefined): boolean {
  if (!one || !other) return one === other
  return one.id && other.id ? one.id === other.id : one.read().equals(other.read())
}

export function fileOf(document: Document, mode = REGULAR): File {
  return { mode, read: () => document }
}

export function snapshotOfFiles(files: Files): Snapshot {
  return snapshotOf(
    Array.from(files, ([path, file]) => [path, isRegular(file) ? 'file' : 'other']),
    (path) => {
      const file = files.get(path)
      return file && isRegular(file) ? file.read() : undefined
    },
  )
}
