import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { parseLine, printLine } from '../../src/record/line.js'
import { seeded } from '../support/arbitrary.js'

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'a -+?=%#:,"\'\\\n\t(copy)&\u2028') }),
)
const name = text.filter(Boolean)
const change = fc.record(
  { name, operator: fc.constantFrom('=', '+=', '-=', '?='), value: text },
  { noNullPrototype: true },
)

test('any line reads back as it was written, and is plain text to YAML', () => {
  fc.assert(
    fc.property(name, fc.array(change, { maxLength: 3 }), fc.boolean(), (by, changes, isCopy) => {
      const line = { card: 'k3f9x2a0', step: 12, tag: '7c2q', at: '2026-04-01T09:00:00Z', by, changes, isCopy }
      expect(parseLine(printLine(line))).toEqual(line)
      expect(parse(`- ${printLine(line)}`)).toEqual([printLine(line)])
    }),
    seeded(500),
  )
})

test('a line of the first format is read', () => {
  expect(parseLine('k3f9.2.7c2q 2026-04-01T09:00:00Z Sam+Lee title=Fix+%2312 labels-=ui (copy)')).toMatchObject({
    step: 2,
    by: 'Sam Lee',
    changes: [
      { name: 'title', value: 'Fix #12' },
      { name: 'labels', operator: '-=', value: 'ui' },
    ],
    isCopy: true,
  })
})
