import { fieldsOfKind } from '../src/card/known-fields.js'
import { priorityMeantBy } from '../src/card/priority.js'
import { cardIn, cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { setValue } from '../src/fixers/card-fix.js'
import { quoted } from '../src/text/words.js'

const KEYS = fieldsOfKind('priority')

export default defineRule({
  code: 'schema-misspelled-value',
  category: 'migration',
  uniformOptions: true,
  summary: 'A `priority` is one slip away from a known one, so the card is ordered as `medium`.',
  docs: `Only active cards are checked, and a word of your own, such as \`now\` or \`someday\`, is no issue. The option sets the
known word. If you do mean the word, add this code to the card's \`lint_ignore\`.`,

  check({ card }, report) {
    for (const key of card.active ? KEYS : []) {
      const text = card.frontmatter.intendedValue(key) ?? ''
      const meant = priorityMeantBy(text)
      if (meant === undefined) continue
      report({
        subject: key,
        at: card.frontmatter.field(key)?.inlineSpan,
        description: `Unknown ${key} ${quoted(text)}, expected ${quoted(meant)}; it is ordered as medium.`,
        options: () => [setValue(card, key, meant)],
      })
    }
  },

  examples: (): Example[] => [
    ...Object.entries({ hihg: 'high', Critcal: 'critical', lwo: 'low' }).map(([typo, meant]) => ({
      name: `priority: ${typo}`,
      files: { [LOGIN_CARD]: cardWith(`priority: ${typo}`) },
      issues: [`schema-misspelled-value:${LOGIN_CARD}#priority migration needs_review`],
      fixed: { [LOGIN_CARD]: cardWith(`priority: ${meant}`) },
    })),
    ...['High', 'P5', 'now', 'slow', 'high+', 'urgente', 'someday'].map((word) => ({
      name: `priority: ${word}`,
      files: { [LOGIN_CARD]: cardWith(`priority: ${word}`) },
      issues: [],
    })),
    { name: 'A finished card', files: { [`archive/${LOGIN_CARD}`]: cardIn('done', 'priority: hihg') }, issues: [] },
  ],
})
