import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { splitName } from '../src/board/names.js'
import { isIsoDate } from '../src/card/dates.js'
import { fieldsOfKind, isListField, KNOWN_FIELDS, NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS } from '../src/card/known-fields.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import { setValue } from '../src/fixers/card-fix.js'
import { dateIn, likelyTitles } from '../src/fixers/naming.js'
import { unique } from '../src/text/collect.js'

/** Without these, the card has an issue of another rule. */
const REQUIRED = fieldsOfKind('choice')
const KEYS = NEW_CARD_KEYS.filter((key) => !REQUIRED.includes(key))
const ONE_SHOT_KEYS = [...KEYS, ...NEW_ONE_SHOT_KEYS]

/** For the fields that a new card does not leave empty. */
const GUESSES: Record<string, (board: Board, card: Card) => (string | undefined)[]> = {
  category: () => [KNOWN_FIELDS.get('category')?.initial],
  title: (_, card) => likelyTitles(card),
  requester: () => ['agent'],
  created: (_, card) => [dateOfName(card)],
  updated: (board, card) => [dateIn(board, card, 'created'), dateOfName(card), board.today],
}

export default defineRule({
  code: 'schema-missing-field',
  category: 'migration',
  summary: 'A field that a new card has is missing.',
  docs: `The board needs only \`type\` and \`status\`; this is for teams that want every card alike.

Adding a field whose default is null or an empty list is safe. For the others the options are likely values.`,

  check({ board, card }, report) {
    const problem = (key: string): { subject: string; description: string } => ({
      subject: key,
      description: `Missing ${key}; a new card has this field.`,
    })
    const missing = (card.type === 'one-shot' ? ONE_SHOT_KEYS : KEYS).filter((key) => !card.frontmatter.field(key))
    for (const [key, guess] of Object.entries(GUESSES)) {
      if (!missing.includes(key)) continue
      report({
        ...problem(key),
        options() {
          const [best = board.today, ...others] = unique(guess(board, card).flatMap((value) => value || []))
          return [setValue(card, key, best), ...others.map((value) => setValue(card, key, value))]
        },
      })
    }
    for (const key of missing.filter((name) => !GUESSES[name]))
      report({ ...problem(key), fix: setValue(card, key, isListField(key) ? [] : null, `Add an empty ${key}`) })
  },

  examples() {
    const present = [
      ...[
        'category: auth',
        'requester: sam',
        'created: 2026-03-30',
        'updated: 2026-03-30',
        'validator: null',
        'cadence: null',
      ],
      ...['scheduledAt: null', 'lastRun: null', 'artifacts: []', 'parent_task: null'],
    ]
    return [
      {
        name: 'No title and no depends_on',
        files: { [LOGIN_CARD]: `${cardWith(...present)}\n# Fix the login\n` },
        issues: [
          `schema-missing-field:${LOGIN_CARD}#title migration needs_review`,
          `schema-missing-field:${LOGIN_CARD}#depends_on migration safe`,
        ],
        fixed: { [LOGIN_CARD]: `${cardWith(...present, 'title: Fix the login', 'depends_on: []')}\n# Fix the login\n` },
        others: {
          'title set-fix-login': { [LOGIN_CARD]: `${cardWith(...present, 'title: fix login')}\n# Fix the login\n` },
        },
      },
    ]
  },
})

function dateOfName(card: Card): string | undefined {
  const { date } = splitName(card.stem)
  return date && isIsoDate(date) ? date : undefined
}
