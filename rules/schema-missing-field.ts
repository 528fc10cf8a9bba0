import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { splitName } from '../src/board/names.js'
import { isIsoDate } from '../src/card/dates.js'
import { KNOWN_FIELDS } from '../src/card/known-fields.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import { setValue } from '../src/fixers/card-fix.js'
import { dateIn, likelyTitles } from '../src/fixers/naming.js'
import { unique } from '../src/text/collect.js'

const GUESSES: Record<string, (board: Board, card: Card) => (string | undefined)[]> = {
  category: () => [KNOWN_FIELDS.get('category')?.initial],
  title: (_, card) => likelyTitles(card),
  created: (_, card) => [dateOfName(card)],
  updated: (board, card) => [dateIn(board, card, 'created'), dateOfName(card), board.today],
}

export default defineRule({
  code: 'schema-missing-field',
  category: 'migration',
  summary: 'A field that a new card has is missing.',
  docs: `The board needs only \`type\` and \`status\`; this is for teams that want every card alike. The options are
likely values.`,

  check({ board, card }, report) {
    const problem = (key: string): { subject: string; description: string } => ({
      subject: key,
      description: `Missing ${key}; a new card has this field.`,
    })
    for (const [key, guess] of Object.entries(GUESSES)) {
      if (card.frontmatter.field(key)) continue
      report({
        ...problem(key),
        options() {
          const [best = board.today, ...others] = unique(guess(board, card).flatMap((value) => value || []))
          return [setValue(card, key, best), ...others.map((value) => setValue(card, key, value))]
        },
      })
    }
  },

  examples() {
    const present = ['category: auth', 'created: 2026-03-30', 'updated: 2026-03-30']
    return [
      {
        name: 'No title',
        files: { [LOGIN_CARD]: `${cardWith(...present)}\n# Fix the login\n` },
        issues: [`schema-missing-field:${LOGIN_CARD}#title migration needs_review`],
        fixed: { [LOGIN_CARD]: `${cardWith(...present, 'title: Fix the login')}\n# Fix the login\n` },
        others: {
          'set-fix-login': { [LOGIN_CARD]: `${cardWith(...present, 'title: fix login')}\n# Fix the login\n` },
        },
      },
    ]
  },
})

function dateOfName(card: Card): string | undefined {
  const { date } = splitName(card.stem)
  return date && isIsoDate(date) ? date : undefined
}
