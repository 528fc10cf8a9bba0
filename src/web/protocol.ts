// What the server and the page say to each other, beside the operations' own JSON. Both come from one build.

import type { BoardSummary } from '../app/page/board-state.js'
import type { CardRow } from '../app/page/rows.js'

/** The last segment of each view's path. */
export const VIEWS = ['board', 'needs-you', 'graph', 'health', 'activity', 'report'] as const
export type View = (typeof VIEWS)[number]

/** The stream says this often that the server is there. A suspended one keeps its connections open. */
export const HEARTBEAT_MS = 2000

/** One event of the stream. The first on a connection places every card. */
export interface BoardPatch {
  readonly summary: BoardSummary
  /** The stems of the cards that are gone. */
  readonly removed: string[]
  /** The cards that are new, changed or moved, each with its index, in ascending order. */
  readonly placed: [index: number, row: CardRow][]
}

export interface Failure {
  readonly code: string
  readonly message: string
}

export type BoardEvent = BoardPatch | { readonly error: Failure }

export function patchBetween(before: readonly CardRow[], after: readonly CardRow[]): Omit<BoardPatch, 'summary'> {
  const earlier = new Map(before.map((row, index) => [row.stem, index]))
  const placed: BoardPatch['placed'] = []
  let lastKept = -1
  for (const [index, row] of after.entries()) {
    const was = earlier.get(row.stem) ?? -1
    earlier.delete(row.stem)
    if (was > lastKept && isEqual(before[was], row)) lastKept = was
    else placed.push([index, row])
  }
  return { removed: [...earlier.keys()], placed }
}

/** For plain data. Comparing JSON would take a tenth of each reading. */
function isEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b
  const keys = Object.keys(a) as (keyof object)[]
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]))
}

export function applyPatch(before: readonly CardRow[], { removed, placed }: Omit<BoardPatch, 'summary'>): CardRow[] {
  const dropped = new Set([...removed, ...placed.map(([, row]) => row.stem)])
  const kept = before.filter((row) => !dropped.has(row.stem))
  const at = new Map(placed)
  let next = 0
  return Array.from({ length: kept.length + placed.length }, (_, index) => at.get(index) ?? (kept[next++] as CardRow))
}
