import { COLLECTION_OF, TYPE_OF } from '../src/card/format.js'
import { cardIn, DOMAIN, DOMAIN_CARD, fenced } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import { setValue } from '../src/fixers/card-fix.js'
import { moveCardFix } from '../src/moves/relocation.js'

export default defineRule({
  code: 'org-wrong-collection',
  category: 'migration',
  uniformOptions: true,
  summary: "A card's `type` and its collection disagree.",
  docs: 'The options move the card with its work directory (1), or change its `type` (2).',

  check({ board, card }, report) {
    const { type } = card
    const { collection } = card.place
    if (!type || !collection || COLLECTION_OF[type] === collection) return
    report({
      at: card.frontmatter.field('type')?.inlineSpan,
      description: `A card of type ${type} is in ${collection}/, expected in ${COLLECTION_OF[type]}/.`,
      options: () => [
        moveCardFix(board, card, COLLECTION_OF[type], 'move', (path) => `Move it to ${path}`),
        setValue(card, 'type', TYPE_OF[collection]),
      ],
    })
  },

  examples() {
    const card = fenced('kind: task', 'type: ongoing', 'status: paused')
    return [
      {
        name: 'An ongoing card among the one-shots',
        files: { [DOMAIN_CARD]: card, [`one-shots/${DOMAIN}/notes.md`]: `[Card](../../${DOMAIN_CARD})\n` },
        issues: [`org-wrong-collection:${DOMAIN_CARD} migration needs_review`],
        fixed: {
          [DOMAIN_CARD]: null,
          [`one-shots/${DOMAIN}/notes.md`]: null,
          [`ongoing/${DOMAIN}.md`]: card,
          [`ongoing/${DOMAIN}/notes.md`]: `[Card](../${DOMAIN}.md)\n`,
        },
        others: { 'set-one-shot': { [DOMAIN_CARD]: cardIn('paused') } },
      },
    ]
  },
})
