// How another worktree's cards differ from its last commit. git is asked only when one of them has changed on disk.

import { join } from 'node:path'
import { CARD_FOLDERS, cardPathsOf, isCardPath, stemAt } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { TaskLintError } from '../../errors.js'
import { unique } from '../../text/collect.js'
import { join as joinPath } from '../../text/paths.js'
import { readDocument } from '../disk.js'
import { lineOf } from '../git/checkout.js'
import { readBlobs } from '../git/objects.js'
import { globIn } from '../git/pathspec.js'
import { gitText } from '../git/run.js'
import { JournalVersions } from '../journal-versions.js'
import { isFolder } from '../paths.js'
import { bestEffort, entryAt, namesIn } from '../write/entries.js'
import { CacheFile, type Watched, whileUnchanged } from './cache.js'
import { type CardFile, type Changes, changesOf } from './changes.js'
import type { Worktree } from './refs.js'

/** A line of `git status --porcelain=v2`: a changed file with its mode and blob in HEAD, one in conflict, or another. */
const STATUS_LINE = /^(?:1 \S+ \S+ (\d+) \d+ \d+ (\w+) \w+|u \S+ \S+ \d+ (\d+) \d+ \d+ \w+ (\w+) \w+|[?!]) (.*)$/s

/** Its files would all seem to be deleted. */
export function isHalfMade({ gitDir, head }: Worktree): boolean {
  return lineOf(join(gitDir, 'locked')) === 'initializing' || (head !== undefined && !entryAt(join(gitDir, 'index')))
}

export function readUncommitted(worktree: Worktree): Changes {
  const { top, gitDir, folder, head = '' } = worktree
  if (isHalfMade(worktree)) throw new TaskLintError('git', 'git has not finished making it')
  const root = join(top, folder)
  return whileUnchanged(new CacheFile(gitDir, 'uncommitted', folder), head, root, () => compareWithHead(worktree, root))
}

function compareWithHead({ top, folder, head }: Worktree, root: string): Watched<Changes> {
  const options = [
    '--porcelain=v2',
    '-z',
    '--branch',
    '--no-ahead-behind',
    '--no-renames',
    '--untracked-files=all',
    '--ignored',
  ]
  const pathspecs = CARD_FOLDERS.map((name) => `:(glob)${globIn(folder, `${name}/*.md`)}`)
  const lines = gitText(top, ['status', ...options, '--', ...pathspecs]).split('\0')
  const listed = lines.flatMap((line) => {
    const [, mode, id, ourMode, ourId, fromTop = ''] = STATUS_LINE.exec(line) ?? []
    const path = fromTop.slice(joinPath(folder, '').length)
    return isCardPath(path) ? { path, id: (mode ?? ourMode)?.startsWith('100') ? (id ?? ourId) : undefined } : []
  })
  const link = listed.length > 0 && CARD_FOLDERS.find((name) => entryAt(join(root, name))?.isSymbolicLink())
  if (link) throw new TaskLintError('refused', `${join(root, link)} is a symbolic link`)
  if (listed.length > 0 && !COLLECTIONS.some((name) => isFolder(join(root, name))))
    throw new TaskLintError('not-found', `the board is gone from ${root}`)

  const blobs = readBlobs(
    top,
    listed.flatMap(({ id }) => id ?? []),
  )
  const before = listed.flatMap(({ path, id = '' }): CardFile[] =>
    [blobs.get(id) ?? []].flat().map((one) => [path, one]),
  )
  // A card may have moved since git looked. Its other files are those that git has named, so only a lost one is sought.
  const read = (path: string): CardFile[] => [readDocument(join(root, path)) ?? []].flat().map((one) => [path, one])
  const after = unique(listed.map(({ path }) => path)).flatMap(read)
  const found = new Set(after.map(([path]) => stemAt(path)))
  after.push(
    ...unique(before.map(([path]) => stemAt(path))).flatMap((stem) =>
      found.has(stem) ? [] : cardPathsOf(stem).flatMap(read),
    ),
  )

  const journal = new JournalVersions(root)
  const written = (stem: string): CardFile[] =>
    [bestEffort(() => journal.of(stem, Infinity)) ?? []]
      .flat()
      .flatMap((one): CardFile[] =>
        before.every(([path, document]) => stemAt(path) !== stem || one.follows(document))
          ? [[one.path, one.document]]
          : [],
      )
  // An edit in place leaves its folder's times alone, so each active card is watched. The archive's are replaced.
  const active = COLLECTIONS.flatMap((one) => namesIn(join(root, one)).map((name) => `${one}/${name}`))
  const watched = unique([...CARD_FOLDERS, ...active.filter(isCardPath), ...after.map(([path]) => path)])
  // After a commit in between, this is not what differs from `head`. It must not be kept; the caller reads again.
  const isCurrent = lines.includes(`# branch.oid ${head ?? '(initial)'}`)
  return { value: changesOf(before, after, written), watched: isCurrent ? watched : undefined }
}
