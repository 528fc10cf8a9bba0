import { closeSync, constants, fstatSync, openSync, readdirSync, readSync } from 'node:fs'
import { Document } from '../card/document.js'
import { MAX_FILE_BYTES } from '../card/limits.js'
import { type EntryKind, type Listing, NO_ENTRIES, type Snapshot } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { codeOf, failure } from './system-errors.js'

/** A file may become a link or a pipe after it was listed; opening it must neither follow nor wait. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0)

/** It has vanished, or is no longer what it was listed as. */
const NOT_THERE = ['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'EAGAIN', 'ENXIO']

/** One buffer for every read, which spares each file a `stat`. */
const scratch = Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1)

/** The working tree below `root`. Each file and folder is read once, when first asked for. */
export function diskSnapshot(root: string, readFile = (path: string) => readDocument(`${root}/${path}`)): Snapshot {
  const listings = new Map<string, Listing>()
  const documents = new Map<string, Document | undefined>()
  const list = (folder: string): Listing => listFolder(`${root}/${folder}`)

  return { list: (folder) => cached(listings, folder, list), read: (path) => cached(documents, path, readFile) }
}

export function readDocument(file: string): Document | undefined {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, OPEN_FLAGS)
    let length = 0
    for (let count = -1; count !== 0 && length < scratch.length; length += count) {
      count = readSync(descriptor, scratch, length, scratch.length - length, null)
    }
    // A pipe that nobody writes to reads like an empty file.
    if (length === 0 && !fstatSync(descriptor).isFile()) return undefined
    return Document.fromBytes(scratch.subarray(0, length))
  } catch (error) {
    return unlessNotThere(error, file)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function listFolder(folder: string): Listing {
  try {
    const listing = new Map<string, EntryKind>()
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      listing.set(entry.name, entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other')
    }
    return listing
  } catch (error) {
    return unlessNotThere(error, folder) ?? NO_ENTRIES
  }
}

function unlessNotThere(error: unknown, path: string): undefined {
  if (NOT_THERE.includes(codeOf(error))) return undefined
  throw failure(`read ${path}`, error)
}
