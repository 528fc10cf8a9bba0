// What the commits that this branch lacks have done to cards, and which of those changes still stand.

import { groupBy, unique } from '../text/collect.js'
import { type ClaimState, isSameState } from './claim-state.js'

/** How one card's state differs from an earlier one. A side is missing where the card is. */
export interface StateChange {
  readonly before?: ClaimState | undefined
  readonly after?: ClaimState | undefined
}

export interface Commit {
  readonly id: string
  /** In milliseconds. A rebase or a cherry-pick keeps the first. */
  readonly authored: number
  readonly committed: number
  /** With the changes from each, by stem. A root commit has one parent, whose id is empty. */
  readonly parents: readonly { readonly id: string; readonly changes: ReadonlyMap<string, StateChange> }[]
}

/** A state, and the commit that gave it to a card. */
export interface Version {
  readonly stem: string
  readonly state: ClaimState
  readonly commit: Omit<Commit, 'parents'>
}

export interface UnmergedVersion extends Version {
  /** No commit of this branch has had the card. */
  readonly isNew: boolean
  /** The other branches' last commits that have it. */
  readonly tips: readonly string[]
}

export type IsAncestor = (ancestor: string, commit: string) => boolean
type Versions = Map<string, Version & { readonly isNew: boolean }>

/**
 * `commits` are those of `tips` that this branch lacks, parents first. A version that a later commit has replaced is
 * left out, also where another tip has inherited it and still has it.
 */
export function unmergedVersions(
  commits: readonly Commit[],
  tips: readonly string[],
  isAncestor: IsAncestor,
): UnmergedVersion[] {
  const readers = groupBy([...tips, ...commits.flatMap(({ parents }) => parents.map(({ id }) => id))], (id) => id)
  const versionsAt = new Map<string, Versions>()
  const replaced = new Set<Version>()

  for (const { parents, ...commit } of commits) {
    const sides = parents.map((parent) => ({ ...parent, versions: versionsAt.get(parent.id) }))
    const [first] = sides
    // Along a line of commits one map is passed on, or a long branch would take quadratic time.
    const versions: Versions =
      first?.versions && readers.get(first.id)?.length === 1 ? first.versions : new Map(first?.versions)
    for (const stem of unique(sides.flatMap(({ changes }) => [...changes.keys()]))) {
      const earlier = sides.map((side) => side.versions?.get(stem))
      const state = sides.find(({ changes }) => changes.has(stem))?.changes.get(stem)?.after
      const isNew = sides.every(({ changes }, index) => earlier[index]?.isNew ?? !changes.get(stem)?.before)
      // A merge that keeps one side's state keeps its version, which is none if that side has it from this branch.
      const kept = sides.findIndex(({ changes }) => !changes.has(stem))
      const version = state && (kept < 0 ? { stem, state, commit, isNew } : earlier[kept])
      if (version) versions.set(stem, version)
      else versions.delete(stem)
      for (const one of earlier) if (one && state && !isSameState(one.state, state)) replaced.add(one)
    }
    versionsAt.set(commit.id, versions)
  }

  const atTips = tips.flatMap((tip) => Array.from(versionsAt.get(tip)?.values() ?? [], (version) => ({ tip, version })))
  const standing = [...groupBy(atTips, ({ version }) => version)]
    .filter(([version]) => !replaced.has(version))
    .map(([version, found]) => ({ ...version, tips: found.map(({ tip }) => tip) }))
  return withoutCopied(standing, [...replaced], isAncestor)
}

/** Every state that these commits gave a card. */
export function versionsIn(commits: readonly Commit[]): Version[] {
  return commits.flatMap(({ parents, ...commit }) =>
    [...(parents[0]?.changes ?? [])].flatMap(([stem, { after }]) => (after ? { stem, state: after, commit } : [])),
  )
}

/**
 * The versions of which `others` hold no copy. A squash, a rebase and a cherry-pick leave no link to the original, so a
 * copy is the same state in a later commit.
 */
export function withoutCopied<One extends Version>(
  versions: readonly One[],
  others: readonly Version[],
  isAncestor: IsAncestor,
): One[] {
  const byStem = groupBy(others, ({ stem }) => stem)
  const isCopy = (other: Version, { state, commit }: Version): boolean =>
    isSameState(other.state, state) &&
    other.commit.committed >= commit.authored &&
    // Git keeps whole seconds, and one agent can claim a card, give it back and claim it again within one.
    (other.commit.committed > commit.committed || !isAncestor(other.commit.id, commit.id))
  return versions.filter((version) => !byStem.get(version.stem)?.some((other) => isCopy(other, version)))
}
