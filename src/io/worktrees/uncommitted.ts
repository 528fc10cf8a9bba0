// How another worktree's cards differ from its last commit. Git is asked only when one of them has changed on disk.

import { lstatSync } from 'node:fs'
import type { Card } from '../../board/card.js'
import { stemOf } from '../../board/names.js'
import { CARD_PLACES, cardAt, placeOf } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { claimStateOf, isSameState } from '../../tasks/claim-state.js'
import type { StateChange } from '../../tasks/unmerged.js'
import { groupBy, unique } from '../../text/collect.js'
import { nameOf } from '../../text/paths.js'
import { readDocument } from '../disk.js'
import { gitText } from '../git/run.js'
import { bestEffort, namesIn } from '../write/entries.js'
import { CacheFile } from './cache.js'
import { cardBlob, cardPathspecs, readStates } from './card-blobs.js'
import { branchesOf, headOf, type Worktree } from './clone.js'

/** A file that changed this recently could change again within one tick of the file system's clock. */
const SETTLED_MS = { fine: 100, coarse: 3000 }
const NO_THROW = { throwIfNoEntry: false } as const

/** A line of `git status --porcelain=v2`: a changed file with its mode and blob in HEAD, one in conflict, or another. */
const STATUS_LINE = /^(?:1 \S+ \S+ (\d+) \d+ \d+ (\w+) \w+|u \S+ \S+ \d+ (\d+) \d+ \d+ \w+ (\w+) \w+|[?!]) (.*)$/s

export interface Uncommitted {
  readonly head: string | undefined
  readonly changes: ReadonlyMap<string, StateChange>
}

interface Entry {
  /** The files and folders of which one changes if `changes` do, and a digest of their times. */
  readonly watched: readonly string[]
  readonly stamp: number
  readonly changes: readonly (readonly [string, StateChange])[]
}

export function readUncommitted(worktree: Worktree, folder: string, head: string | undefined): Uncommitted {
  const { root, gitDir } = worktree
  const cache = new CacheFile<Entry>(gitDir, 'uncommitted', folder)
  const known = cache.read(head ?? '')
  if (known && known.stamp === stampOf(root, known.watched).stamp) return { head, changes: new Map(known.changes) }

  const started = Date.now()
  const { changes, paths } = compareWithHead(worktree, folder)
  // After a commit in between, a claim would be neither in the files' changes nor in the commit that we know.
  const headNow = headOf(worktree, branchesOf(worktree))
  if (headNow !== head) return readUncommitted(worktree, folder, headNow)

  const active = COLLECTIONS.flatMap((one) => namesIn(`${root}/${one}`).map((name) => `${one}/${name}`))
  const watched = unique([...CARD_PLACES.map((place) => place.folder), ...active.filter(placeOf), ...paths])
  const { stamp, latest } = stampOf(root, watched)
  const isSettled = latest < started - SETTLED_MS[latest % 10 === 0 ? 'coarse' : 'fine']
  if (isSettled) cache.write(head ?? '', { watched, stamp, changes })
  return { head, changes: new Map(changes) }
}

/** An edit in place leaves its folder's times alone, so each file is looked at. No program can put a change time back. */
function stampOf(root: string, paths: readonly string[]): { stamp: number; latest: number } {
  let stamp = 0
  let latest = 0
  try {
    for (const path of paths) {
      const stats = lstatSync(`${root}/${path}`, NO_THROW)
      if (!stats) continue
      // Without their high digits the times add up exactly enough to show one microsecond.
      stamp += (stats.ctimeMs % 1e6) + (stats.mtimeMs % 1e6) + stats.size + (stats.ino % 1e6)
      if (stats.ctimeMs > latest) latest = stats.ctimeMs
    }
    return { stamp, latest }
  } catch {
    return { stamp: Number.NaN, latest: Infinity }
  }
}

function compareWithHead({ top, root }: Worktree, folder: string): Pick<Entry, 'changes'> & { paths: string[] } {
  const options = ['--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--ignored']
  const lines = gitText(top, ['status', ...options, '--', ...cardPathspecs(folder)]).split('\0')
  const files = lines.flatMap((line) => {
    const [, mode, id, ourMode, ourId, path] = STATUS_LINE.exec(line) ?? []
    return path ? { path, blob: cardBlob(folder, path, mode ?? ourMode ?? '', id ?? ourId ?? '') } : []
  })
  const blobs = files.flatMap(({ blob }) => blob ?? [])
  const stateOf = readStates(top, blobs)
  const committed = groupBy(blobs, ({ stem }) => stem)
  const paths: string[] = []
  const changes = unique(files.map(({ path }) => stemOf(nameOf(path)))).flatMap((stem): Entry['changes'] => {
    const found = fileOf(root, stem)
    if (found) paths.push(found.path)
    const [before, after] = [stateOf(committed.get(stem)), claimStateOf(found?.card)]
    // A damaged card counts as it was committed. So does one that stays in the archive, whose files are not watched.
    const isUnchanged = found && (!after || committed.get(stem)?.every(({ path }) => isArchived(path, found.path)))
    return isUnchanged || isSameState(before, after) ? [] : [[stem, { before, after }]]
  })
  return { changes, paths }
}

function isArchived(...paths: string[]): boolean {
  return paths.every((path) => placeOf(path)?.archived)
}

/** The collections come first, so a card that is being archived is found in one place or the other. */
export function fileOf(root: string, stem: string): { path: string; card: Card | undefined } | undefined {
  for (const { folder } of CARD_PLACES) {
    const path = `${folder}/${stem}.md`
    const document = bestEffort(() => readDocument(`${root}/${path}`))
    if (document) return { path, card: cardAt(path, document) }
  }
  return undefined
}
