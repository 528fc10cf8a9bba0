import { splitName } from '../src/board/names.js'
import { readDate } from '../src/card/date-readings.lazy.js'
import { isIsoDate } from '../src/card/dates.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { setValue } from '../src/fixers/card-fix.js'
import { dateIn } from '../src/fixers/naming.js'
import { unique } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

export default defineRule({
  code: 'schema-invalid-date',
  category: 'migration',
  summary: '`created` or `updated` is not an ISO date or timestamp.',
  docs: `The fix is safe when the date has one meaning, such as \`2026/03/30\`, \`30.03.2026\` or \`March 30, 2026\`; a time of
day is kept. Otherwise the options are each reading, and the date in the card's name.`,

  check({ board, card }, report) {
    for (const key of ['created', 'updated'] as const) {
      const boardValue = card.frontmatter.boardValue(key)
      const field = typeof boardValue === 'string' && isIsoDate(boardValue) ? undefined : card.frontmatter.field(key)
      if (!field?.visible || field.isEmpty) continue
      const problem = {
        subject: key,
        at: field.inlineSpan,
        description: `${key} is ${quoted(field.written.trim())} and not YYYY-MM-DD, so the agent may take it for another day.`,
      }
      const date = dateIn(board, card, key)
      if (date) {
        report({ ...problem, fix: setValue(card, key, date) })
        continue
      }
      report({
        ...problem,
        options() {
          const named = [splitName(card.stem).date ?? []].flat().filter(isIsoDate)
          const readings = readDate(field.texts.join(' '), named[0] ?? board.today).dates
          const [best = board.today, ...others] = unique([...readings, ...named])
          return [setValue(card, key, best), ...others.map((other) => setValue(card, key, other))]
        },
      })
    }
  },

  examples: () => [
    ...[
      '30.03.2026',
      '2026/3/30',
      'Monday, March 30th, 2026',
      '30. März 2026',
      '2026年3月30日',
      '20260330',
      '“2026-03-30”',
    ].map((written) => dated(written, '2026-03-30', 'safe')),
    dated('3/30/2026 8:05 PM', '2026-03-30T20:05:00', 'safe'),
    dated('Mon, 30 Mar 2026 08:00:00 +0200', '2026-03-30T08:00:00+02:00', 'safe'),
    dated('2026-03-30-0800', '2026-03-30T08:00:00', 'safe'),
    dated('March 30, 2026 8:00 CST', '2026-03-30T08:00:00-06:00', 'needs_review'),
    dated('03/04/2026', '2026-03-04', 'needs_review'),
    dated('30/03/26', '2026-03-30', 'needs_review'),
    dated('around March 12, 2026', '2026-03-12', 'needs_review'),
    dated('2026-02-30', '2026-03-30', 'needs_review'),
    {
      name: 'A timestamp, and no value',
      files: { [LOGIN_CARD]: cardWith('created: 2026-03-30T08:00Z', 'updated:') },
      issues: [],
    },
  ],
})

function dated(before: string, after: string, confidence: string): Example {
  return {
    name: `created: ${before}`,
    files: { [LOGIN_CARD]: cardWith(`created: ${before}`) },
    issues: [`schema-invalid-date:${LOGIN_CARD}#created migration ${confidence}`],
    fixed: { [LOGIN_CARD]: cardWith(`created: ${after}`) },
  }
}
