// Where each card of a merge ends up.

import { archiveOf, stemAt } from '../board/places.js'
import type { Side } from '../card/conflicts.js'
import type { Document } from '../card/document.js'
import { ARCHIVE, type Collection, oneOf, TERMINAL_STATUSES } from '../card/format.js'
import { isUniqueId } from '../record/record.js'
import { type Group, groupBy } from '../text/collect.js'
import { firstFree, folderOf, foldName, isWithin, join, nameOf, selfAndAncestors } from '../text/paths.js'
import type { MergeOptions } from './card.js'
import type { Renamed } from './contract.js'
import { type File, type Files, isCard, isRegular, isSameFile } from './files.js'
import { hasFirstStem, isSameCard, recordIn, unnumbered } from './identity.js'
import { type CardPaths, matchCards } from './match-cards.js'
import { WriteOrder } from './order.js'
import { changedValue, mapThree, opposite, SIDES, type Three, VERSIONS } from './three-way.js'

/** Of cards with no id that both sides have added, a version that both have had. The others are different cards. */
export type SharedVersions = (stems: readonly string[]) => ReadonlyMap<string, File>

export interface PlacementOptions extends MergeOptions {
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
  { keeper, sharedVersions, isPick = false }: PlacementOptions,
): { cards: PlacedCard[]; renamed: Renamed[] } {
  const { old, added } = matchCards(versions)
  const yielder = opposite(keeper)
  const read = (side: Side, path: string): Document => (versions[side].get(path) as File).read()
  const isCopy = (kept: string, path: string): boolean =>
    isSameFile(versions[keeper].get(kept), versions[yielder].get(path))
  const isSame = (kept: string, path: string): boolean | undefined =>
    isCopy(kept, path) ||
    !isCard(path, versions[yielder].get(path)) ||
    isSameCard(read(keeper, kept), read(yielder, path))
  const kept = groupBy([...old.flatMap((paths) => paths[keeper] ?? []), ...added[keeper]], stemAt)
  const rivalOf = (path: string): string | undefined => kept.get(stemAt(path))?.find((one) => added[keeper].has(one))
  const isUnsure = (path: string, rival = rivalOf(path)): boolean =>
    rival !== undefined && isSame(rival, path) === undefined
  const shared = sharedVersions([...added[yielder]].filter((path) => isUnsure(path)).map(stemAt))
  const renamedTo = renamedFinder(versions, added, keeper)
  const freeStem = stemFinder(versions)
  const place = (paths: CardPaths): string => placeOf(versions, paths, isPick)

  const cards: PlacedCard[] = old.map((paths) => ({ ...paths, path: place(paths) }))
  const renamed: Renamed[] = []
  const unmatched = new Set(added[keeper])
  const sides = (own: string | undefined, other: string | undefined): Omit<CardPaths, 'base'> =>
    keeper === 'ours' ? { ours: own, theirs: other } : { ours: other, theirs: own }
  const addBoth = (own: string, other: string, version?: File): void => {
    const base = version && formerPath(version, own)
    // Of two stems it keeps the later one, unless that is another card's here.
    const isRenamed = !kept.has(stemAt(other)) && hasFirstStem(read(keeper, own), stemAt(own))
    const folder = folderOf(place({ base: base ?? own, ...sides(own, other) }))
    cards.push({ base, ...sides(own, other), shared: version, path: join(folder, nameOf(isRenamed ? other : own)) })
    unmatched.delete(own)
  }
  const others = [...added[yielder]].filter((path) => {
    const rival = rivalOf(path)
    const same = rival && (isSame(rival, path) ?? shared.has(stemAt(path))) ? rival : renamedTo(path)
    if (!same || !unmatched.has(same)) return true
    addBoth(same, path, shared.get(stemAt(path)))
    return false
  })
  const places = new Map(cards.map((card) => [card[keeper], card.path]))
  for (const path of others) {
    const [stem, rival] = [stemAt(path), rivalOf(path)]
    const isTaken = rival !== undefined && stemAt(places.get(rival) ?? rival) === stem && !isSame(rival, path)
    const to = isTaken ? freeStem(stem) : stem
    cards.push({ base: undefined, ...sides(undefined, path), path: join(folderOf(path), `${to}.md`) })
    if (isTaken) renamed.push({ side: yielder, from: stem, to })
  }
  for (const path of unmatched) cards.push({ base: undefined, ...sides(path, undefined), path })
  return withOwnStems(cards, renamed, keeper, freeStem)
}

