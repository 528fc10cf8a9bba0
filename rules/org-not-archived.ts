import { cardsNamedLike } from '../src/board/lookup.js'
import { archiveOf } from '../src/board/places.js'
import { cardIn, cardWith, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { moveCardFix } from '../src/moves/relocation.js'

export default defineRule({
  code: 'org-not-archived',
  category: 'migration',
  uniformOptions: true,
  summary: 'A done or cancelled card is still in a collection.',
  docs: `If an archived card has its stem, \`org-duplicate-stem\` comes first. The option archives it with its work directory.`,

  check({ board, card }, report) {
    const { collection } = card.place
    if (card.active || !collection || cardsNamedLike(board, card.stem).some((duplicate) => duplicate.place.archived))
      return
    report({
      at: card.frontmatter.field('status')?.inlineSpan,
      description: `The card is ${card.status} but not archived; the board still counts it.`,
      options: () => [moveCardFix(board, card, archiveOf(collection), 'archive', (path) => `Archive it as ${path}`)],
    })
  },

  examples: (): Example[] => [
    {
      name: 'A finished card, with links from it and to it',
      files: {
        [LOGIN_CARD]: `${cardIn('done')}\nNext: [keys](${KEYS}.md).\n`,
        [KEYS_CARD]: `${cardWith()}\nAfter [login](./${LOGIN}.md).\n`,
      },
      issues: [`org-not-archived:${LOGIN_CARD} migration needs_review`],
      fixed: {
        [LOGIN_CARD]: null,
        [`archive/${LOGIN_CARD}`]: `${cardIn('done')}\nNext: [keys](../../${KEYS_CARD}).\n`,
        [KEYS_CARD]: `${cardWith()}\nAfter [login](../archive/${LOGIN_CARD}).\n`,
      },
    },
    {
      name: 'Links of every form in its work directory',
      files: {
        'a b.png': '',
        'b.txt': '',
        [LOGIN_CARD]: cardIn('cancelled'),
        [`one-shots/${LOGIN}/plan.md`]: `![a](<../../a b.png> "A") [card](../${LOGIN}.md) \`[code](../x.md)\`\n\n[src]: ../../../src/\n\n[^1]: [b](../../b.txt)\n\n[Update]: shipped\n`,
      },
      issues: [`org-not-archived:${LOGIN_CARD} migration needs_review`],
      fixed: {
        [LOGIN_CARD]: null,
        [`one-shots/${LOGIN}/plan.md`]: null,
        [`archive/${LOGIN_CARD}`]: cardIn('cancelled'),
        [`archive/one-shots/${LOGIN}/plan.md`]: `![a](<../../../a b.png> "A") [card](../${LOGIN}.md) \`[code](../x.md)\`\n\n[src]: ../../../../src/\n\n[^1]: [b](../../../b.txt)\n\n[Update]: shipped\n`,
      },
    },
  ],
})
