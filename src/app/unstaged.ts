// What a commit has left out of a change to a board. `git commit -a` takes a moved card's deletion, and not its new file.

import { isMarkdown, stemOf } from '../board/names.js'
import type { Document } from '../card/document.js'
import { ARCHIVE, COLLECTIONS, TRASH } from '../card/format.js'
import type { Unstaged } from '../contract.js'
import type { Linter } from '../engine/check-board.js'
import type { Issue } from '../engine/issue.js'
import { normalizedText, titleAndDate } from '../engine/renames.js'
import { diskSnapshot } from '../io/disk.js'
import type { Change } from '../io/git/change.js'
import type { Repository } from '../io/git/repository.js'
import { bestEffort } from '../io/write/entries.js'
import { checkDepartures } from '../linter.js'
import { kindOf, type Snapshot, snapshotOf, walk } from '../snapshot/snapshot.js'
import { groupBy, unique } from '../text/collect.js'
import { folderOf, isWithin, nameOf, selfAndAncestors } from '../text/paths.js'
import { byCodeUnit } from '../text/words.js'

const PLACE = new RegExp(`^(?:${ARCHIVE}/)?(?:${COLLECTIONS.join('|')})/`)

/** Nothing unless staging more keeps a moved file in git or clears a blocking issue. A whole commit costs no git call. */
export function findUnstaged(
  lint: Linter,
  repository: Repository,
  change: Change,
  blocking: readonly Issue[],
): Unstaged | undefined {
  const { root, head, bases } = change
  const deleted = deletedBy(change)
  if (deleted.length === 0 && blocking.length === 0) return undefined
  const differing = repository.unstagedIn(repository.pathOf(root))
  if (differing.length === 0) return undefined

  const disk = diskSnapshot(root)
  const untracked = differing.filter((path) => !kindOf(head, path) && kindOf(disk, path) && !isWithin(path, TRASH))
  const [base] = bases
  const moved = base ? findMoves(deleted, base.snapshot, untracked, disk) : []

  const snapshots = bases.map(({ snapshot }) => snapshot)
  const clearedBy = (paths: readonly string[]): Issue[] => {
    if (blocking.length === 0 || paths.length === 0) return []
    const staged = withStaged(head, disk, paths)
    const { report } = checkDepartures(lint(staged), snapshots)
    const left = new Set(report.issues.map(({ id }) => id))
    return blocking.filter(({ id }) => !left.has(id))
  }
  // A working tree may have a fault of its own, even one that stops a lint.
  const cleared = bestEffort(() => clearedBy(differing)) ?? []
  const seeds = [
    ...moved.map(({ to }) => to),
    ...cleared.flatMap(({ target, links = [] }) => [target, ...links.flat()]),
  ]
  const related = relatedTo(seeds, differing, head, disk)
  const paths = clearedBy(related).length < cleared.length ? differing : related
  return paths.length > 0 ? { paths: shortened(paths, differing), moved } : undefined
}

/** The files that every parent has and the commit lacks, but for those that it adds in another collection or archive. */
function deletedBy({ head, bases }: Change): string[] {
  const changed = bases[0]?.changed ?? []
  const staged = new Set(changed.filter((path) => kindOf(head, path)).map(withoutPlace))
  return changed.filter(
    (path) => !staged.has(withoutPlace(path)) && bases.every(({ snapshot }) => kindOf(snapshot, path)),
  )
}

