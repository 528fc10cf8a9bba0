import { linksOf, targetsOf } from '../src/board/links.js'
import { cardIn, cardWith, DOMAIN, DOMAIN_CARD, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import { editCard } from '../src/fixers/card-fix.js'
import { relink } from '../src/moves/relink.js'
import { groupBy } from '../src/text/collect.js'

export default defineRule({
  code: 'link-cancelled-dependency',
  category: 'migration',
  uniformOptions: true,
  summary: 'An active card depends on a cancelled one.',
  docs: 'The cancelled card may be archived or not. The option removes the entry.',

  check({ board, card }, report) {
    const isCancelled = (stem: string): boolean => board.cardsWith(stem).every((other) => other.status === 'cancelled')
    if (!card.active || !targetsOf(board, card, 'depends_on').some(isCancelled)) return
    for (const [stem, links] of groupBy(linksOf(board, card, 'depends_on'), (link) => link.target)) {
      if (stem === undefined || !isCancelled(stem)) continue
      report({
        subject: stem,
        at: links[0].entry.span ?? links[0].field.inlineSpan,
        description: `The dependency ${stem} is cancelled; this card waits for work that will not be done.`,
        options: () => [editCard(card, 'remove', 'Remove it from depends_on', () => relink(card, links, () => null))],
      })
    }
  },

  examples: () => [
    {
      name: 'One of two dependencies was cancelled',
      files: {
        [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`),
        [`archive/${LOGIN_CARD}`]: cardIn('cancelled'),
        [`archive/${DOMAIN_CARD}`]: cardIn('done'),
      },
      issues: [`link-cancelled-dependency:${KEYS_CARD}#${LOGIN} migration needs_review`],
      fixed: { [KEYS_CARD]: cardWith('depends_on:', `- ${DOMAIN}`) },
    },
  ],
})
