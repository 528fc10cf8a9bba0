import fc from 'fast-check'
import { beforeEach, expect, test } from 'vitest'
import { cardWith, LOGIN_CARD } from '../../src/engine/example.js'
import { lint, showCard, updateCards } from '../../src/library/index.js'
import { seeded } from '../support/arbitrary.js'
import { setClock } from '../support/clock.js'
import { makeBundle } from '../support/files.js'

const AT = '2026-04-01T09:00:00Z'
const NOTE = `> **agent-b**, ${AT}:\n> Seen.\n`

beforeEach(() => setClock(AT))

function cardOf(body) {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith() + body })
  const show = () => showCard({ root }, 'fix-login').card
  const set = (update) => ({ ...updateCards({ root, as: 'agent-a' }, { cards: ['fix-login'], ...update }), ...show() })
  return { root, show, set }
}

test('a box in code, a comment or a quote is no item', () => {
  const body = [
    '- [ ] one',
    '  1. [x] two',
    '  ```',
    '  - [ ] code in an item',
    '  ```',
    '',
    '~~~~',
    '- [ ] code',
    '~~~',
    '~~~~',
    '',
    '    - [ ] indented code',
    '<!--',
    '- [ ] comment',
    '-->',
    '> - [ ] quote',
    '- [x](link)',
    '+ [X] three',
  ]
  expect(cardOf(body.join('\n')).show()).toMatchObject({
    progress: { done: 2, total: 3 },
    checklist: [
      { text: 'one', done: false },
      { text: 'two', done: true },
      { text: 'three', done: true },
    ],
  })
})

test.each([
  ['', { addCheck: ['a', 'b'], check: ['2'] }, '- [ ] a\n- [x] b\n'],
  [`\nText\n\n${NOTE}`, { addCheck: ['a'] }, `Text\n\n- [ ] a\n\n${NOTE}`],
  ['1. [ ] a\n   - [ ] b\n     more\n\nEnd', { addCheck: ['c'] }, '1. [ ] a\n   - [ ] b\n     more\n2. [ ] c\n\nEnd'],
  ['- [x] Write tests\n- [ ] Write', { uncheck: ['TESTS'], check: ['write'] }, '- [ ] Write tests\n- [x] Write'],
  [
    '- [~] a\n- [/] b\n- [] c\n- [✓] d\n- [1] e',
    { check: ['1,3,4'], uncheck: ['b'] },
    '- [x] a\n- [ ] b\n- [x] c\n- [✓] d\n- [1] e',
  ],
  ['```\nopen', { note: 'x' }, `\`\`\`\nopen\n\`\`\`\n\n> **agent-a**, ${AT}:\n> x\n`],
  [`\nOld\n\n${NOTE}\nMore\n`, { body: 'New' }, `New\n\n${NOTE}`],
  [`\nOld\n\n${NOTE}`, { body: `Edited\n\n${NOTE}` }, `Edited\n\n${NOTE}`],
  [`\nOld\n\n${NOTE}`, { body: '' }, NOTE],
  ['', { body: ['One', 'Two'] }, 'One\n\nTwo\n'],
  ['', { body: 'Steps:\\n- [ ] print `\\n`' }, 'Steps:\n- [ ] print `\\n`\n'],
  ...['C:\\new', 'src\\name.ts', '..\\notes', 'web\\node_modules'].map((path) => [
    '',
    { body: `See ${path}` },
    `See ${path}\n`,
  ]),
  ['', { body: 'Done.\\nNext: tests.\\nThen docs' }, 'Done.\nNext: tests.\nThen docs\n'],
])('%j with %j becomes %j', (before, update, after) => {
  expect(cardOf(before).set(update).body).toBe(after)
})

test.each([
  [{ check: ['3'] }, 'not-found', 'the card has 1 "Write docs", 2 "Write tests"'],
  [{ check: ['write'] }, 'ambiguous', 'names 2 items'],
  [{ check: ['1'], uncheck: ['docs'] }, 'invalid-input', 'both checked and unchecked'],
  [{ addCheck: ['a\nb'] }, 'invalid-input', 'one line'],
  [{ body: 'New', if: ['body=Old'] }, 'condition-failed', 'the body of fix-login has changed'],
])('%j is refused', (update, code, message) => {
  const body = '- [ ] Write docs\n- [ ] Write tests\n'
  const { set, show } = cardOf(body)
  expect(() => set(update)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }))
  expect(show().body).toBe(body)
})

test("an earlier release's notes are plain paragraphs, and stay as they are", () => {
  expect(cardOf('\nText.\n\nAn old note.\n').set({ note: 'New.' })).toMatchObject({
    bodyWithoutNotes: 'Text.\n\nAn old note.',
    notes: [{ at: AT, by: 'agent-a', text: 'New.' }],
  })
})

test('any text comes back as its note, and no body or note makes another', () => {
  const line = fc.constantFrom(
    '',
    'a',
    '```',
    '<!--',
    '<<<<<<< x',
    '>>>>>>> y',
    '---',
    '> q',
    ...NOTE.split('\n'),
    NOTE.slice(2, 36),
  )
  const text = fc.array(line, { maxLength: 6 }).map((lines) => lines.join('\n').trim())
  fc.assert(
    fc.property(text, text, fc.array(text.filter(Boolean), { maxLength: 3 }), (first, second, notes) => {
      const { root, set } = cardOf('')
      set({ body: first, note: notes })
      expect(set({ body: second }).notes).toEqual(notes.map((one) => ({ at: AT, by: 'agent-a', text: one })))
      expect(lint({ root }).issues).toEqual([])
    }),
    seeded(40),
  )
})
