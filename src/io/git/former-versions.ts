// The versions of cards that git has and the working tree does not.

import { statSync } from 'node:fs'
import type { FormerFile } from '../../board/history.js'
import { CARD_FOLDERS } from '../../board/places.js'
import { ARCHIVE } from '../../card/format.js'
import { cached, type Group, groupBy } from '../../text/collect.js'
import { folderOf, join, nameOf } from '../../text/paths.js'
import { pathInside } from '../paths.js'
import { type Checkout, checkoutAt } from './checkout.js'
import { mayBeMerging } from './merging.js'
import { blobOf, readBlobs } from './objects.js'
import { parseRawDiff, RAW_DIFF } from './raw-diff.js'
import { askGit } from './run.js'

export interface StoredVersion extends FormerFile {
  /** The latest that git can have stored it, in milliseconds since 1970. */
  time(): number
}

/** A file as it was before a change. Its path is from the task root. */
interface Replaced {
  readonly path: string
  readonly id: string
}

/** A mistyped link should not cost a walk through all of a long history. */
const MAX_COMMITS = 1000
const MAX_VERSIONS = 5

export class GitVersions {
  readonly #checkout: Checkout | undefined
  /** The task root, from the top. */
  readonly #folder: string
  /** By file name and newest first: without earlier commits, and in them. */
  readonly #replaced = new Map<boolean, Map<string, Group<Replaced>>>()
  readonly #found = new Map<string, StoredVersion | undefined>()
  #inMerge: readonly string[] | undefined
  #isMerging: boolean | undefined

  constructor(root: string) {
    this.#checkout = checkoutAt(root)
    this.#folder = (this.#checkout && pathInside(this.#checkout.top, root)) ?? ''
  }

  /** From the index or HEAD, or else, if asked, from an earlier commit. */
  of(stem: string, inCommits: boolean): StoredVersion | undefined {
    return this.#latest(stem, false) ?? (inCommits ? this.#latest(stem, true) : undefined)
  }

  isMerging(): boolean {
    this.#isMerging ??= this.#checkout !== undefined && mayBeMerging(this.#checkout)
    return this.#isMerging
  }

  archivedInMerge(): readonly string[] {
    this.#inMerge ??= this.isMerging()
      ? this.#git(['diff-index', '--name-only', '-z', '--no-renames', 'HEAD'], [ARCHIVE])
          .split('\0')
          .map((path) => this.#fromRoot(path))
      : []
    return this.#inMerge
  }

  #latest(stem: string, inCommits: boolean): StoredVersion | undefined {
    const versions = cached(this.#replaced, inCommits, () => this.#listReplaced(inCommits)).get(`${stem}.md`)
    const { top, gitDir } = this.#checkout ?? {}
    if (!versions || top === undefined) return undefined
    return cached(this.#found, `${inCommits} ${stem}`, () => {
      const latest = versions.slice(0, MAX_VERSIONS)
      const blobs = readBlobs(
        top,
        latest.map(({ id }) => id),
      )
      const { path, id = '' } = latest.find((one) => blobs.get(one.id)?.frontmatter?.meansCard) ?? {}
      const document = blobs.get(id)
      if (path === undefined || !document) return undefined
      const time = (): number => {
        const isCommitted = inCommits || askGit(top, ['rev-parse', `HEAD:${join(this.#folder, path)}`]) === id
        if (!isCommitted) return statSync(`${gitDir}/index`, { throwIfNoEntry: false })?.mtimeMs ?? 0
        const second = Number.parseInt(this.#git(['rev-list', '--max-count=1', '--timestamp', 'HEAD'], [path]), 10)
        return 1000 * ((second || 0) + 1)
      }
      return { path, document, time }
    })
  }

  #listReplaced(inCommits: boolean): Map<string, Group<Replaced>> {
    const diff = (args: readonly string[], input?: string): string =>
      this.#git([...args, ...RAW_DIFF, '--diff-filter=DM'], CARD_FOLDERS, input)
    const raw = inCommits
      ? diff(['diff-tree', '-r', '--stdin'], `${this.#git(['rev-list', `--max-count=${MAX_COMMITS}`, 'HEAD'], [])}\n`)
      : diff(['diff-files']) + diff(['diff-index', '--cached', 'HEAD'])
    const files = parseRawDiff(raw).flatMap(({ path, before }) => {
      const id = blobOf(before)
      return id ? { id, path: this.#fromRoot(path) } : []
    })
    return groupBy(
      files.filter(({ path }) => CARD_FOLDERS.includes(folderOf(path))),
      ({ path }) => nameOf(path),
    )
  }

  /** Empty where git has no answer, as outside a repository or before the first commit. */
  #git(args: readonly string[], paths: readonly string[], input?: string): string {
    const pathspecs = paths.map((path) => `:(literal)${join(this.#folder, path)}`)
    return (this.#checkout && askGit(this.#checkout.top, [...args, '--', ...pathspecs], input)) ?? ''
  }

  #fromRoot(path: string): string {
    return this.#folder ? path.slice(this.#folder.length + 1) : path
  }
}
