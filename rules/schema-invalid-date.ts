import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { splitName } from '../src/board/names.js'
import { readDate } from '../src/card/date-readings.lazy.js'
import { daysAfter, isIsoDate } from '../src/card/dates.js'
import { fieldsOfKind, fieldsThat } from '../src/card/known-fields.js'
import { scheduledAtFault } from '../src/card/schedule.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Reporter } from '../src/engine/rule.js'
import { keepingWords, setValue } from '../src/fixers/card-fix.js'
import { setOrClear, timesMeantBy } from '../src/fixers/guess-time.js'
import { dateIn } from '../src/fixers/naming.js'
import { unique } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

const DAY_KEYS = fieldsOfKind('day')
/** A time that decides the board has `schedule-invalid`. */
const TIME_KEYS = fieldsThat(({ kind, decidesBoard }) => kind === 'time' && !decidesBoard)

export default defineRule({
  code: 'schema-invalid-date',
  category: 'migration',
  summary: '`created` or `updated` is not an ISO date or timestamp, or a `deadline` is no date.',
  docs: `The fix is safe when the date has one meaning, such as \`2026/03/30\`, \`30.03.2026\` or \`March 30, 2026\`; a time of
day is kept. Otherwise the options are each reading, and the date in the card's name. Text that the new date does not
account for is kept in the body. A date more than a year ahead is reported too.

The \`deadline\` of an active card is a date with its year, in any form that \`scheduledAt\` takes. The options are its likely
meanings, and clearing it. A \`due\` is not checked.`,

  check({ board, card }, report) {
    for (const key of DAY_KEYS) checkDay(board, card, key, report)
    if (card.active) for (const key of TIME_KEYS) checkTime(board, card, key, report)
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
    { ...dated('2062-03-30', '2026-03-30', 'needs_review'), fixed: created('2026-03-30', '2062-03-30') },
    {
      name: 'A deadline in words',
      files: { [LOGIN_CARD]: cardWith('updated: 2026-03-30', 'deadline: friday') },
      issues: [`schema-invalid-date:${LOGIN_CARD}#deadline migration needs_review`],
      fixed: { [LOGIN_CARD]: cardWith('updated: 2026-03-30', 'deadline: 2026-04-03') },
      others: {
        clear: { [LOGIN_CARD]: `${cardWith('updated: 2026-03-30', 'deadline: null')}\nFormer deadline: friday\n` },
      },
    },
    { name: "A `due` of the user's own", files: { [LOGIN_CARD]: cardWith('due: after launch') }, issues: [] },
    {
      name: 'A timestamp, and no value',
      files: { [LOGIN_CARD]: cardWith('created: 2026-03-30T08:00Z', 'updated:') },
      issues: [],
    },
  ],
})

function checkDay(board: Board, card: Card, key: string, report: Reporter): void {
  const boardValue = card.frontmatter.boardValue(key)
  const isIso = typeof boardValue === 'string' && isIsoDate(boardValue)
  const isPossible = (date: string): boolean => date < board.once(nextYear)
  const field = isIso && isPossible(boardValue) ? undefined : card.frontmatter.field(key)
  if (!field?.visible || field.isEmpty) return
  const problem = {
    subject: key,
    at: field.inlineSpan,
    description: isIso
      ? `The ${key} date ${boardValue} is more than a year ahead, expected a day that has come.`
      : `Invalid ${key} date ${quoted(field.written.trim())}, expected YYYY-MM-DD; it may be read as another day.`,
  }
  const date = dateIn(board, card, key)
  if (date && isPossible(date)) {
    report({ ...problem, fix: setValue(card, key, date) })
    return
  }
  report({
    ...problem,
    options() {
      const named = [splitName(card.stem).date ?? []].flat().filter(isIsoDate)
      const { dates, usesAllWords } = readDate(field.texts.join(' '), named[0] ?? board.today)
      const set = (value: string): Fix =>
        keepingWords(setValue(card, key, value), card, key, usesAllWords && dates.includes(value) ? [] : field.texts)
      const confirmed = dates.filter((reading) => named.includes(reading.slice(0, 10)))
      const [best = board.today, ...others] = unique([...confirmed, ...dates, ...named]).filter(isPossible)
      return [set(best), ...others.map(set)]
    },
  })
}

function nextYear({ today }: Board): string {
  return daysAfter(today, 367)
}

function checkTime(board: Board, card: Card, key: string, report: Reporter): void {
  const text = card.frontmatter.intendedValue(key)
  if (text === undefined || !scheduledAtFault(text)) return
  report({
    subject: key,
    at: card.frontmatter.field(key)?.inlineSpan,
    description: `Invalid ${key} ${quoted(text)}, expected YYYY-MM-DD; it is read as no day, or perhaps the wrong one.`,
    options: () => setOrClear(card, key, text, timesMeantBy(board, card, text)),
  })
}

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
