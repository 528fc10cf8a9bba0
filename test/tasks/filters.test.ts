import { expect, test } from 'vitest'
import { cardIn, cardWith } from '../../src/engine/example.js'
import { listCards } from '../../src/library/index.js'
import { setClock } from '../support/clock.js'

const at = (slug, folder = 'one-shots') => `${folder}/2026-03-01-0000-${slug}.md`
const files = {
  [at('late')]: cardWith('deadline: 2026-03-31', 'priority: low', 'updated: 2026-03-02'),
  [at('today')]: `${cardWith('due: 2026-04-01', 'priority: P1', 'updated: 2026-03-30')}\nUse Vec<T> where a<b.\n`,
  [at('friday')]: cardWith('deadline: 2026-04-03T09:00', 'priority: critical', 'updated: 2026-04-01'),
  [at('plain')]: cardWith(),
  [at('old', 'archive/one-shots')]: cardIn('done', 'updated: 2026-03-29'),
  [at('recent', 'archive/one-shots')]: cardIn('done', 'updated: 2026-03-30'),
}

/** On a Wednesday. */
function slugs(query) {
  setClock('2026-04-01T12:00Z', 'UTC')
  return listCards({ files }, query).cards.map(({ stem }) => stem.slice(16))
}

test.each([
  ['deadline<friday', 'today late'],
  ['deadline<=friday', 'friday today late'],
  ['due>today', 'friday'],
  ['deadline>=2026-04-01', 'friday today'],
  ['deadline<now', 'late'],
  ['deadline<=1d', 'today late'],
  ['updated>=monday', 'friday today'],
  ['updated<7d', 'late'],
  ['created<2026-03-02', 'friday today plain late'],
  ['priority>medium', 'friday today'],
  ['priority<P2', 'friday today'],
  ['priority<=medium', 'plain late'],
])('%s gives %s, as a field and as a word', (filter, expected) => {
  expect([slugs({ fields: [filter] }).join(' '), slugs({ words: [filter] }).join(' ')]).toEqual([expected, expected])
})

test.each([
  [{ archived: true, since: 'monday' }, ['recent']],
  [{ fields: ['priority=high,low'] }, ['today', 'late']],
  [{ words: ['Vec<T>', 'a<b'] }, ['today']],
  [{ words: ['Box<T>'] }, []],
])('%j gives %j', (query, expected) => {
  expect(slugs(query)).toEqual(expected)
})

test.each([
  [{ due: true, words: ['7d'] }, "use the filter 'deadline<=7d'"],
  [{ words: ['dealine<friday'] }, 'did you mean deadline'],
  [{ words: ['size>3'] }, '< and > compare'],
  [{ words: ['status:done'] }, 'a filter is written status=done'],
  [{ fields: ['title<b'] }, '< and > compare'],
  [{ fields: ['deadline<soon'] }, 'invalid deadline "soon"'],
  [{ fields: ['scheduledAt>soon'] }, 'invalid scheduledAt "soon"'],
  [{ fields: ['scheduledAt=soon'] }, 'invalid scheduledAt "soon"'],
  [{ fields: ['priority>someday'] }, 'unknown priority'],
  [{ fields: ['priority=>high'] }, 'is not understood'],
  [{ fields: ['status!=done'] }, 'is not understood'],
  [{ since: 'soon' }, 'is no time'],
])('%j is refused', (query, message) => {
  expect(() => slugs(query)).toThrow(message)
})
