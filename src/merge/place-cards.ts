// Where each card of a merge ends up.

import { archiveOf, stemAt } from '../board/places.js'
import type { Side } from '../card/conflicts.js'
import { ARCHIVE, type Collection, oneOf, TERMINAL_STATUSES } from '../card/format.js'
import { groupBy } from '../text/collect.js'
import { firstFree, folderOf, foldName, isWithin, join, nameOf, selfAndAncestors } from '../text/paths.js'
import type { Renamed } from './contract.js'
import { type File, type Files, isCard, isSameFile } from './files.js'
import { unnumbered } from './identity.js'
import { type CardPaths, matchCards } from './match-cards.js'
import { changedValue, mapThree, opposite, type Three } from './three-way.js'

/** Of cards that both sides have added, a version that both have had. The others are different cards. */
export type SharedVersions = (stems: readonly string[]) => ReadonlyMap<string, File>

export interface PlacementOptions {
  /** The side whose card keeps a stem that two cards got. */
  readonly keeper: Side
  readonly sharedVersions: SharedVersions
}

export interface PlacedCard extends CardPaths {
  readonly path: string
  /** Stands in for its version in the base, which has none. */
  readonly shared?: File | undefined
}

export function placeCards(
  versions: Three<Files>,
  { keeper, sharedVersions }: PlacementOptions,
): { cards: PlacedCard[]; renamed: Renamed[] } {
  const { old, added } = matchCards(versions)
  const yielder = opposite(keeper)
  const rivals = groupBy(added[keeper], stemAt)
  const numbered = groupBy(added[keeper], (path) => unnumbered(stemAt(path)))
  const isCopy = (kept: string, path: string): boolean =>
    isSameFile(versions[keeper].get(kept), versions[yielder].get(path))
  const isContested = (path: string): boolean =>
    rivals.get(stemAt(path))?.every((rival) => !isCopy(rival, path)) ?? false
  const shared = sharedVersions([...added[yielder]].filter(isContested).map(stemAt))
  const freeStem = stemFinder(versions)

  const cards: PlacedCard[] = old.map((paths) => ({ ...paths, path: placeOf(paths) }))
  const renamed: Renamed[] = []
  const unmatched = new Set(added[keeper])
  const add = (kept: string | undefined, yielded: string | undefined, path?: string, version?: File): void => {
    const [ours, theirs] = keeper === 'ours' ? [kept, yielded] : [yielded, kept]
    const base = version && formerPath(version, kept ?? '')
    cards.push({ base, ours, theirs, shared: version, path: path ?? placeOf({ base: base ?? kept, ours, theirs }) })
    unmatched.delete(kept ?? '')
  }
  for (const path of added[yielder]) {
    const stem = stemAt(path)
    const [rival] = rivals.get(stem) ?? []
    // An earlier squash may have brought it in, with a number.
    const earlier = rival && numbered.get(stem)?.find((one) => unmatched.has(one) && isCopy(one, path))
    if (!rival) add(undefined, path, path)
    else if (!isContested(path) || shared.has(stem) || !isCard(path, versions[yielder].get(path)))
      add(rival, path, undefined, shared.get(stem))
    else if (earlier) add(earlier, path, earlier)
    else {
      const to = freeStem(stem)
      add(undefined, path, join(folderOf(path), `${to}.md`))
      renamed.push({ side: yielder, from: stem, to })
    }
  }
  for (const path of [...unmatched]) add(path, undefined, path)
  return { cards, renamed }
}

/** A side may have changed its stem, its collection, or whether it is archived. */
function placeOf({ base = '', ours = base, theirs = base }: CardPaths): string {
  const part = <Part>(of: (path: string) => Part): Part => changedValue(mapThree({ base, ours, theirs }, of))
  return pathOf(
    part(collectionOf),
    part((path) => isWithin(path, ARCHIVE)),
    part(nameOf),
  )
}

/** Where a version of the card at `path` would have been. */
function formerPath(version: File, path: string): string {
  const status = version.read().frontmatter?.intendedValue('status')
  return pathOf(collectionOf(path), oneOf(TERMINAL_STATUSES, status) !== undefined, nameOf(path))
}

function collectionOf(path: string): Collection {
  return nameOf(folderOf(path)) as Collection
}

function pathOf(collection: Collection, isArchived: boolean, name: string): string {
  return join(isArchived ? archiveOf(collection) : collection, name)
}

/** Gives numbered stems that no file or folder has in any version. */
function stemFinder(versions: Three<Files>): (stem: string) => string {
  let taken: Set<string> | undefined
  return (stem) => {
    const paths = (): string[] => Object.values(versions).flatMap((files) => [...files.keys()])
    taken ??= new Set(paths().flatMap((path) => Array.from(selfAndAncestors(path), (one) => foldName(stemAt(one)))))
    const { name } = firstFree(stem, '.md', (one) => !taken?.has(foldName(one)))
    taken.add(foldName(name))
    return name
  }
}
