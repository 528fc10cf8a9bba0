// A file that someone wrote by hand in a collection, as the card that it may be meant to be.

import type { Board } from '../board/board.js'
import { isCanonicalStem, slugify, splitName, stemOf } from '../board/names.js'
import { fieldLines } from '../card/edit.js'
import { type Collection, TYPE_OF } from '../card/format.js'
import { type Edit, spliceEdits } from '../snapshot/edits.js'
import { bomLength, lineBreakOf } from '../text/lines.js'
import { outlineOf } from '../text/markdown-blocks.js'
import { nameOf } from '../text/paths.js'
import { insert } from '../text/splice.js'

/** Its text stays as the body. The title is its opening heading, or else its name. */
export function asNewCard(board: Board, collection: Collection, path: string): { stem: string; edits: Edit[] } {
  const text = board.snapshot.read(path)?.text ?? ''
  const own = stemOf(nameOf(path))
  const { date = board.today, time = '0000', rest } = splitName(own)
  const first = outlineOf(text, bomLength(text)).find(({ kind }) => kind !== 'blank')
  const heading = first?.kind === 'heading' ? first.content.replace(/^#+/, '').trim() : ''
  const title = heading || rest.replace(/[-_]+/g, ' ').trim() || own
  const fields = { kind: 'task', type: TYPE_OF[collection], title, status: 'drafting', created: date, updated: date }
  const lines = ['---', ...Object.entries(fields).flatMap(([name, value]) => fieldLines(name, value)), '---', '', '']
  return {
    stem: isCanonicalStem(own) ? own : `${date}-${time}-${slugify(rest) || slugify(title) || 'task'}`,
    edits: spliceEdits(path, insert(bomLength(text), lines.join(lineBreakOf(text)))),
  }
}
