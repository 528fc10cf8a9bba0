import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cardIn, cardWith, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { createCard, lint, showCard } from '../../src/library/index.js'
import { seeded } from '../support/arbitrary.js'
import { setClock } from '../support/clock.js'
import { makeBundle, treeOf, withoutRecord } from '../support/files.js'

const planned = (card, files = {}) => createCard({ files, dryRun: true }, card)

test("writes a new card's fields under a canonical name, in local time", () => {
  setClock('2026-04-01T23:30Z', 'Europe/Berlin')
  const { root, read } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const { card, run } = createCard(
    { root },
    { title: 'Fit the pump', fields: ['depends_on=fix-login', 'priority=high'], body: 'Soon.', workDir: true },
  )
  expect({ run, ...card }).toMatchObject({ run: 1, path: 'one-shots/2026-04-02-0130-fit-the-pump.md', workDir: [] })
  expect(withoutRecord(read(card.path))).toBe(`---
kind: task
type: one-shot
category: general
title: Fit the pump
status: drafting
created: 2026-04-02
updated: 2026-04-02
depends_on:
- ${LOGIN}
priority: high
---

Soon.
`)
  expect(lint({ root, preset: 'strict' }).issues.filter(({ target }) => target === card.path)).toEqual([])
})

test.each([
  [['type=ongoing', 'cadence=1d'], 'ongoing'],
  [['status=done'], 'archive/one-shots'],
])('%j puts it in %s', (fields, folder) => {
  expect(planned({ title: 'A', fields }).card.path).toMatch(new RegExp(`^${folder}/[\\d-]+-a.md$`))
})

test.each([
  ['Fix: the "login" #12', 'fix-the-login-12'],
  [`Don't say "it's" \\u0041`, 'dont-say-its-u0041'],
  ['true', 'true'],
  ['null', 'null'],
  ['2026', '2026'],
  ['$& ../..', 'task'],
  ['Починить вход', 'pochinit-vkhod'],
  ['修复登录', 'xiu-fu-deng-lu'],
  ['🚀', 'rocket'],
  ['Größe ändern', 'grosse-andern'],
  [' padded ', 'padded'],
  ['long words '.repeat(37), 'long-words-long-words-long-words-long'],
  ['x'.repeat(400), 'x'.repeat(40)],
])('the title %j comes back as typed, with the slug %s', (title, slug) => {
  const { card, health } = planned({ title })
  expect([card.title, card.stem.slice(16), health]).toEqual([title, slug, { live: 0, migration: 0 }])
})

test('any one line comes back as the title, and any text as the body', () => {
  const pieces = fc.constantFrom(
    ...`: # " ' \\ - [ ] { } , > | & * ! % @ \` ~ null true 1 a é 登 🚀 --- \\n`.split(' '),
    ' ',
    '\t',
  )
  const lines = fc.constantFrom('---', 'status: done', '```', '<<<<<<< HEAD', '=======', '>>>>>>> main', '', 'Text.')
  fc.assert(
    fc.property(fc.array(pieces, { minLength: 1 }), fc.array(lines), (parts, bodyLines) => {
      const [title, body] = [parts.join(''), bodyLines.join('\n')]
      fc.pre(title.trim() !== '')
      const { card, health, diff } = planned({ title, body })
      expect([card.title, card.status, health]).toEqual([title, 'drafting', { live: 0, migration: 0 }])
      expect(diff.replace(/^\+/gm, '')).toContain(body.trim())
    }),
    seeded(200),
  )
})

test('a taken stem or an active slug gets a number', () => {
  setClock('2026-03-30T08:00Z')
  const stemOn = (files) => planned({ title: 'Fix login' }, files).card.stem
  expect(stemOn({ [`archive/${LOGIN_CARD}`]: cardIn('done') })).toBe(`${LOGIN}-2`)
  expect(stemOn({ [`one-shots/${LOGIN.toUpperCase()}/a.txt`]: '' })).toBe(`${LOGIN}-2`)
  expect(stemOn({ 'one-shots/2026-01-01-0000-fix-login.md': cardWith() })).toBe(`${LOGIN}-2`)
  expect(stemOn({ 'archive/one-shots/2026-01-01-0000-fix-login.md': cardIn('done') })).toBe(LOGIN)
})

test.each([
  [{ title: ' ' }, 'the title is empty'],
  [{ title: 'a\nstatus: done' }, 'title has a line break'],
  [{ title: 'a\u2028b' }, 'title has a line break'],
  [{ title: 'Fix', fields: ['login'] }, 'expected field=value, found "login"'],
  [{ title: 'A', fields: ['type=habit'] }, 'expected one of one-shot, ongoing'],
  [{ title: 'A', fields: ['cadence=daily'] }, 'Set cadence to 1d'],
  [{ title: 'A', fields: ['depends_on=fix-logn'] }, 'did you mean fix-login?'],
  [{ title: 'A', body: 'x'.repeat(1 << 20) }, 'limit'],
])('bad input is refused and writes nothing: %#', (card, message) => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const before = treeOf(root)
  expect(() => createCard({ root }, card)).toThrow(message)
  expect(treeOf(root)).toEqual(before)
  expect(showCard({ root }, 'fix-login').dependants).toEqual([])
})