/** A card is known by its stem or content, and a work file by its card and its path in the work directory. */
function findMoves(
  deleted: readonly string[],
  base: Snapshot,
  untracked: readonly string[],
  disk: Snapshot,
): Unstaged['moved'] {
  // `git rm --cached` leaves a file where it was, and is meant.
  const gone = deleted.filter((path) => !kindOf(disk, path))
  const added = untracked.filter((path) => !kindOf(base, path))
  if (gone.length === 0 || added.length === 0) return []
  const traitsIn = (snapshot: Snapshot, path: string): string[] =>
    isMarkdown(path) && !withoutPlace(path).includes('/') ? traitsOf(path, snapshot.read(path)) : []
  const byTrait = new Map(added.flatMap((path) => traitsIn(disk, path).map((trait) => [trait, path] as const)))
  const cards = gone.flatMap((from) => {
    const [to] = traitsIn(base, from).flatMap((trait) => byTrait.get(trait) ?? [])
    return to === undefined ? [] : { from, to }
  })

  const newStems = new Map(cards.map(({ from, to }) => [ownerOf(from), ownerOf(to)]))
  const workFiles = new Map(added.filter(isWorkFile).map((path) => [withoutPlace(path), path]))
  const files = gone.filter(isWorkFile).flatMap((from) => {
    const stem = ownerOf(from)
    const to = workFiles.get((newStems.get(stem) ?? stem) + withoutPlace(from).slice(stem.length))
    return to === undefined ? [] : { from, to }
  })
  return [...cards, ...files]
}

/** Surest first. Not the weaker signs of `findRenames`, which would take any card of the same minute for a deleted one. */
function traitsOf(path: string, document: Document | undefined): string[] {
  if (!document?.frontmatter?.meansCard) return []
  const title = titleAndDate(document.frontmatter)
  return [`stem ${ownerOf(path)}`, `text ${normalizedText(document.text)}`, ...(title ? [`title ${title}`] : [])]
}

/** Those of `differing` that are these files, the other half of their move, or an untracked card that they name. */
function relatedTo(seeds: readonly string[], differing: readonly string[], head: Snapshot, disk: Snapshot): string[] {
  const byName = groupBy(
    differing.filter((path) => !isWithin(path, TRASH)),
    withoutPlace,
  )
  const newCards = differing.filter(
    (path) => isMarkdown(path) && !withoutPlace(path).includes('/') && !kindOf(head, path),
  )
  const found = new Set(seeds)
  for (const path of found) {
    for (const other of byName.get(withoutPlace(path)) ?? []) found.add(other)
    const text = isMarkdown(path) && kindOf(disk, path) === 'file' ? disk.read(path)?.text : undefined
    for (const card of newCards) if (text?.includes(ownerOf(card))) found.add(card)
  }
  return differing.filter((path) => found.has(path))
}

/** The index after a `git add` of these paths. */
function withStaged(head: Snapshot, disk: Snapshot, paths: readonly string[]): Snapshot {
  const added = new Set(paths)
  const onDisk = paths.map((path) => [path, kindOf(disk, path)] as const)
  const entries = [...[...walk(head, '')].filter(([path]) => !added.has(path)), ...onDisk]
  return snapshotOf(
    entries.flatMap(([path, kind]) => (kind && kind !== 'folder' ? [[path, kind] as const] : [])),
    (path) => (added.has(path) ? disk : head).read(path),
  )
}

/** A folder stands for several files where it holds nothing else to stage. */
function shortened(paths: readonly string[], differing: readonly string[]): string[] {
  const wanted = new Set(paths)
  const mixed = new Set(differing.flatMap((path) => (wanted.has(path) ? [] : [...selfAndAncestors(path)])))
  const outermost = (path: string): string =>
    [...selfAndAncestors(path)].findLast((folder) => folder !== '' && !mixed.has(folder)) ?? path
  const groups = Array.from(groupBy(paths, outermost).values(), (group) => {
    let common = group[0]
    while (!group.every((path) => isWithin(path, common))) common = folderOf(common)
    return common
  })
  return unique(groups).sort(byCodeUnit)
}

function withoutPlace(path: string): string {
  return path.replace(PLACE, '')
}

function isWorkFile(path: string): boolean {
  return PLACE.test(path) && withoutPlace(path).includes('/')
}

/** The stem of a card, or of the card in whose work directory a file is. */
function ownerOf(path: string): string {
  return isWorkFile(path) ? (withoutPlace(path).split('/')[0] as string) : stemOf(nameOf(path))
}
