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
/** With no content, a name that has no object. */
const objects = fc.array(fc.tuple(id, fc.option(content, { nil: undefined })), { maxLength: 5 })

function batchOf(entries) {
  return Buffer.concat(
    entries.flatMap(([name, body]) =>
      body ? [Buffer.from(`${name} blob ${body.length}\n`), body, Buffer.from('\n')] : Buffer.from(`${name} missing\n`),
    ),
  )
}

test('every object comes back whole and in its place, whatever it holds', () => {
  const property = fc.property(objects, (entries) => {
    expect(parseBatch(batchOf(entries), entries.length)).toEqual(entries.map(([, body]) => body))
  })
  fc.assert(property, RUNS)
})

test('output that is cut anywhere is an error of one line', () => {
  const property = fc.property(objects, fc.nat(), (entries, at) => {
    fc.pre(entries.length > 0)
    const whole = batchOf(entries)
    expect(() => parseBatch(whole.subarray(0, at % whole.length), entries.length)).toThrow(/^git: [^\n]+$/)
  })
  fc.assert(property, RUNS)
})

test('more answers than names are an error', () => {
  const property = fc.property(objects, (entries) => {
    fc.pre(entries.length > 0)
    expect(() => parseBatch(batchOf(entries), entries.length - 1)).toThrow(/^git: /)
  })
  fc.assert(property, RUNS)
})
