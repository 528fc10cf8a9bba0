import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { cardsNamedLike } from '../src/board/lookup.js'
import { cardIn, cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, ExampleChanges } from '../src/engine/rule.js'
import { canonicalStem } from '../src/fixers/naming.js'
import { moveCardFix, Relocation } from '../src/moves/relocation.js'
import { folderOf, nameOf } from '../src/text/paths.js'

export default defineRule({
  code: 'org-duplicate-stem',
  category: 'migration',
  summary: 'Two cards share a stem.',
  docs: `They are in the two collections, or one is in a collection and one in the archive, where the Ouroboros runtime would
overwrite it. The runtime can cause this itself, so it is not a live issue. Names that differ only in Unicode composition
count as one stem. A pair gets one issue.

The options rename either card, or move either to \`.trash/\`. Links to the stem stay with the card that keeps it, unless
that is archived: then the links of current cards follow the renamed one.`,

  check({ board, card }, report) {
    const duplicates = cardsNamedLike(board, card.stem)
    if (duplicates.length === 1) return
    for (const duplicate of duplicates.slice(duplicates.indexOf(card) + 1)) {
      const effect = duplicate.place.archived
        ? 'this card cannot be archived under its name'
        : 'a link to it could mean either'
      const form = duplicate.stem === card.stem ? '' : ' in another Unicode composition'
      report({
        subject: duplicates.length > 2 ? duplicate.path : undefined,
        description: `Duplicate stem, also used by ${duplicate.path}${form}; ${effect}.`,
        options: () => [
          rename(board, card, 'rename'),
          rename(board, duplicate, 'rename-other'),
          trash(board, card, duplicate, 'trash'),
          trash(board, duplicate, card, 'trash-other'),
        ],
      })
    }
  },

  examples(): Example[] {
    const archived = `archive/${LOGIN_CARD}`
    const ongoing = fenced('kind: task', 'type: ongoing', 'status: paused')
    const [composed, decomposed] = [`one-shots/${LOGIN}-caf\u00E9.md`, `ongoing/${LOGIN}-cafe\u0301.md`]
    const move = (from: string, to: string, text: string): ExampleChanges => ({ [from]: null, [to]: text })
    const pair = (
      name: string,
      stem: string,
      [path, text]: [string, string],
      [other, otherText]: [string, string],
    ): Example => ({
      name,
      files: { [path]: text, [other]: otherText },
      issues: [`org-duplicate-stem:${path} migration needs_review`],
      fixed: move(path, `one-shots/${stem}.md`, text),
      others: {
        'rename-other': move(other, `${folderOf(other)}/${stem}.md`, otherText),
        trash: move(path, `.trash/${path}`, text),
        'trash-other': move(other, `.trash/${other}`, otherText),
      },
    })
    const silenced = (text: string): string =>
      text.replace('status:', 'lint_ignore:\n- filename-not-canonical\nstatus:')
    return [
      pair(
        'A finished card whose stem is in the archive already',
        `${LOGIN}-2`,
        [LOGIN_CARD, cardIn('done')],
        [archived, cardIn('cancelled')],
      ),
      pair('One in each collection', `${LOGIN}-2`, [LOGIN_CARD, cardWith()], [`ongoing/${LOGIN}.md`, ongoing]),
      pair(
        'Two compositions of one accent',
        `${LOGIN}-cafe`,
        [composed, silenced(cardWith())],
        [decomposed, silenced(ongoing)],
      ),
    ]
  },
})

/** Two names that differ only in composition look the same. */
function labelOf({ path }: Card): string {
  return path === path.normalize() ? path : `${path} (with decomposed accents)`
}

function rename(board: Board, card: Card, key: string): Fix {
  return moveCardFix(
    board,
    card,
    card.place.folder,
    key,
    (path) => `Rename ${labelOf(card)} to ${nameOf(path)}`,
    canonicalStem(board, card),
  )
}

function trash(board: Board, card: Card, replacement: Card, key: string): Fix {
  const relocation = new Relocation(board)
  relocation.trashCard(card, replacement)
  return relocation.asFix(key, `Move ${labelOf(card)} to .trash/`)
}
