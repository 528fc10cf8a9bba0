// A board's events, from git, the journal and the files on disk.

import { join } from 'node:path'
import type { Card } from '../board/card.js'
import { splitName } from '../board/names.js'
import { CARD_FOLDERS, cardAt, cardPathsOf } from '../board/places.js'
import type { Document } from '../card/document.js'
import { isTaskLintError } from '../errors.js'
import { checkoutAt } from '../io/git/checkout.js'
import { type ChangedFile, FileLog, type LoggedCommit } from '../io/git/file-log.js'
import { readBlobs } from '../io/git/objects.js'
import { entryAt } from '../io/write/entries.js'
import { latestRuns } from '../io/write/journal.js'
import type { LogEvent, LogJson } from '../log/contract.js'
import { eventsOf, type Revision } from '../log/events.js'
import { stemAt } from '../log/places.js'
import { revisionsByStem, splitByRuns } from '../log/runs.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { DAY } from '../tasks/moment.js'
import { groupBy, unique } from '../text/collect.js'
import { selfAndAncestors } from '../text/paths.js'
import { type OneBoard, ownCardOf } from '../view/one-board.js'
import type { Place } from '../view/source.js'

/** An uncommitted change that is further back than this is told without its author. */
const MAX_RUNS = 1000
const FIRST_PAGE = 50
/** A stem's date is in its maker's time zone. */
const STEM_MARGIN = DAY

export interface LogQuery {
  readonly stem: string | undefined
  readonly since: number | undefined
  readonly limit: number
  /** What other checkouts have done to the cards, and this one has not got. */
  readonly elsewhere: readonly Revision[]
}

/** The events, and the revisions that they come from. */
interface History {
  readonly events: LogEvent[]
  readonly revisions: readonly Revision[]
}

/** `caveat` says what is missing from it, if anything is. */
export function readLog(
  root: string,
  snapshot: Snapshot,
  query: LogQuery,
): LogJson & History & { caveat: string | undefined } {
  const reader = new LogReader(root, snapshot, query)
  const result = ({ events, revisions }: History, caveat: string | undefined): ReturnType<typeof readLog> => ({
    events: events.slice(0, query.limit),
    more: events.length > query.limit,
    revisions,
    caveat,
  })
  const withoutGit = (cause: string): ReturnType<typeof readLog> =>
    result(reader.withoutGit(), `${cause}, so this is only what the cards and the journal tell`)
  const checkout = checkoutAt(root)
  if (!checkout) return withoutGit('the board is not in a git repository')
  try {
    const size = Math.max(...CARD_FOLDERS.map((folder) => snapshot.list(folder).size))
    const git = new FileLog(
      checkout,
      root,
      query.stem === undefined ? CARD_FOLDERS : likeliestFirst(snapshot, query.stem),
      size,
    )
    const { files, ignored } = git.uncommitted()
    if (ignored.includes('')) return withoutGit('git ignores the board')
    const shallow =
      'this is a shallow clone, so before its first commit only the cards tell; "git fetch --unshallow" gets the rest'
    return result(reader.withGit(git, files, ignored), git.isShallow ? shallow : undefined)
  } catch (error) {
    if (!isTaskLintError(error, 'git')) throw error
    return withoutGit(error.message)
  }
}

export function revisionsElsewhere(view: OneBoard, wanted: string | undefined): Revision[] {
  const { board, own, merged, deleted, parallel } = view
  const timeIn = ({ root, time }: Place, stem: string): number =>
    (root === null ? 0 : parallel.fileTime(root, stem)) || time()
  const changed = [...merged].flatMap(([stem, { versions }]) => {
    const [[after], { place } = {}] = [board.cardsWith(stem), versions.at(-1)]
    if (!after || !place || (wanted ?? stem) !== stem) return []
    return { stem, before: ownCardOf(view, after), after, time: timeIn(place, stem), by: undefined }
  })
  const gone = [...deleted].flatMap(([stem, place]) =>
    (wanted ?? stem) === stem
      ? { stem, before: own.cardsWith(stem)[0], after: undefined, time: place.time(), by: undefined }
      : [],
  )
  return [...changed, ...gone]
}

function likeliestFirst(snapshot: Snapshot, stem: string): string[] {
  return unique([...cardPathsOf(stem).filter((path) => kindOf(snapshot, path)), ...cardPathsOf(stem)])
}

class LogReader {
  constructor(
    private readonly root: string,
    private readonly snapshot: Snapshot,
    private readonly query: LogQuery,
  ) {}

  withoutGit(): History {
    return this.#history(this.#uncommitted(this.#filesWithin(['']), new Map(), undefined))
  }

