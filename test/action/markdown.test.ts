import fc from 'fast-check'
import { expect, test } from 'vitest'
import { code, codeBlock, prose } from '../../src/report/github/markdown.js'
import { htmlOf, outsideCode } from './html.js'

const PIECES = [
  ...'`"\\ ()[]<>*_~|$&#@:.,!-\n\r\t',
  '```',
  'word',
  '12',
  'www.a.b',
  'http://a.b',
  'GH-1',
  '`'.repeat(300),
]
const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 20 }).map((pieces) => pieces.join(''))
const forAnyText = (check) => fc.assert(fc.property(texts, check), { numRuns: 1000 })

test('any text is one code span', () => {
  forAnyText((text) => void expect(outsideCode(htmlOf(`x ${code(text)} x`))).toBe('<p>x  x</p>'))
})

test('any text is one code block', () => {
  forAnyText((text) => void expect(outsideCode(htmlOf(`${codeBlock('diff', text)}\nx`))).toBe('<pre></pre>\n<p>x</p>'))
})

test('of any sentence, only plain words are left outside code', () => {
  forAnyText((text) => void expect(outsideCode(htmlOf(`x ${prose(text)} x`))).toMatch(/^<p>[a-z\d .,;:()-]*<\/p>$/))
})

test('a sentence still reads as one', () => {
  expect(prose('"in progress" is not in depends_on (the agent\'s 2 cards).')).toBe(
    "`in progress` is not in `depends_on` (the agent's 2 cards).",
  )
})
