// All that the page keeps of a board.

import { lstatSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Board } from '../../board/board.js'
import type { Card } from '../../board/card.js'
import { archiveOf, CARD_FOLDERS } from '../../board/places.js'
import { ARCHIVE, COLLECTIONS } from '../../card/format.js'
import type { Health, IssueJson } from '../../contract.js'
import { healthOf, isLive } from '../../engine/issue.js'
import { pathInside, realPath } from '../../io/paths.js'
import { kindOf } from '../../snapshot/snapshot.js'
import { malformedCards } from '../../tasks/state.js'
import { byCodeUnit } from '../../text/words.js'
import { taskViewOf } from '../task-view.js'
import { lintBoard, onDisk } from '../workspace.js'
import { defineRead } from './define-read.js'
import { boardRows, type CardRow } from './rows.js'

export const WATCHED_FOLDERS = [...CARD_FOLDERS, ARCHIVE].sort()

const MOST_FINISHED = 20
const MOST_ARCHIVED_READ = 200
const MOST_ISSUES = 10

export interface BoardSummary {
  readonly name: string
  readonly branch: string | null
  /** This checkout's last commit. */
  readonly tip: string | undefined
  readonly health: Health
  /** The paths of the cards that the board leaves out. */
  readonly malformed: readonly string[]
  /** The cards that cannot be read in another place, with its name. */
  readonly damaged: readonly { readonly stem: string; readonly place: string }[]
  readonly firstLiveIssues: readonly Pick<IssueJson, 'id' | 'code' | 'target' | 'line' | 'description'>[]
  readonly warnings: readonly string[]
}

export interface BoardState {
  readonly rows: readonly CardRow[]
  readonly summary: BoardSummary
  /** The real paths of the open cards' work directories. */
  readonly workDirs: readonly string[]
}

export const boardState = defineRead('state', {}, (_, context): BoardState => {
  const workspace = onDisk(context.workspace())
  const { root } = workspace
  const { board, issues } = lintBoard(workspace)
  const view = taskViewOf(context, board)
  return {
    rows: boardRows(view, issues, recentlyFinished(root, view.board)),
    summary: {
      name: basename(basename(root) === 'tasks' ? dirname(root) : root),
      branch: view.parallel.here.branch,
      tip: view.parallel.here.tip,
      health: healthOf(issues),
      malformed: malformedCards(board).map((card) => card.path),
      damaged: view.parallel.sources.flatMap(({ place, damaged }) =>
        damaged.map((stem) => ({ stem, place: place.name })),
      ),
      firstLiveIssues: issues
        .filter(isLive)
        .slice(0, MOST_ISSUES)
        .map(({ id, code, target, line, description }) => ({ id, code, target, line, description })),
      warnings: context.warnings(),
    },
    workDirs: board.cards.flatMap(({ workDir }) =>
      kindOf(board.snapshot, workDir) === 'folder' ? join(root, workDir) : [],
    ),
  }
})

/** The linter reads through such a link. The page must not, and a board with the folder left out would be a false one. */
export function linkOutOf(root: string): string | undefined {
  return WATCHED_FOLDERS.find((folder) => pathInside(root, realPath(join(root, folder))) === undefined)
}

/** A stem says when a card was made, not when it was finished, so the archive's files are picked by their times. */
function recentlyFinished(root: string, board: Board): Card[] {
  const timeOf = (path: string): number => lstatSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? Infinity
  const files = COLLECTIONS.map(archiveOf).flatMap((folder) =>
    [...board.snapshot.list(folder).keys()]
      .filter((name) => name.endsWith('.md'))
      .map((name) => ({ stem: name.slice(0, -3), time: timeOf(`${folder}/${name}`) })),
  )
  const latest = files.sort((a, b) => b.time - a.time).slice(0, MOST_ARCHIVED_READ)
  const dayOf = (card: Card): string => card.frontmatter.intendedValue('updated')?.slice(0, 10) ?? ''
  return [
    ...board.cards.filter((card) => card.onBoard),
    ...latest.flatMap(({ stem }) => board.cardsWith(stem).slice(0, 1)),
  ]
    .filter(({ status }) => status === 'done' || status === 'cancelled')
    .sort((a, b) => byCodeUnit(dayOf(b), dayOf(a)))
    .slice(0, MOST_FINISHED)
}
