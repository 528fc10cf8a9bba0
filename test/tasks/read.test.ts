import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { STATUSES } from '../../src/card/format.js'
import { cardIn, cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { brief, listCards, showCard } from '../../src/library/index.js'
import { seeded } from '../support/arbitrary.js'
import { setClock } from '../support/clock.js'

const at = (slug, day = '01', folder = 'one-shots') => `${folder}/2026-03-${day}-0000-${slug}.md`
const stem = (slug) => `2026-03-01-0000-${slug}`
const slugs = (files, query) => listCards({ files }, query).cards.map((card) => card.stem.slice(16))

describe('list', () => {
  const files = {
    [at('old')]: `${cardWith('updated: 2026-03-01')}\nThe Pump leaks.\n`,
    [at('young', '20')]: cardIn(
      'blocked',
      'title: Größe',
      'updated: 2026-03-25',
      'depends_on:',
      `- ${stem('finished')}`,
    ),
    [at('urgent', '21')]: cardIn('processing', 'priority: P0', `parent_task: ${stem('old')}`, 'updated: 2026-04-01'),
    [at('minor')]: cardWith('priority: low', 'updated: 2026-03-24', 'depends_on:', `- ${stem('old')}`),
    [at('stuck', '22')]: cardIn('blocked', 'priority: High', 'updated: 2026-04-01'),
    [at('finished', '01', 'archive/one-shots')]: cardIn('done'),
    [at('broken')]: cardIn('wip'),
  }

  test.each([
    [{}, ['urgent', 'stuck', 'old', 'young', 'minor']],
    [{ ready: true }, ['young']],
    [{ status: ['blocked,Done'] }, ['stuck', 'finished', 'young']],
    [{ archived: true }, ['finished']],
    [{ words: ['pump', 'OLD'] }, ['old']],
    [{ words: ['GRÖ'.normalize('NFD')] }, ['young']],
    [{ stale: 7 }, ['old', 'minor']],
    [{ stale: 0 }, ['old', 'young', 'minor']],
    [{ parent: 'old' }, ['urgent']],
  ])('%j gives %j', (query, expected) => {
    setClock('2026-04-01T23:00Z')
    expect(slugs(files, query)).toEqual(expected)
  })

  test('counts what it leaves out, malformed cards too', () => {
    expect(listCards({ files }, { limit: 1 })).toMatchObject({
      total: 5,
      cards: [{ path: at('urgent', '21') }],
      malformed: [at('broken')],
    })
    expect(brief({ files }).text).toMatch(/1 malformed card not on the board: broken\n.*\nnext: ouro-task-lint\n$/s)
    expect(() => listCards({ files }, { status: ['opne'] })).toThrow('expected one of blocked,')
  })
})

describe('due', () => {
  const isDue = (now, lines, zone = 'UTC', status = 'drafting') => {
    setClock(now, zone)
    return slugs({ [LOGIN_CARD]: cardIn(status, ...lines) }, { due: true }).length === 1
  }

  // Each is the first instant at which the card is due. In New York the clocks went forward on 8 March, and back on 1 November.
  test.each([
    ['UTC', ['cadence: 90m', 'lastRun: 2026-04-01T08:00:00Z'], '2026-04-01T09:30Z'],
    ['UTC', ['cadence: 2h', 'created: 2026-03-30'], '2026-03-30T10:00Z'],
    ['UTC', ['cadence: 1d', 'created: 2026-01-01'], '2026-01-02T00:00Z'],
    ['UTC', ['cadence: */90 * * * *', 'lastRun: 2026-04-01T08:00:00Z'], '2026-04-01T09:00Z'],
    ['UTC', ['cadence: 0 9 * * mon', 'lastRun: 2026-03-30T09:00:00Z'], '2026-04-06T09:00Z'],
    ['UTC', ['cadence: 1d', 'created: 2026-01-01', 'scheduledAt: 2026-06-01'], '2026-06-01T00:00Z'],
    ['UTC', ['cadence: 0 9 * * *', 'lastRun: 2026-04-01T09:00Z', 'scheduledAt: 2026-06-01'], '2026-06-01T00:00Z'],
    ['UTC', ['cadence: 1d', 'lastRun: 2026-06-02T09:00Z', 'scheduledAt: 2026-06-01'], '2026-06-03T09:00Z'],
    ['Asia/Tokyo', ['scheduledAt: 2026-04-02'], '2026-04-01T15:00Z'],
    ['Asia/Tokyo', ['scheduledAt: 2026-04-02T09:00Z', 'lastRun: 2026-04-01T00:00Z'], '2026-04-02T09:00Z'],
    ['America/New_York', ['cadence: 0 9 * * *', 'lastRun: 2026-03-07T14:00:00Z'], '2026-03-08T13:00Z'],
    ['America/New_York', ['cadence: 0 9 * * *', 'lastRun: 2026-10-31T13:00:00Z'], '2026-11-01T14:00Z'],
    ['America/New_York', ['cadence: 1d', 'lastRun: 2026-03-07T14:00:00Z'], '2026-03-08T14:00Z'],
    ['America/New_York', ['cadence: 30 2 * * *', 'lastRun: 2026-03-07T07:30:00Z'], '2026-03-08T07:00Z'],
    ['America/New_York', ['cadence: 30 1 * * *', 'lastRun: 2026-11-01T05:30:00Z'], '2026-11-02T06:30Z'],
    ['America/New_York', ['cadence: 30 1 * * *', 'lastRun: 2026-11-01T06:10:00Z'], '2026-11-02T06:30Z'],
  ])('in %s, %j from %s', (zone, lines, instant) => {
    expect([isDue(Date.parse(instant) - 1, lines, zone), isDue(instant, lines, zone)]).toEqual([false, true])
  })

  test.each([
    ['it has run since', ['scheduledAt: 2026-04-01T09:00Z', 'lastRun: 2026-04-01T09:00:00Z']],
    ['its date is nonsense', ['scheduledAt: tomorrow at 9']],
    ['its cadence is', ['cadence: daily']],
    ['it is paused', ['cadence: 1d'], 'paused'],
  ])('never when %s', (_name, lines, status = 'drafting') => {
    expect(isDue('2027-01-01', lines, 'UTC', status)).toBe(false)
  })
})

test("show has a card's links in both directions, its files and its issues", () => {
  const files = {
    [LOGIN_CARD]: `${cardIn('wip', 'depends_on:', '- gone')}\nText.\n`,
    [`one-shots/${LOGIN}/logs/a.txt`]: '',
    [KEYS_CARD]: cardIn('blocked', 'depends_on:', `- ${LOGIN}`),
    [`archive/${DOMAIN_CARD}`]: cardIn('done', `parent_task: ${LOGIN}`),
  }
  expect(showCard({ files }, 'fix-login')).toMatchObject({
    card: { path: LOGIN_CARD, status: null, onBoard: false, body: 'Text.\n' },
    dependencies: [{ stem: 'gone', status: null }],
    children: [{ stem: DOMAIN, status: 'done' }],
    dependants: [{ stem: KEYS, status: 'blocked' }],
    files: ['logs/a.txt'],
    issues: [{ code: 'schema-invalid' }, { code: 'link-broken-dependency' }],
  })
})

test('the brief is at most 1,500 bytes on any board, and keeps its counts and commands', () => {
  const card = fc.record({
    slug: fc.oneof(
      fc.stringMatching(/^[a-z]{1,20}$/),
      fc.constantFrom('长'.repeat(75), 'x'.repeat(230), '\u0007'.repeat(200)),
    ),
    status: fc.constantFrom(...STATUSES, '错'.repeat(300)),
    line: fc.constantFrom('cadence: 1m', 'title: a', `parent_task: ${'错'.repeat(900)}`),
  })
  fc.assert(
    fc.property(fc.array(card, { maxLength: 60, size: 'max' }), (cards) => {
      const { text } = brief({
        files: Object.fromEntries(cards.map(({ slug, status, line }, n) => [at(`${slug}-${n}`), cardIn(status, line)])),
      })
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1500)
      expect(text).toMatch(/^\[Tasks\] .* health: .* done CARD/s)
    }),
    seeded(40),
  )
})
