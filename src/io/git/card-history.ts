// Which card a version of a file belongs to. git's merge goes by path and similarity, and knows nothing of stems.

import { CARD_FOLDERS, cardPathsOf, stemAt } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { groupBy } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { readFiles } from './objects.js'
import { parseRawDiff, RAW_DIFF } from './raw-diff.js'
import { askGit } from './run.js'

/** Merges too, and each change as a plain one of a path. */
const RAW_LOG = ['log', '--format=', ...RAW_DIFF, '--full-history', '-m', '--root']
const PLAIN = ['--no-show-signature', '--no-follow', '--no-relative']

/** The cards of one board over time. `folder` is its task root, from the top. */
export class CardHistory {
  constructor(
    private readonly top: string,
    private readonly folder: string,
  ) {}

  /** For each commit, each stem's card there, if it has one. It is one call, as a merge driver makes it for every card. */
  cardsAt(commits: readonly string[], stems: readonly string[]): (Document | undefined)[][] {
    const answers = readFiles(
      this.top,
      commits.flatMap((commit) => this.#paths(stems).map((path) => `${commit}:${path}`)),
    )
    return commits.map(() => stems.map(() => answers.splice(0, CARD_FOLDERS.length).find(Boolean)))
  }

  /** Far quicker than `stemsOf` for a recent version, as it stops at the first commit that has it. */
  hasHad(stem: string, blob: string): boolean {
    const pathspecs = this.#paths([stem]).map((path) => `:(literal)${path}`)
    return this.#log([`--find-object=${blob}`, '--max-count=1', '--all'], pathspecs).length > 0
  }

  /** The stems under which each of these blobs has ever been committed. */
  stemsOf(blobs: readonly string[], commits: readonly string[]): Map<string, Set<string>> {
    const pathspecs = CARD_FOLDERS.map((name) => `:(literal)${join(this.folder, name)}`)
    const changes = this.#log([...blobs.map((id) => `--find-object=${id}`), '--all', ...commits], pathspecs)
    const stemsWith = (id: string): string[] => changes.flatMap(({ ids, stem }) => (ids.includes(id) ? stem : []))
    return new Map(blobs.map((id) => [id, new Set(stemsWith(id))]))
  }

  /**
   * For each stem, the latest blob that both histories have had, as after a squash or a cherry-pick. Two cards that only
   * got the same stem have none.
   */
  sharedVersions(ours: string, theirs: string, stems: readonly string[]): Map<string, string> {
    if (stems.length === 0) return new Map()
    // git compares each path with each pathspec.
    const paths = stems.length > 20 ? [this.folder || '.'] : this.#paths(stems)
    const pathspecs = paths.map((path) => `:(literal)${path}`)
    const [mine, others] = [ours, theirs].map((commit) =>
      groupBy(this.#log(['--topo-order', commit], pathspecs), ({ stem }) => stem),
    )
    return new Map(
      stems.flatMap((stem) => {
        const had = new Set(mine?.get(stem)?.map(({ ids }) => ids[1]))
        const id = others?.get(stem)?.find(({ ids }) => ids[1] && had.has(ids[1]))?.ids[1]
        return id ? [[stem, id]] : []
      }),
    )
  }

  #paths(stems: readonly string[]): string[] {
    return stems.flatMap((stem) => cardPathsOf(stem).map((path) => join(this.folder, path)))
  }

  #log(args: readonly string[], pathspecs: readonly string[]): { ids: (string | undefined)[]; stem: string }[] {
    const raw = askGit(this.top, [...RAW_LOG, ...PLAIN, ...args, '--', ...pathspecs]) ?? ''
    return parseRawDiff(raw).map(({ path, before, after }) => ({ ids: [before?.id, after?.id], stem: stemAt(path) }))
  }
}
