import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { boardFields } from '../../src/board/view.js'
import { Document } from '../../src/card/document.js'
import { quoteScalar, setField } from '../../src/card/edit.js'
import { Frontmatter } from '../../src/card/frontmatter.js'
import { NEW_CARD_KEYS, NEW_ONE_SHOT_KEYS } from '../../src/card/known-fields.js'
import { cardWith, fenced, LOGIN_CARD } from '../../src/engine/example.js'
import { previewOptions } from '../../src/fix-plan/preview.js'
import { createLinter } from '../../src/linter.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { applySplices } from '../../src/text/splice.js'
import { noise, seeded } from '../support/arbitrary.js'

const read = (...lines) => boardFields(Frontmatter.read(fenced(...lines)))

describe("the board's reading", () => {
  test.each([
    ['title: Fix: login', { title: 'Fix: login' }],
    ['title: Review PR #12  ', { title: 'Review PR #12' }],
    ['title: "a \\"b\\""', { title: 'a \\"b\\"' }],
    ['title: "Dune" or "Emma"', { title: 'Dune" or "Emma' }],
    ['a: null\nb: []\nc:\nd: ~\ne: "null"', { a: null, b: [], c: [], d: '~', e: 'null' }],
    ['status:validating:sam', { 'status:validating': 'sam' }],
    ['status : done\n"type": x\n kind: task', {}],
    ['tags: [a, b]', { tags: '[a, b]' }],
    ['list:\n- a\n      -\t"b"\n- null\n\n- c', { list: ['a', 'b', null] }],
    ['list:\n# why\n- a', { list: [] }],
    ['list: []\n- a', { list: [] }],
    ['notes: |\n  text\nmap:\n  a: b', { notes: '|', map: [] }],
    ['a: x\u2028y\nb: x\u2029\nc: \u2028x', { c: 'x' }],
    ['a: 1\nb: 2\na: 3', { a: '3', b: '2' }],
  ])('of %j', (lines, fields) => expect(read(lines)).toEqual(fields))

  test('ends at the first line that trims to a fence', () => {
    expect(read('notes: |', '  ---', 'status: done')).toEqual({ notes: '|' })
  })
})

test('a spelling reads the same on the board and in YAML', () => {
  const words = fc.array(fc.constantFrom(...'ab1 0.:#"\'\\[]{},-*&!|>%@`~e+', 'null', 'true', '0x1', '.inf'), {
    maxLength: 6,
  })
  fc.assert(
    fc.property(words, (parts) => {
      const text = parts.join('')
      const spelling = quoteScalar(text)
      fc.pre(spelling !== undefined)
      expect([read(`key: ${spelling}`).key, String(parse(`key: ${spelling}`).key)]).toEqual([text, text])
    }),
    seeded(2000),
  )
})

test('any title that setField writes is read as it was typed, and gets no issue', () => {
  const lint = createLinter({ today: '2026-04-01' })
  const part = fc.constantFrom(
    ...'"\'"\'\\ #:a|>~-',
    "''",
    '\\u0041',
    '\\n',
    '\\"',
    '\\\\',
    'null',
    '[]',
    '>-',
    '---',
    ' status: done',
    'kind: task',
  )
  const titles = fc.array(part, { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''))
  const before = fc.constantFrom(
    [],
    ['title: Old'],
    ['title: "Old"'],
    ["title: 'Old'", '# c'],
    ['title: >-', '  Old'],
    ['title:'],
  )
  fc.assert(
    fc.property(titles, before, (title, lines) => {
      const text = cardWith(...lines)
      const edited = applySplices(text, setField(Frontmatter.read(text), 'title', title))
      const { board, issues } = lint(exampleSnapshot({ [LOGIN_CARD]: edited }))
      expect([boardFields(board.cards[0].frontmatter).title, issues], edited).toEqual([title, []])
    }),
    seeded(2000),
  )
})

describe('on random input', () => {
  test('the reader never throws, and its spans are in order inside the text', () => {
    fc.assert(
      fc.property(fc.oneof(noise.map(Buffer.from), fc.uint8Array().map(Buffer.from)), (bytes) => {
        const { text, frontmatter } = Document.fromBytes(bytes)
        if (!frontmatter) return
        const { block, fields, orphanLines } = frontmatter
        const lines = [...fields, ...orphanLines]
          .sort((a, b) => a.start - b.start)
          .flatMap(({ start, end }) => [start, end])
        const offsets = [0, block.open.start, block.open.end, ...lines, block.close.start, block.close.end, text.length]
        expect(offsets).toEqual(offsets.toSorted((a, b) => a - b))
        for (const field of fields) {
          const inner = [
            field.inlineSpan,
            ...field.meaning.entries.flatMap(({ span, line }) => [span ?? [], line ?? []].flat()),
          ]
          for (const { start, end } of inner)
            expect(field.start <= start && start <= end && end <= field.end).toBe(true)
          for (const entry of field.meaning.entries) {
            if (entry.span)
              expect(text.slice(entry.span.start, entry.span.end).replaceAll('\r', '\n')).toBe(
                entry.text.replaceAll('\r', '\n'),
              )
          }
        }
      }),
      seeded(5000),
    )
  })

  test('no rule and no fix throws', () => {
    const lint = createLinter({ today: '2026-04-01', preset: 'strict' })
    fc.assert(
      fc.property(noise, (text) => {
        const report = lint(exampleSnapshot({ [LOGIN_CARD]: text }))
        for (const issue of report.issues.filter(({ code }) => code !== 'schema-missing-field')) {
          expect(
            previewOptions(lint, report, issue).filter((preview) => preview.steps.length === 0),
            issue.id,
          ).toEqual([])
        }
      }),
      seeded(500),
    )
  })
})

test('the fast path for a plain card reads what the full reader does', () => {
  const value = fc.constantFrom(
    ' null',
    ' null',
    ' []',
    ' a',
    ' a b',
    ' "a"',
    ' Null',
    ' a # b',
    ' [a]',
    ' none',
    '\n- 1-a\n- 2-b',
    ' ~',
  )
  const keys = fc.constantFrom(NEW_CARD_KEYS, [...NEW_CARD_KEYS, ...NEW_ONE_SHOT_KEYS], ['depends_on', 'own', 'status'])
  const values = fc.array(value, { minLength: 15, maxLength: 15 })
  fc.assert(
    fc.property(keys, values, fc.constantFrom('\n', '\r\n'), (names, written, lineBreak) => {
      const lines = names.map((name, index) => `${name}:${written[index]}`)
      // A comment sends the same lines to the full reader.
      const [plain, full] = [lines, [...lines, '# c']].map((some) =>
        Frontmatter.read(fenced(...some).replaceAll('\n', lineBreak)),
      )
      expect([plain.isPlain, full.isPlain]).toEqual([true, false])
      const reading = (one) =>
        [...names, 'absent'].map((name) => [
          one.boardValue(name),
          one.intendedValue(name),
          one.field(name)?.inlineSpan,
          one.field(name)?.texts,
        ])
      expect(reading(plain)).toEqual(reading(full))
    }),
    seeded(500),
  )
})
