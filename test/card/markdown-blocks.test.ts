// The one-pass outline of a markdown text, against remark-parse reading all of it.

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { markdownLinksIn, parseMarkdown, spanOf } from '../../src/card/markdown.lazy.js'
import { fencesOf, sectionsOf } from '../../src/text/markdown-blocks.js'
import { seeded } from '../support/arbitrary.js'

const INNER = '[in](in.md)\n\n- [item](item.md)\n\nMARK'
const BLOCKS = [
  'MARK',
  '# Title',
  'A [link](a.md)\nover [two\nlines](b.md), and `[code](c.md)`.',
  '[ref]: d.md "Title"',
  '[^1]: A [note](e.md)\n\n    and [more](f.md)',
  '- [one](g.md)\n- two\n  - [nested](h.md)\n\n    [more](i.md)',
  '1. Run:\n\n   ```sh\n   [code](j.md)\n\n   ```\n2. [Next](k.md)',
  '- ```\n  [code](l.md)\n  ```',
  '> [quote](m.md)\n> ```\n> [code](n.md)',
  '    [indented](o.md)',
  '| a |\n| - |\n| [cell](p.md) |\n[row](q.md)\n[not]: r.md',
  '* * *',
  `\`\`\`md\n${INNER}\n\`\`\``,
  `~~~~\n~~~\n\`\`\`\n${INNER}\n~~~~~`,
  `Text:\n\n  \`\`\`\n${INNER}\n  \`\`\``,
  '``` `inline` ```',
  `<!--\n\n\`\`\`\n${INNER}\n-->`,
  `<pre>\n${INNER}\n</pre>`,
  '<!-- short -->',
]

const texts = fc
  .tuple(fc.array(fc.constantFrom(...BLOCKS), { maxLength: 8 }), fc.constantFrom('', `\`\`\`\n${INNER}`), fc.boolean())
  .map(([blocks, unclosed, crlf]) => [...blocks, unclosed].join('\n\n').replaceAll('\n', crlf ? '\r\n' : '\n'))

const linksIn = (text, offset = 0) =>
  markdownLinksIn(parseMarkdown(text, undefined)).map(({ destination }) => destination.start + offset)

test('the shortest sections have the links of the whole text', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const found = sectionsOf(text, 0, 1).flatMap(({ start, end }) => linksIn(text.slice(start, end), start))
      expect(found).toEqual(linksIn(text))
    }),
    seeded(150),
  )
})

test('a line that is not indented is in a fence when it is in a code block', () => {
  fc.assert(
    fc.property(texts, (text) => {
      const marksIn = (spans) =>
        Array.from(text.matchAll(/^MARK/gm), ({ index }) =>
          spans.some(({ start, end }) => start <= index && index < end),
        )
      const code = parseMarkdown(text, undefined).children.filter(({ type }) => type === 'code')
      expect(marksIn(fencesOf(text))).toEqual(marksIn(code.map(spanOf)))
    }),
    seeded(150),
  )
})
