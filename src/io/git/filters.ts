// Cards behind a filter, such as git-crypt or Git LFS. What git stores for them is no card.

import { join as joinNative } from 'node:path'
import { isMarkdown } from '../../board/names.js'
import { Document } from '../../card/document.js'
import { MAX_FILE_BYTES } from '../../card/limits.js'
import { CONFIG_FILES } from '../../config/config.js'
import type { Snapshot } from '../../snapshot/snapshot.js'
import { cached } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { readDocument } from '../disk.js'
import { bestEffort } from '../write/entries.js'
import type { GitTree } from './objects.js'
import { type GitPlace, gitBytes, gitText } from './run.js'

/** A `file` is a path from the top. */
export class Filters {
  readonly #documents = new Map<string, Document | undefined>()
  #checkedOut: ReadonlyMap<string, string> | undefined

  constructor(
    private readonly place: GitPlace,
    private readonly top: string,
  ) {}

  /** `stored`, the snapshot of a tree in `folder`, as a checkout would show it. */
  applyTo(stored: Snapshot, tree: GitTree, folder: string): Snapshot {
    let filtered: ReadonlySet<string> | undefined
    const read = (path: string): Document | undefined => {
      const document = stored.read(path)
      // Nearly every file ends at one of these two tests, and git is not asked.
      if (!document || !isLinted(path) || document.frontmatter?.meansCard) return document
      const file = join(folder, path)
      if (document.equals(this.#onDisk(file))) return document
      filtered ??= this.#filteredAmong([...tree.keys()].filter(isLinted).map((one) => join(folder, one)))
      const id = tree.get(path)?.id
      return (id && filtered.has(file) && this.#filter(file, id)) || document
    }
    const documents = new Map<string, Document | undefined>()
    return { list: stored.list, read: (path) => cached(documents, path, read) }
  }

  #filteredAmong(files: readonly string[]): Set<string> {
    const answer = gitText(this.place, ['check-attr', '-z', '--stdin', 'filter'], files.join('\0'))
    const records = [...answer.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)]
    return new Set(
      records.flatMap(([, file = '', value]) => (value === 'unspecified' || value === 'unset' ? [] : file)),
    )
  }

  /** The working tree spares a process for each file that it has unchanged. Nothing if the filter cannot run here. */
  #filter(file: string, id: string): Document | undefined {
    return cached(this.#documents, `${id} ${file}`, () => {
      this.#checkedOut ??= this.#listCheckedOut()
      if (this.#checkedOut.get(file) === id) return this.#onDisk(file)
      const args = ['cat-file', '--filters', `--path=${file}`, id]
      return bestEffort(() => Document.fromBytes(gitBytes(this.place, args, undefined, { enough: MAX_FILE_BYTES })))
    })
  }

  /** git lists a file as `H`, and then again with another letter if it has changed. */
  #listCheckedOut(): Map<string, string> {
    const listing = gitText(this.place, ['ls-files', '-z', '-v', '--stage', '--modified'])
    const ids = new Map<string, string>()
    for (const [, tag, id = '', file = ''] of listing.matchAll(/(\S) \d+ (\w+) \d\t([^\0]*)\0/g))
      if (tag === 'H') ids.set(file, id)
      else ids.delete(file)
    return ids
  }

  #onDisk(file: string): Document | undefined {
    return bestEffort(() => readDocument(joinNative(this.top, file)))
  }
}

function isLinted(path: string): boolean {
  return isMarkdown(path) || CONFIG_FILES.includes(path)
}
