import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { daysAfter } from '../src/card/dates.js'
import { cadenceFires, scheduledAtFault, standardCron } from '../src/card/schedule.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Options } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Reporter } from '../src/engine/rule.js'
import { setValue } from '../src/fixers/card-fix.js'
import { guessCadence } from '../src/fixers/guess-cadence.js'
import { setOrClear, timesMeantBy } from '../src/fixers/guess-time.js'
import { cached } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

const FAULTS = {
  'no-date': { found: 'is not a date, expected YYYY-MM-DD', effect: 'the card is due never or on the wrong day' },
  'no-year': { found: 'has no year, expected YYYY-MM-DD', effect: 'the card is due on the wrong day' },
  'two-readings': {
    found: 'could have the day or the month first, expected YYYY-MM-DD',
    effect: 'the board takes the month',
  },
}

/** As a `lastRun`, these are read as they are meant. */
const NEVER = /^(?:never|none|n\/?a|not yet|-)$/i

/** A board has few different cadences, and checking a cron line is slow. */
const checkedCadences = (): Map<string, { isValid: boolean; standard: string | undefined }> => new Map()

export default defineRule({
  code: 'schedule-invalid',
  category: 'live',
  summary: 'A `cadence`, `scheduledAt` or `lastRun` cannot be read, or not as its author expects.',
  docs: `A cadence is a whole number with \`m\`, \`h\` or \`d\`, or five cron fields that name a minute that will come. A
\`scheduledAt\` is a date with its year; one in the past is healthy. One such as \`03/04/2026\` is valid, but perhaps the
wrong day, and is a migration issue. A \`lastRun\` is such a date too, and not days ahead; on a card with no schedule, its
issue is migration. Only active cards are checked.

The options are the likely meanings, and clearing the field, which keeps its text in the body. A meaning is offered only
if it uses every word. Words such as "tomorrow" count from \`updated\`.

System cron rejects \`?\` and steps such as \`5/15\`. They are a migration issue, whose fix writes the same schedule in
standard cron. It also rejects \`L\`, \`W\` and \`#\`, but has no way to say them, so they are not reported.`,

  check({ board, card }, report) {
    if (!card.active) return
    checkCadence(board, card, report)
    checkScheduledAt(board, card, report)
    checkLastRun(board, card, report)
  },

  examples: () => [
    guessed('cadence', 'daily', '1d'),
    guessed('cadence', 'every 2 hours on weekdays', '0 */2 * * 1-5'),
    guessed('cadence', '0 0 9 * * 1', '0 9 * * 1'),
    cleared('cadence', 'every Monday unless it rains'),
    cleared('cadence', '500ms'),
    cleared('cadence', '0 0 30 2 *', '`0 0 30 2 *`'),
    {
      ...guessed('cadence', '5/15 * * * ?', '5-59/15 * * * *'),
      issues: [issue('cadence', 'migration safe')],
      others: {},
    },
    {
      ...guessed('cadence', '0 9 ? * 2', '0 9 * * 2'),
      issues: [issue('cadence', 'migration needs_review')],
      others: {},
    },
    guessed('scheduledAt', 'tomorrow at 9', '2026-03-31T09:00:00'),
    guessed('scheduledAt', '30.04.2026', '2026-04-30'),
    cleared('scheduledAt', 'after launch 2026'),
    cleared('scheduledAt', 'maybe 2027'),
    cleared('scheduledAt', '30 Feb 2027'),
    cleared('cadence', '0 0 31 2-6/2 *', '`0 0 31 2-6/2 *`'),
    { ...guessed('lastRun', 'yesterday', '2026-03-29'), issues: [issue('lastRun', 'migration needs_review')] },
    {
      name: 'A last run that is decades ahead',
      files: { [LOGIN_CARD]: cardWith('cadence: 1d', 'lastRun: 2062-03-30') },
      issues: [issue('lastRun')],
      fixed: { [LOGIN_CARD]: `${cardWith('cadence: 1d', 'lastRun: null')}\nFormer lastRun: 2062-03-30\n` },
    },
    cleared('scheduledAt', 'when it is ready'),
    cleared('scheduledAt', 'tomorrow if legal agrees'),
    {
      ...guessed('scheduledAt', '03/04/2026', '2026-03-04'),
      issues: [issue('scheduledAt', 'migration needs_review')],
      others: {
        'set-2026-04-03': withValue('scheduledAt', '2026-04-03'),
        ...guessed('scheduledAt', '03/04/2026', '').others,
      },
    },
    ...[
      'cadence: */90 * * * *',
      'cadence: 0 0 29 2 *',
      'cadence: 0 9 * JUL MON-WED',
      'cadence: 0 9 L * *',
      'cadence: 0 9 ? * MON#2',
      'scheduledAt: April 1, 2020 9:00',
      'lastRun: 2026-04-02T09:00:00.000Z',
      'lastRun: never',
    ].map((line) => ({ name: line, files: { [LOGIN_CARD]: cardWith(line) }, issues: [] })),
  ],
})