  withGit(git: FileLog, changed: readonly ChangedFile[], ignored: readonly string[]): History {
    const files = [...changed, ...this.#filesWithin(ignored)]
    const uncommitted = this.#uncommitted(files, blobsOf(git, files), git.headMoved)
    const { stem, since, limit } = this.query
    if (stem !== undefined) return this.#history([...cardHistory(git, stem, since), ...uncommitted])
    let revisions = uncommitted
    for (let skip = 0, count = FIRST_PAGE; ; skip += count, count *= 4) {
      const commits = git.commits({ since, skip, count })
      revisions = [...revisionsIn(git, commits), ...revisions]
      const history = this.#history(revisions)
      // No event is later than its commit, so the commits before these cannot outrank it.
      const isSettled = Date.parse(history.events[limit]?.at ?? '') >= (commits.at(-1)?.committed ?? 0)
      if (commits.length < count || isSettled) return history
    }
  }

  #history(own: readonly Revision[]): History {
    const { since = -Infinity, elsewhere } = this.query
    const revisions = [...own, ...elsewhere]
    const events = eventsOf(
      revisions,
      (stem) => this.#onDisk(stem) !== undefined && !elsewhere.some((one) => one.stem === stem && !one.after),
    ).filter(({ at }) => Date.parse(at) >= since)
    return { events, revisions }
  }

  /** Without git there is no `headMoved`. */
  #uncommitted(files: readonly ChangedFile[], blobs: Blobs, headMoved: number | undefined): Revision[] {
    const changes = byStem(files)
    if (changes.size === 0) return []
    const runs = revisionsByStem(latestRuns(this.root, MAX_RUNS), new Set(changes.keys()))
    return [...changes].flatMap(([stem, ofStem]) => {
      const [before, after] = [sideOf(ofStem, 'before', blobs), this.#onDisk(stem)]
      // A folder's time is that of the last deletion in it, or later.
      const dated = after?.path ?? before?.place.folder ?? ''
      const time = Number((entryAt(join(this.root, dated)) ?? entryAt(this.root))?.mtimeMs)
      return splitByRuns(
        { stem, before, after, time, by: undefined, lacksPast: headMoved === undefined },
        runs.get(stem) ?? [],
        headMoved ?? 0,
      )
    })
  }

  #onDisk(stem: string): Card | undefined {
    const paths = cardPathsOf(stem).filter((path) => kindOf(this.snapshot, path) === 'file')
    return paths.map((path) => cardAt(path, this.snapshot.read(path))).find(Boolean)
  }

  /** As files that git does not have. */
  #filesWithin(places: readonly string[]): ChangedFile[] {
    const { stem } = this.query
    const listed = (folder: string): string[] =>
      Array.from(this.snapshot.list(folder).keys(), (name) => `${folder}/${name}`)
    const paths = places.length === 0 ? [] : stem === undefined ? CARD_FOLDERS.flatMap(listed) : cardPathsOf(stem)
    const within = new Set(places)
    return paths.flatMap((path) =>
      within.has('') || [...selfAndAncestors(path)].some((place) => within.has(place)) ? { path } : [],
    )
  }
}

type Blobs = ReadonlyMap<string, Document>

/** The walk ends at the date in the stem, unless the card turns out to be older. */
function cardHistory(git: FileLog, stem: string, since: number | undefined): Revision[] {
  const made = Date.parse(splitName(stem).date ?? '') - STEM_MARGIN
  const isBounded = made > (since ?? 0)
  const { commits, isOlder } = git.commitsOfFile(isBounded ? made : since)
  return revisionsIn(git, isBounded && isOlder ? git.commitsOfFile(since).commits : commits)
}

/** Oldest first. */
function revisionsIn(git: FileLog, commits: readonly LoggedCommit[]): Revision[] {
  const blobs = blobsOf(
    git,
    commits.flatMap(({ files }) => files),
  )
  return commits.toReversed().flatMap(({ id, author, authored, isCutOff, files }) =>
    Array.from(byStem(files), ([stem, ofStem]) => ({
      stem,
      before: sideOf(ofStem, 'before', blobs),
      after: sideOf(ofStem, 'after', blobs),
      time: authored,
      by: isCutOff ? undefined : author,
      commit: id,
      lacksPast: isCutOff,
    })),
  )
}

function byStem(files: readonly ChangedFile[]): Map<string, ChangedFile[]> {
  return groupBy(
    files.filter(({ path }) => stemAt(path)),
    ({ path }) => stemAt(path) ?? '',
  )
}

function blobsOf({ checkout }: FileLog, files: readonly ChangedFile[]): Blobs {
  const ids = files.flatMap(({ path, before, after }) => (stemAt(path) ? [before ?? [], after ?? []].flat() : []))
  return readBlobs(checkout.top, ids)
}

function sideOf(files: readonly ChangedFile[], side: 'before' | 'after', blobs: Blobs): Card | undefined {
  return files.map((file) => cardAt(file.path, blobs.get(file[side] ?? ''))).find(Boolean)
}