/** Each side may have given one number to another card, in merges of its own. The keeper's stems hold. */
function withOwnStems(
  cards: readonly PlacedCard[],
  renamed: readonly Renamed[],
  keeper: Side,
  freeStem: (stem: string) => string,
): { cards: PlacedCard[]; renamed: Renamed[] } {
  const isDeleted = (card: PlacedCard): boolean => card.base !== undefined && SIDES.some((side) => !card[side])
  const byStem = groupBy(
    cards.filter((card) => !isDeleted(card)),
    ({ path }) => stemAt(path),
  )
  const paths = new Map<PlacedCard, string>()
  const numbered = [...renamed]
  for (const [stem, rivals] of [...byStem]) {
    const hasIt = (side: Side, card: PlacedCard): boolean => stemAt(card[side] ?? '') === stem
    // Duplicates that a side had already are an issue of their own.
    if (SIDES.some((side) => rivals.every((card) => hasIt(side, card)))) continue
    const holder = rivals.find((card) => hasIt(keeper, card)) ?? rivals[0]
    for (const card of rivals.filter((one) => one !== holder && !hasIt(keeper, one))) {
      const own = card[keeper] && stemAt(card[keeper])
      const to = own && !byStem.has(own) ? own : freeStem(stem)
      byStem.set(to, [card])
      paths.set(card, join(folderOf(card.path), `${to}.md`))
      numbered.push({ side: opposite(keeper), from: stem, to })
    }
  }
  return { cards: cards.map((card) => ({ ...card, path: paths.get(card) ?? card.path })), renamed: numbered }
}

/** For a card that the other side has added, the keeper's under another stem, as after a squash that gave it a number. */
function renamedFinder(
  versions: Three<Files>,
  added: Record<Side, ReadonlySet<string>>,
  keeper: Side,
): (path: string) => string | undefined {
  const keyOf = (side: Side, path: string): string | undefined => {
    const file = versions[side].get(path)
    if (!file || !isCard(path, file)) return undefined
    const record = recordIn(file.read())
    // Copies of one file that start other cards have its id, and other titles.
    if (isUniqueId(record?.id))
      return `${record.id} ${record.valueOf('title') === record.recordedValue('title') || path}`
    return `${side === keeper ? unnumbered(stemAt(path)) : stemAt(path)} ${file.read().text}`
  }
  let byKey: Map<string | undefined, Group<string>> | undefined
  return (path) => {
    const key = added[keeper].size > 0 ? keyOf(opposite(keeper), path) : undefined
    if (key === undefined) return undefined
    byKey ??= groupBy(added[keeper], (one) => keyOf(keeper, one))
    return byKey.get(key)?.[0]
  }
}

/** A side may have changed its stem, its collection, or whether it is archived. The last two follow their fields. */
function placeOf(versions: Three<Files>, paths: CardPaths, isPick: boolean): string {
  const { base = '', ours = base, theirs = base } = paths
  // Its record may be ahead in a cherry-pick, but a side that has left the file alone changes neither it nor its place.
  if (theirs === base && isSameFile(versions.base.get(base), versions.theirs.get(theirs))) return ours
  const part = <Part>(of: (path: string) => Part, field?: string): Part => {
    const values = mapThree({ base, ours, theirs }, of)
    const lead = field && values.ours !== values.theirs ? orderOf(versions, paths, isPick)?.leadOf(field) : undefined
    return lead === 'ours' || lead === 'theirs' ? values[lead] : changedValue(values)
  }
  return pathOf(
    part(collectionOf, 'type'),
    part((path) => isWithin(path, ARCHIVE), 'status'),
    part(nameOf),
  )
}

function orderOf(versions: Three<Files>, paths: CardPaths, isPick: boolean): WriteOrder | undefined {
  const { base, ours, theirs } = mapThree(VERSIONS, (version) => {
    const file = versions[version].get(paths[version] ?? '')
    return file && isRegular(file) ? file.read().frontmatter : undefined
  })
  return ours && theirs && new WriteOrder({ base, ours, theirs }, isPick)
}

/** Where a version of the card at `path` would have been. */
export function formerPath(version: File, path: string): string {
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
