import { asCard } from '../src/board/card.js'
import { type Conversion, conversionsOf } from '../src/card/encodings.lazy.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { optionKey } from '../src/engine/option-keys.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'

export default defineRule({
  code: 'file-not-utf8',
  category: 'live',
  scope: 'not-utf8',
  summary: 'A card is saved in an encoding other than UTF-8.',
  docs: `The card gets no other issue, and no other fix writes to it. A support doc's encoding is not checked.

The options convert it from Windows-1252 or from UTF-16, each only if the result is a card.`,

  check({ card }, report) {
    const { bytes, text } = card.document
    const convert = ({ encoding, text }: Conversion): Fix => ({
      key: optionKey('from', encoding),
      title: `Convert it from ${encoding}`,
      edits: () => [{ kind: 'write', path: card.path, text }],
    })
    const start = Math.max(0, text.indexOf('\uFFFD'))
    report({
      at: { start, end: start },
      description: `This card is not saved as UTF-8, so ${card.onBoard ? 'the board garbles some of its text' : 'it is not on the board'}.`,
      options() {
        const [best, ...others] = conversionsOf(bytes).filter((conversion) => asCard(conversion.text))
        return [convert(best ?? { encoding: 'damaged UTF-8', text }), ...others.map(convert)]
      },
    })
  },

  examples: () => [
    saved('Windows-1252', Buffer.from(cardWith('title: Caf\xE9 \x93menu\x94'), 'latin1'), 'title: Café “menu”'),
    saved('UTF-16', Buffer.from(`\uFEFF${cardWith('title: Café')}`, 'utf16le'), 'title: Café'),
    saved('UTF-16, big-endian with no BOM', Buffer.from(cardWith('title: Cafe'), 'utf16le').swap16(), 'title: Cafe'),
    {
      ...saved(
        'UTF-8 with one Windows-1252 byte',
        Buffer.from(cardWith('title: Caf\xC3\xA9 \x805'), 'latin1'),
        'title: Café €5',
      ),
      others: { 'from-windows-1252': { [LOGIN_CARD]: cardWith('title: CafÃ© €5') } },
    },
    { name: 'A support doc', files: { 'one-shots/README.md': Buffer.from('Caf\xE9', 'latin1') }, issues: [] },
  ],
})

function saved(name: string, bytes: Buffer, title: string): Example {
  const issues = [`file-not-utf8:${LOGIN_CARD} live needs_review`]
  return { name, files: { [LOGIN_CARD]: bytes }, issues, fixed: { [LOGIN_CARD]: cardWith(title) } }
}
