import { collectionMeantBy } from '../src/board/names.js'
import { COLLECTION_OF } from '../src/card/format.js'
import { cardIn, cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { moveCardFix } from '../src/moves/relocation.js'

export default defineRule({
  code: 'org-misspelled-collection',
  category: 'live',
  scope: 'in-misspelled-folder',
  uniformOptions: true,
  summary: 'A card is in a folder whose name is a misspelling of `one-shots` or `ongoing`.',
  docs: `That is a name that differs in letter case, in separators, by one letter, or by two swapped letters. Other folders are
yours, and are not read. The card gets no other issue there; for a done or cancelled card this one is migration.

The option moves the card, with its work directory, to the collection of its \`type\`.`,

  check({ board, card }, report) {
    const { folder } = card.place
    const collection = card.type ? COLLECTION_OF[card.type] : (collectionMeantBy(folder) ?? 'one-shots')
    report({
      category: card.status === 'done' || card.status === 'cancelled' ? 'migration' : 'live',
      description: `Card in ${folder}/; expected ${collection}/. It is not on the board.`,
      options: () => [moveCardFix(board, card, collection, 'move', (path) => `Move it to ${path}`)],
    })
  },

  examples: (): Example[] => [
    ...['one-shot', 'oneshots', 'One_Shots', 'one-shost'].map((folder) => ({
      name: `In ${folder}/`,
      files: { [`${folder}/${LOGIN}.md`]: cardWith(), [`${folder}/${LOGIN}/plan.md`]: '# Plan\n' },
      issues: [`org-misspelled-collection:${folder}/${LOGIN}.md live needs_review`],
      fixed: {
        [`${folder}/${LOGIN}.md`]: null,
        [`${folder}/${LOGIN}/plan.md`]: null,
        [LOGIN_CARD]: cardWith(),
        [`one-shots/${LOGIN}/plan.md`]: '# Plan\n',
      },
    })),
    {
      name: 'A finished card',
      files: { [`on-going/${LOGIN}.md`]: cardIn('done') },
      issues: [`org-misspelled-collection:on-going/${LOGIN}.md migration needs_review`],
      fixed: { [`on-going/${LOGIN}.md`]: null, [LOGIN_CARD]: cardIn('done') },
    },
    {
      name: 'Other folders, and a doc in a misspelled one',
      files: {
        [`outgoing/${LOGIN}.md`]: cardWith(),
        [`one-shots-2025/${LOGIN}.md`]: cardWith(),
        [`_one-shots/${LOGIN}.md`]: cardWith(),
        'one-shot/plan.md': fenced('title: Plan', 'status: open'),
      },
      issues: [],
    },
  ],
})
