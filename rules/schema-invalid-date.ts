import { splitName } from '../src/board/names.js'
import { readDate } from '../src/card/date-readings.lazy.js'
import { isIsoDate } from '../src/card/dates.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { keepingWords, setValue } from '../src/fixers/card-fix.js'
import { dateIn } from '../src/fixers/naming.js'
import { unique } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

export default defineRule({
  code: 'schema-invalid-date',
  category: 'migration',
  summary: '`created` or `updated` is not an ISO date or timestamp.',
  docs: `The fix is safe when the date has one meaning, such as \`2026/03/30\`, \`30.03.2026\` or \`March 30, 2026\`; a time of
day is kept. Otherwise the options are each reading, and the date in the card's name. Text that the new date does not
account for is kept in the body.`,

  check({ board, card }, report) {
    for (const key of ['created', 'updated'] as const) {
      const boardValue = card.frontmatter.boardValue(key)
      const field = typeof boardValue === 'string' && isIsoDate(boardValue) ? undefined : card.frontmatter.field(key)
      if (!field?.visible || field.isEmpty) continue
      const problem = {
        subject: key,
        at: field.inlineSpan,
        description: `Invalid ${key} date ${quoted(field.written.trim())}, expected YYYY-MM-DD; it may be read as another day.`,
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
          const { dates, usesAllWords } = readDate(field.texts.join(' '), named[0] ?? board.today)
          const set = (value: string): Fix =>
            keepingWords(
              setValue(card, key, value),
              card,
              key,
              usesAllWords && dates.includes(value) ? [] : field.texts,
            )
          const [best = board.today, ...others] = unique([...dates, ...named])
          return [set(best), ...others.map(set)]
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
    guessed('March 30, 2026 8:00 CST', '2026-03-30T08:00:00-06:00'),
    guessed('03/04/2026', '2026-03-04', '2026-04-03'),
    dated('30/03/26', '2026-03-30', 'needs_review'),
    {
      ...guessed('March 12, 2026, by Sam', '2026-03-12'),
      fixed: created('2026-03-12', 'March 12, 2026, by Sam'),
    },
    { ...dated('2026-02-30', '2026-03-30', 'needs_review'), fixed: created('2026-03-30', '2026-02-30') },
    {
      name: 'A timestamp, and no value',
      files: { [LOGIN_CARD]: cardWith('created: 2026-03-30T08:00Z', 'updated:') },
      issues: [],
    },
  ],
})

function created(value: string, former?: string): Record<string, string> {
  return { [LOGIN_CARD]: cardWith(`created: ${value}`) + (former ? `\nFormer created: ${former}\n` : '') }
}

/** The last option is the date in the card's name. */
function guessed(before: string, best: string, ...readings: string[]): Example {
  const others = Object.fromEntries(readings.map((date) => [`set-${date}`, created(date)]))
  return {
    ...dated(before, best, 'needs_review'),
    others: { ...others, 'set-2026-03-30': created('2026-03-30', before) },
  }
}

function dated(before: string, after: string, confidence: string): Example {
  return {
    name: `created: ${before}`,
    files: created(before),
    issues: [`schema-invalid-date:${LOGIN_CARD}#created migration ${confidence}`],
    fixed: created(after),
  }
}
