// A write changes no byte outside the item or field that it names.

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN_CARD } from '../../src/engine/example.js'
import { showCard, updateCards } from '../../src/library/index.js'
import { seeded } from '../support/arbitrary.js'
import { setClock } from '../support/clock.js'
import { makeBundle, withoutRecord } from '../support/files.js'

const UPDATED = 'updated: 2026-04-01'

function boardOf(text) {
  setClock('2026-04-01T09:00Z')
  const { root, read } = makeBundle({ [LOGIN_CARD]: text, [KEYS_CARD]: cardWith(), [DOMAIN_CARD]: cardWith() })
  return (update) => {
    updateCards({ root, as: 'agent-a' }, { cards: ['fix-login'], ...update })
    return withoutRecord(read(LOGIN_CARD))
  }
}

test.each([
  [
    ['artifacts:', '- PR #12 merged', '', '- second'],
    'artifacts+=z',
    ['artifacts:', '- PR #12 merged', '', '- second', '- z'],
  ],
  [['artifacts:', '- a # why', '# gap', '- b'], 'artifacts-=b', ['artifacts:', '- a # why', '# gap']],
  [['artifacts:', '- a # why', '- b'], 'artifacts-=a', ['artifacts:', '- b']],
  [['artifacts:', '# first', '- a'], 'artifacts-=a', ['artifacts: []', '# first']],
  [['artifacts:', '  - a long', '    remark', '  - b'], 'artifacts-=b', ['artifacts:', '  - a long', '    remark']],
  [['artifacts: [] # none yet'], 'artifacts+=a,b', ['artifacts: ["a,b"] # none yet']],
  [["artifacts: 'PR #1'"], 'artifacts+=z', ['artifacts:', "- 'PR #1'", '- z']],
  [['labels: a, b'], 'labels+=c', ['labels: a, b, c']],
  [['tags: [a,b]'], 'labels-=b', ['tags: [a]']],
  [['mine:', '- a'], 'mine-=a', []],
  [['depends_on:', `- ${KEYS} # why`], 'depends_on+=renew-domain', ['depends_on:', `- ${KEYS} # why`, `- ${DOMAIN}`]],
])('%j with %s becomes %j', (before, field, after) => {
  expect(boardOf(cardWith(UPDATED, ...before))({ fields: [field] })).toBe(cardWith(UPDATED, ...after))
})

test.each([[['mine: |', '  text']], [['mine:', '  key: value']], [['mine: [[a], b]']]])(
  '%j is no list to add to',
  (lines) => {
    expect(() => boardOf(cardWith(...lines))({ fields: ['mine+=z'] })).toThrow('mine is not a plain list')
  },
)

test.each([['labels: a, b c'], ['labels: [a, "b c"]'], ['tags:', '  - a', '  - b c # why']])(
  '%s is two labels',
  (...lines) => {
    expect(showCard({ files: { [LOGIN_CARD]: cardWith(...lines) } }, 'fix-login').card.labels).toEqual(['a', 'b c'])
  },
)

const item = fc.constantFrom(
  'a',
  'PR #12 merged',
  'b # why',
  '"c: d"',
  "'e'",
  'https://example.com/a,b#c',
  '[x](y)',
  '登录',
)
const filler = fc.constantFrom([], [], [''], ['# remark'])
const blockList = fc
  .tuple(fc.constantFrom('', '  '), fc.array(fc.tuple(filler, item), { minLength: 1, maxLength: 4 }))
  .map(([indent, items]) => items.flatMap(([above, text]) => [...above, `${indent}- ${text}`]))
const list = fc.oneof(
  blockList.map((lines) => `\n${lines.join('\n')}`),
  fc.constantFrom(' [a]', ' [ a ,"b, c" ] # why', ' [a,\n  b]'),
)
const saved = fc.constantFrom(
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
)

test('adding an item only inserts it, and removing it again gives back every byte', () => {
  fc.assert(
    fc.property(fc.constantFrom('artifacts', 'labels', 'mine'), list, list, saved, (name, value, other, save) => {
      const text = save(`${cardWith(UPDATED, `${name}:${value}`, '# below', `other:${other}`)}\n- [ ] a\n`)
      const set = boardOf(text)
      expect(set({ fields: [`${name}+=new`] }).replace(/ *- new\r?\n|, new/, '')).toBe(text)
      expect(set({ fields: [`${name}-=new`] })).toBe(text)
    }),
    seeded(40),
  )
})

test('every other write leaves the lists and the body as they are', () => {
  const writes = [
    [{ fields: ['status=paused'] }, (text) => text.replace('drafting', 'paused')],
    [{ fields: ['priority=low'] }, (text) => text.replace('priority: high', 'priority: low')],
    [{ fields: ['priority='] }, (text) => text.replace(/priority: high\r?\n/, '')],
    [{ check: ['2'] }, (text) => text.replace('[ ] two', '[x] two')],
    [{ addCheck: ['three'] }, (text) => text.replace(/two(\r?\n)/, 'two$1* [ ] three$1')],
    [{ note: 'x' }, (text) => text.replace(/End {2}(\r?\n)/, '$&$1> **agent-a**, 2026-04-01T09:00:00Z:$1> x$1')],
  ]
  fc.assert(
    fc.property(list, saved, fc.constantFrom(...writes), (value, save, [update, expected]) => {
      const text = save(
        `${cardWith(UPDATED, `artifacts:${value}`, 'priority: high')}Top\n* [X] one\n* [ ] two\n\nEnd  \n`,
      )
      expect(boardOf(text)(update)).toBe(expected(text))
    }),
    seeded(40),
  )
})
