// A card's work files: this checkout's, and those in the worktree that holds it.

import type { Card } from '../../board/card.js'
import { cardPathsOf } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { diskSnapshot } from '../../io/disk.js'
import { listedKindOf, type Snapshot, walk } from '../../snapshot/snapshot.js'
import type { TaskView } from '../../tasks/state.js'
import { elsewhereOf, ownCardOf } from '../../view/one-board.js'
import { linkOutOf } from './board-state.js'

/** By their paths from the work directory. Only what a folder lists is read, so neither `..` nor a link leads anywhere. */
export function workFilesOf(view: TaskView, card: Card): Map<string, () => Document | undefined> {
  const root = elsewhereOf(view, card)?.place.root
  const theirs = root && !linkOutOf(root) ? diskSnapshot(root) : undefined
  const folders = cardPathsOf(card.stem).map((path) => path.replace(/\.md$/, ''))
  return new Map([
    ...filesIn(view.own.snapshot, (ownCardOf(view, card) ?? card).workDir),
    ...(theirs ? folders.flatMap((folder) => filesIn(theirs, folder)) : []),
  ])
}

function filesIn(snapshot: Snapshot, folder: string): [string, () => Document | undefined][] {
  if (listedKindOf(snapshot, folder) !== 'folder') return []
  return [...walk(snapshot, folder)]
    .filter(([, kind]) => kind === 'file')
    .map(([path]) => [path.slice(folder.length + 1), () => snapshot.read(path)])
}
