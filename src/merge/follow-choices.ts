// A conflict on a card's status or type leaves its folder open too.

import { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { archiveOf, CARD_FOLDERS, isCardPath, stemAt } from '../board/places.js'
import { COLLECTION_OF, oneOf, STATUSES, TERMINAL_STATUSES } from '../card/format.js'
import { DEFAULT_CONFIG } from '../config/config.js'
import { Relocation } from '../moves/relocation.js'
import { pathsOf } from '../snapshot/edits.js'
import { kindOf, walk } from '../snapshot/snapshot.js'
import { unique } from '../text/collect.js'
import { isWithin, join } from '../text/paths.js'
import type { MergedBoard } from './board.js'
import type { Settled } from './working-tree.js'

/** Moves each card whose conflict is resolved to where its fields now say, with its work files. */
export function followChoices(settled: Settled, merged: MergedBoard, isTracked: (path: string) => boolean): Settled {
  const { draft, conflicts } = settled
  const open = new Set([...conflicts.keys()].map(stemAt))
  const stems = [...merged.files].flatMap(([path, { conflict }]) => (conflict && isCardPath(path) ? stemAt(path) : []))
  let resolved = [...settled.resolved]
  for (const stem of stems.filter((one) => !open.has(one))) {
    const board = new Board(draft, DEFAULT_CONFIG, '')
    const [card, another] = board.cardsWith(stem)
    const folder = card && !another && folderByFields(card)
    if (!folder) continue
    const relocation = new Relocation(board)
    if (folder !== card.place.folder) relocation.moveCard(card, folder)
    else
      for (const workDir of CARD_FOLDERS.map((one) => join(one, stem)))
        if (workDir !== card.workDir && kindOf(draft, workDir) === 'folder')
          relocation.mergeFolder(workDir, card.workDir)
    const first = draft.steps.length
    for (const step of draft.apply(relocation.edits()).steps.slice(first)) {
      const [from = '', to = from] = pathsOf(step)
      if (step.kind === 'write' && isTracked(from)) resolved.push(from)
      if (step.kind !== 'move') continue
      // The merge may have left a work file alone, which now moves all the same.
      const inside = Array.from(walk(draft, to), ([path]) => from + path.slice(to.length))
      resolved = [...resolved, ...[from, ...inside].filter(isTracked)].flatMap((path) =>
        isWithin(path, from) ? [path, to + path.slice(from.length)] : path,
      )
    }
  }
  return { ...settled, resolved: unique(resolved) }
}

function folderByFields({ state, type, frontmatter }: Card): string | undefined {
  const status = oneOf(STATUSES, frontmatter.intendedValue('status'))
  if (state !== 'ok' || !type || !status) return undefined
  return oneOf(TERMINAL_STATUSES, status) ? archiveOf(COLLECTION_OF[type]) : COLLECTION_OF[type]
}