function checkCadence(board: Board, card: Card, report: Reporter): void {
  const cadence = card.frontmatter.intendedValue('cadence')
  if (cadence === undefined) return
  const { isValid, standard } = cached(board.once(checkedCadences), cadence, () => ({
    isValid: cadenceFires(cadence),
    standard: standardCron(cadence),
  }))
  if (isValid && !standard) return
  const place = { subject: 'cadence', at: card.frontmatter.field('cadence')?.inlineSpan }
  if (isValid && standard) {
    const fix = { ...setValue(card, 'cadence', standard), key: 'use-standard-cron' }
    // Quartz, where `?` comes from, counts weekdays from 1, so its author may have meant the day before.
    const mayBeQuartz = /\?.*\s\S*\d\S*$/.test(cadence)
    report({
      ...place,
      category: 'migration',
      description: `Non-standard cron ${quoted(cadence)}, expected ${quoted(standard)}; system cron rejects it.`,
      ...(mayBeQuartz ? { options: (): Options => [{ ...fix, title: `${fix.title}, where 1 is Monday` }] } : { fix }),
    })
    return
  }
  report({
    ...place,
    description: `Invalid cadence ${quoted(cadence)}, expected an interval such as 30m, 2h or 1d, or five cron fields; the card is never due.`,
    options: () => setOrClear(card, 'cadence', cadence, [guessCadence(cadence) ?? []].flat()),
  })
}

function checkScheduledAt(board: Board, card: Card, report: Reporter): void {
  const text = card.frontmatter.intendedValue('scheduledAt')
  const fault = text === undefined ? undefined : scheduledAtFault(text)
  if (text === undefined || !fault) return
  report({
    subject: 'scheduledAt',
    at: card.frontmatter.field('scheduledAt')?.inlineSpan,
    category: fault === 'two-readings' ? 'migration' : 'live',
    description: `scheduledAt ${quoted(text)} ${FAULTS[fault].found}; ${FAULTS[fault].effect}.`,
    options: () => setOrClear(card, 'scheduledAt', text, timesMeantBy(board, card, text)),
  })
}

function checkLastRun(board: Board, card: Card, report: Reporter): void {
  const { frontmatter } = card
  const text = frontmatter.intendedValue('lastRun')
  if (text === undefined || NEVER.test(text)) return
  const fault = scheduledAtFault(text)
  const hasCome = (time: string): boolean => Date.parse(time) < board.once(latestRun)
  if (!fault && hasCome(text)) return
  const isScheduled = ['cadence', 'scheduledAt'].some((key) => frontmatter.intendedValue(key) !== undefined)
  const [found, effect] = fault
    ? [FAULTS[fault].found, 'the card is due again on the wrong day, or always']
    : ['is in the future, expected when the card last ran', 'the card is not due until then']
  report({
    subject: 'lastRun',
    at: frontmatter.field('lastRun')?.inlineSpan,
    category: isScheduled && fault !== 'two-readings' ? 'live' : 'migration',
    description: `lastRun ${quoted(text)} ${found}${isScheduled ? `; ${effect}` : ''}.`,
    options: () => setOrClear(card, 'lastRun', text, timesMeantBy(board, card, text).filter(hasCome)),
  })
}

/** Another machine's day may be ahead of ours. */
function latestRun({ today }: Board): number {
  return Date.parse(daysAfter(today, 3))
}

const issue = (key: string, kind = 'live needs_review'): string => `schedule-invalid:${LOGIN_CARD}#${key} ${kind}`

function withValue(key: string, value: string, body = ''): Record<string, string> {
  return { [LOGIN_CARD]: cardWith('updated: 2026-03-30', `${key}: ${value}`) + body }
}

function cleared(key: string, before: string, note = before): Example {
  const fixed = withValue(key, 'null', `\nFormer ${key}: ${note}\n`)
  return { name: `${key}: ${before}`, files: withValue(key, before), issues: [issue(key)], fixed }
}

function guessed(key: string, before: string, after: string): Example {
  const example = cleared(key, before, before.includes('*') ? `\`${before}\`` : before)
  return { ...example, fixed: withValue(key, after), others: { clear: example.fixed ?? {} } }
}
