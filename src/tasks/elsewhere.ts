// What the clone's other worktrees and unmerged branches have done to cards, and this checkout has not got yet.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import type { Status } from '../card/format.js'
import { groupBy } from '../text/collect.js'
import { type ClaimState, claimStateOf, isClaimed, isFinished, isSameState } from './claim-state.js'
import { DAY } from './moment.js'
import type { StateChange, UnmergedVersion } from './unmerged.js'

/** Another worktree, or a branch that has none. */
export interface Source {
  /** Null for a detached HEAD. */
  readonly branch: string | null
  /** The branch, or else the worktree's name. */
  readonly name: string
  /** The worktree's task root. */
  readonly root: string | null
  /** Its last commit; none before the first. */
  readonly tip: string | undefined
  /** By stem, how the files differ from that commit. */
  readonly uncommitted: ReadonlyMap<string, StateChange>
  card(stem: string): Card | undefined
  /** Whether the card or the branch has changed since a time, in milliseconds. */
  hasChanged(stem: string, since: number): boolean
}

/** What is true of one card somewhere else. */
export interface Elsewhere extends Pick<Source, 'branch' | 'name' | 'root'> {
  readonly stem: string
  /** Nobody holds the last two: a `stopped` card was paused or blocked there, and a `new` one exists only there. */
  readonly kind: 'claimed' | 'finished' | 'stopped' | 'new'
  readonly isOnlyThere: boolean
  /** Its assignee there, or else the branch. */
  readonly by: string
  readonly status: Status
  readonly takenOver: number
  /** A claim whose card and branch have not changed for a day. */
  readonly isQuiet: boolean
  /** As it is there. It is read when asked for. */
  card(): Card | undefined
}

export type ElsewhereByStem = ReadonlyMap<string, Elsewhere>

/** What a checkout knows of the work that goes on beside it. */
export interface Parallel {
  /** What is true elsewhere and not on this board, which is the checkout's own or a plan for it. */
  elsewhereOf(board: Board): ElsewhereByStem
  readonly hasWorktrees: boolean
  /** Its own. */
  readonly branch: string | null
  /** Why a worktree or the branches could not be read, so that claims may be missing. */
  readonly unread: readonly string[]
  /** For a card in this checkout, whether it and the branch have not changed for a day. */
  isQuiet(card: Card): boolean
}

/** For a board that is only in memory. */
export const ALONE: Parallel = {
  elsewhereOf: () => new Map(),
  hasWorktrees: false,
  branch: null,
  unread: [],
  isQuiet: () => false,
}

export const QUIET_AFTER = DAY

interface Candidate {
  readonly stem: string
  readonly state: ClaimState
  readonly isNew: boolean
  readonly source: Source
}

/** Of several sources that have one version, the first is named, unless the card's assignee names another. */
export function findElsewhere(
  board: Board,
  sources: readonly Source[],
  unmerged: readonly UnmergedVersion[],
  time: number,
): ElsewhereByStem {
  const found = new Map<string, Elsewhere>()
  for (const [stem, candidates] of groupBy(candidatesOf(sources, unmerged), ({ stem }) => stem)) {
    const [here] = board.cardsWith(stem)
    const ours = claimStateOf(here)
    // A pause or a block keeps a card from being started, and takes it from nobody who has it.
    const counts = (state: ClaimState): boolean =>
      hasHolder(state) || (state.status !== 'drafting' && ours !== undefined && !hasHolder(ours))
    const [first] = candidates
      .filter(({ state, isNew }) => (here ? counts(state) && !isSameState(state, ours) : isNew))
      .sort((a, b) => byPrecedence(a.state, b.state))
    const isTakenOverHere = first && ours && hasHolder(ours) && ours.takenOver > first.state.takenOver
    if (first && !isTakenOverHere) found.set(stem, describe(first, !here, time))
  }
  return found
}

function candidatesOf(sources: readonly Source[], unmerged: readonly UnmergedVersion[]): Candidate[] {
  const newStems = new Set(unmerged.flatMap(({ stem, isNew }) => (isNew ? stem : [])))
  const committed = unmerged.flatMap(({ stem, state, isNew, tips }) => {
    const atTips = sources.filter(({ tip }) => tip !== undefined && tips.includes(tip))
    // An uncommitted change replaces a version for all who have it. A deleted card says nothing of the others.
    if (atTips.some(({ uncommitted }) => uncommitted.get(stem)?.after)) return []
    const having = atTips.filter(({ uncommitted }) => !uncommitted.has(stem))
    const source = having.find(({ name }) => name === state.assignee) ?? having[0]
    return source ? { stem, state, isNew, source } : []
  })
  const uncommitted = sources.flatMap((source) =>
    [...source.uncommitted].flatMap(([stem, { before, after }]) =>
      after ? { stem, state: after, isNew: !before || newStems.has(stem), source } : [],
    ),
  )
  return [...uncommitted, ...committed]
}

function hasHolder(state: ClaimState): boolean {
  return isClaimed(state) || isFinished(state)
}

/** Where hand edits or `--force` leave a card with several holders: the last to take it over, then one who finished. */
function byPrecedence(a: ClaimState, b: ClaimState): number {
  return (
    Number(hasHolder(b)) - Number(hasHolder(a)) ||
    b.takenOver - a.takenOver ||
    Number(isFinished(b)) - Number(isFinished(a))
  )
}

function describe({ stem, state, source }: Candidate, isOnlyThere: boolean, time: number): Elsewhere {
  const { branch, name, root } = source
  const kind = isFinished(state) ? 'finished' : isClaimed(state) ? 'claimed' : isOnlyThere ? 'new' : 'stopped'
  return {
    stem,
    kind,
    isOnlyThere,
    by: state.assignee ?? name,
    branch,
    name,
    root,
    status: state.status,
    takenOver: state.takenOver,
    get isQuiet() {
      return kind === 'claimed' && !source.hasChanged(stem, time - QUIET_AFTER)
    },
    card: () => source.card(stem),
  }
}
