// git moves only the tracked files of a work directory.

import { cardPathsOf, isCardPath, stemAt } from '../board/places.js'
import type { Draft } from '../snapshot/draft.js'
import { kindOf, walk } from '../snapshot/snapshot.js'
import { join } from '../text/paths.js'
import type { Files } from './files.js'

/** Moves the other files after each card that has left its place in `before`. One whose name is taken there stays. */
export function takeLeftovers(draft: Draft, before: Files, isTracked: (path: string) => boolean): Draft {
  const move = (from: string, to: string): void => {
    const inside = kindOf(draft, from) === 'folder' ? [...walk(draft, from, (name) => name !== '.git')] : []
    if (!kindOf(draft, to) && !isTracked(from) && !inside.some(([path]) => isTracked(path)))
      draft.apply([{ kind: 'move', from, to }])
    else if (inside.length > 0 && (kindOf(draft, to) ?? 'folder') === 'folder')
      for (const name of [...draft.list(from).keys()]) move(join(from, name), join(to, name))
  }
  const workDirOf = (path: string): string => path.slice(0, -'.md'.length)
  for (const path of before.keys()) {
    if (!isCardPath(path) || kindOf(draft, path) || kindOf(draft, workDirOf(path)) !== 'folder') continue
    const [now, another] = cardPathsOf(stemAt(path)).filter((one) => kindOf(draft, one))
    if (now && !another) move(workDirOf(path), workDirOf(now))
  }
  return draft
}
