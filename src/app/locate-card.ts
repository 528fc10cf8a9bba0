// remark gives a plugin one file. A rule needs that file's card, and the whole board.

import { dirname, resolve } from 'node:path'
import type { VFile } from 'vfile'
import { archivedCardsToCheck } from '../board/archived.js'
import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { collectionMeantBy } from '../board/names.js'
import { archiveOf } from '../board/places.js'
import { Document } from '../card/document.js'
import { COLLECTIONS } from '../card/format.js'
import type { CardContext } from '../engine/rule.js'
import { today } from '../io/clock.js'
import { diskSnapshot } from '../io/disk.js'
import { withSparseCards } from '../io/git/sparse.js'
import { DiskHistory } from '../io/history.js'
import { pathInside } from '../io/paths.js'
import { findRoot } from '../io/root.js'
import { configOf } from '../linter.js'
import { kindOf, withFiles } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { folderOf, isWithin } from '../text/paths.js'

/** The boards of each run, by root. remark-cli attaches plugins again for each file, and only its file set spans a run. */
const boardsByRun = new WeakMap<object, Map<string, Board>>()

function cardsByPath(board: Board): Map<string, Card> {
  return new Map(
    [...board.rootCards, ...board.cards, ...archivedCardsToCheck(board, [])].map((card) => [card.path, card]),
  )
}

function mayHaveCards(folder: string): boolean {
  return (
    folder === '' ||
    [...COLLECTIONS, ...COLLECTIONS.map(archiveOf)].some((place) => isWithin(folder, place)) ||
    collectionMeantBy(folder) !== undefined
  )
}

/** Nothing for a file that is not a card. The file's own text counts, as an editor may not have saved it. */
export function locateCard(file: VFile, run: object): CardContext | undefined {
  const [original] = file.history
  const absolute = original && resolve(file.cwd, original)
  const root = absolute && findRoot(dirname(absolute))
  const path = root && pathInside(root, absolute)
  if (!path || !mayHaveCards(folderOf(path))) return undefined

  const boards = cached(boardsByRun, run, () => new Map<string, Board>())
  let board = cached(boards, root, () => {
    const snapshot = withSparseCards(diskSnapshot(root), root)
    return new Board(snapshot, configOf(snapshot), today(), new DiskHistory(root))
  })
  if (kindOf(board.snapshot, path) === 'other') return undefined

  const document = Document.fromBytes(Buffer.from(file.value))
  // By text, not bytes: remark has decoded the file already, and only the disk still shows another encoding.
  if (document.text !== board.snapshot.read(path)?.text) {
    board = new Board(withFiles(board.snapshot, new Map([[path, document]])), board.config, board.today, board.history)
  }
  const card = board.once(cardsByPath).get(path)
  return card && { board, card }
}
