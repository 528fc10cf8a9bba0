import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseBatch } from '../../src/io/git/cat-file.js'

const RUNS = { seed: 20260330, numRuns: 2000 }

const id = fc.stringMatching(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/)
const bytes = fc.uint8Array({ maxLength: 40 }).map((array) => Buffer.from(array))
/** Bytes mixed with what looks like git's own framing. */
const content = fc
  .array(
    fc.oneof(
      bytes,
      fc.constant('\n'),
      fc.tuple(id, fc.nat(9)).map(([name, size]) => `${name} blob ${size}\n`),
      id.map((name) => `${name} missing\n`),
    ),
    { maxLength: 5 },
  )
  .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))))
const objects = fc.uniqueArray(fc.tuple(id, content), { selector: ([name]) => name, maxLength: 5 })

function batchOf(entries) {
  return Buffer.concat(
    [...entries].flatMap(([name, body]) => [Buffer.from(`${name} blob ${body.length}\n`), body, Buffer.from('\n')]),
  )
}

test('every object comes back whole, whatever it holds', () => {
  fc.assert(
    fc.property(objects, (entries) => void expect([...parseBatch(batchOf(entries))]).toEqual(entries)),
    RUNS,
  )
})

test('output that is cut anywhere but between objects is an error', () => {
  const property = fc.property(objects, fc.nat(), (entries, at) => {
    const whole = batchOf(entries)
    const cut = whole.subarray(0, at % (whole.length + 1))
    const isBetween =
      cut.length === 0 || entries.some((_, last) => batchOf(entries.slice(0, last + 1)).length === cut.length)
    if (isBetween) expect(batchOf(parseBatch(cut))).toEqual(cut)
    else expect(() => parseBatch(cut)).toThrow(/^git: /)
  })
  fc.assert(property, RUNS)
})

test('damaged output is an error of one line, or else accounted for to the last byte', () => {
  const property = fc.property(objects, fc.nat(), fc.nat(3), content, (entries, at, dropped, noise) => {
    const whole = batchOf(entries)
    const start = at % (whole.length + 1)
    const damaged = Buffer.concat([whole.subarray(0, start), noise, whole.subarray(start + dropped)])
    let parsed: Map<string, Buffer>
    try {
      parsed = parseBatch(damaged)
    } catch (error) {
      expect(error.message).toMatch(/^git: [^\n]+$/)
      return
    }
    expect(batchOf(parsed)).toEqual(damaged)
  })
  fc.assert(property, RUNS)
})
