import { readDate } from '../src/card/date-readings.lazy.js'
import { cadenceFires, scheduledAtFault } from '../src/card/schedule.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Options } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { setValue } from '../src/fixers/card-fix.js'
import { guessCadence } from '../src/fixers/guess-cadence.js'
import { dateIn } from '../src/fixers/naming.js'
import { cached } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

const FAULTS = {
  'no-date': 'names no day that the runtime can read, so it fires never or on a day that the runtime makes up',
  'no-year': 'names no year, so the runtime makes up a date from it',
  'two-readings': 'could have the day or the month first; the runtime takes the month',
}

/** A board has few different cadences, and checking a cron line is slow. */
const verdicts = (): Map<string, boolean> => new Map()

export default defineRule({
  code: 'schedule-invalid',
  category: 'live',
  summary: 'A `cadence` or `scheduledAt` will not fire as its author expects.',
  docs: `A cadence is a whole number with \`m\`, \`h\` or \`d\`, or five cron fields that name a minute that will come. A
\`scheduledAt\` is a date with its year; one in the past is healthy. One such as \`03/04/2026\` does fire, but perhaps on
the wrong day, and is a migration issue. Only active cards are checked.

The options are the likely meanings, and clearing the field. Words such as "tomorrow" count from \`updated\`.`,

  check({ board, card }, report) {
    if (!card.active) return
    const choices = (key: string, values: readonly string[]): Options => [
      ...values.map((value) => setValue(card, key, value)),
      setValue(card, key, null, `Clear ${key}`),
    ]

    const cadence = card.frontmatter.intendedValue('cadence')
    if (cadence !== undefined && !cached(board.once(verdicts), cadence, cadenceFires)) {
      report({
        subject: 'cadence',
        at: card.frontmatter.field('cadence')?.inlineSpan,
        description: `The cadence ${quoted(cadence)} is neither an interval such as 30m, 2h or 1d, nor valid cron, so it never fires.`,
        options: () => choices('cadence', [guessCadence(cadence) ?? []].flat()),
      })
    }

    const when = card.frontmatter.intendedValue('scheduledAt')
    const fault = when === undefined ? undefined : scheduledAtFault(when)
    if (when === undefined || !fault) return
    report({
      subject: 'scheduledAt',
      at: card.frontmatter.field('scheduledAt')?.inlineSpan,
      category: fault === 'two-readings' ? 'migration' : 'live',
      description: `scheduledAt ${quoted(when)} ${FAULTS[fault]}.`,
      options() {
        const written = dateIn(board, card, 'updated') ?? dateIn(board, card, 'created') ?? board.today
        return choices(
          'scheduledAt',
          readDate(when, written.slice(0, 10)).dates.filter((date) => !scheduledAtFault(date)),
        )
      },
    })
  },

  examples: () => [
    invalid('cadence', 'daily', '1d'),
    invalid('cadence', 'every 2 Hours', '2h'),
    invalid('cadence', '1w', '7d'),
    invalid('cadence', '1M', '0 0 1 * *'),
    invalid('cadence', '30M', '30m'),
    invalid('cadence', 'every 2 months', '0 0 1 */2 *'),
    invalid('cadence', '5 months', 'null'),
    invalid('cadence', 'every Monday at 5:30 pm', '30 17 * * 1'),
    invalid('cadence', '0 0 9 * * 1', '0 9 * * 1'),
    invalid('cadence', '0 0 30 2 *', 'null'),
    invalid('cadence', '0m', 'null'),
    invalid('cadence', '1h30m', '90m'),
    invalid('cadence', 'mon-fri at 9am', '0 9 * * 1-5'),
    invalid('cadence', '0 9 * * Monday', '0 9 * * mon'),
    invalid('cadence', 'every other day', 'null'),
    invalid('scheduledAt', 'after launch 2026', 'null'),
    invalid('scheduledAt', 'tomorrow at 9', '2026-03-31T09:00:00'),
    invalid('scheduledAt', '30.04.2026', '2026-04-30'),
    invalid('scheduledAt', 'when it is ready', 'null'),
    invalid('scheduledAt', '03/04/2026', '2026-03-04', 'migration'),
    ...[
      'cadence: */90 * * * *',
      'cadence: 0 0 29 2 *',
      'cadence: 0 9 * * MON-FRI',
      'scheduledAt: April 1, 2020 9:00',
    ].map((line) => ({ name: line, files: { [LOGIN_CARD]: cardWith(line) }, issues: [] })),
  ],
})

function invalid(key: string, before: string, after: string, category = 'live'): Example {
  return {
    name: `${key}: ${before}`,
    files: { [LOGIN_CARD]: cardWith('updated: 2026-03-30', `${key}: ${before}`) },
    issues: [`schedule-invalid:${LOGIN_CARD}#${key} ${category} needs_review`],
    fixed: { [LOGIN_CARD]: cardWith('updated: 2026-03-30', `${key}: ${after}`) },
  }
}
