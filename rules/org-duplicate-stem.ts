import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { cardIn, cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { canonicalStem } from '../src/fixers/naming.js'
import { moveCardFix, Relocation } from '../src/fixers/relocation.js'
import { nameOf } from '../src/text/paths.js'

export default defineRule({
  code: 'org-duplicate-stem',
  category: 'migration',
  summary: 'Two cards share a stem.',
  docs: `They lie in the two collections, or one in a collection and one in the archive, where the runtime would overwrite it.
The runtime can cause this itself, so it is not a live issue. A pair gets one issue.

The options rename either card, or move either to \`.trash/\`. Links to the stem stay with the card that keeps it.`,

  check({ board, card }, report) {
    const duplicates = board.cardsWith(card.stem)
    if (duplicates.length === 1) return
    for (const duplicate of duplicates.slice(duplicates.indexOf(card) + 1)) {
      const effect = duplicate.place.archived
        ? 'archiving this card would overwrite that one'
        : 'a link to it could mean either'
      report({
        subject: duplicates.length > 2 ? duplicate.path : undefined,
        description: `${duplicate.path} has the same stem, so ${effect}.`,
        options: () => [
          rename(board, card, 'rename'),
          rename(board, duplicate, 'rename-other'),
          trash(board, card, duplicate, 'trash'),
          trash(board, duplicate, card, 'trash-other'),
        ],
      })
    }
  },

  examples: (): Example[] => [
    {
      name: 'A finished card whose stem is in the archive already',
      files: { [LOGIN_CARD]: cardIn('done'), [`archive/${LOGIN_CARD}`]: cardIn('cancelled') },
      issues: [`org-duplicate-stem:${LOGIN_CARD} migration needs_review`],
      fixed: { [LOGIN_CARD]: null, [`one-shots/${LOGIN}-2.md`]: cardIn('done') },
    },
    {
      name: 'One in each collection',
      files: {
        [LOGIN_CARD]: cardWith(),
        [`ongoing/${LOGIN}.md`]: fenced('kind: task', 'type: ongoing', 'status: paused'),
      },
      issues: [`org-duplicate-stem:${LOGIN_CARD} migration needs_review`],
      fixed: { [LOGIN_CARD]: null, [`one-shots/${LOGIN}-2.md`]: cardWith() },
    },
  ],
})

function rename(board: Board, card: Card, key: string): Fix {
  return moveCardFix(
    board,
    card,
    card.place.folder,
    key,
    (path) => `Rename ${card.path} to ${nameOf(path)}`,
    canonicalStem(board, card),
  )
}

function trash(board: Board, card: Card, replacement: Card, key: string): Fix {
  const relocation = new Relocation(board)
  relocation.trashCard(card, replacement)
  return relocation.asFix(key, `Move ${card.path} to .trash/`)
}
