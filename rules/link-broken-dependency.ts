import { cardIn, cardWith, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { brokenLinks } from '../src/fixers/broken-links.js'

export default defineRule({
  code: 'link-broken-dependency',
  category: 'live',
  summary: "A `depends_on` entry is no card's stem.",
  docs: `A stem is a card's file name without \`.md\`. Any card in a collection or the archive counts, also one that the
runtime drops. Only active cards are checked.

The fix is safe when the entry can mean only one card: its slug, file name, path or wikilink. Otherwise the options are
the nearest stems that tie no knot, and removing the entry.`,

  check({ board, card }, report) {
    for (const finding of brokenLinks(board, card, 'depends_on', 'the agent sees a missing dependency')) report(finding)
  },

  examples: () => [
    broken('A slug, as the board shows it', 'fix-login', 'safe'),
    broken('A path', `tasks/${LOGIN_CARD}`, 'safe'),
    broken('A wikilink', `[[${LOGIN}]]`, 'safe'),
    broken('A wikilink with a label, which would be lost', `[[${LOGIN}|Log in]]`, 'needs_review'),
    broken('A web address that ends in a slug', 'https://example.com/fix-login', 'needs_review'),
    broken('A stem with a remark', `${LOGIN} (the schema part)`, 'needs_review'),
    broken('Another letter case', LOGIN.toUpperCase(), 'safe'),
    broken('The right slug under another date', '2026-05-01-fix-login', 'needs_review'),
    broken('A typo', '2026-03-30-0800-fix-logn', 'needs_review'),
    broken('A typo in a slug', 'fix-logn', 'needs_review'),
    {
      name: 'Nothing like it',
      files: { [KEYS_CARD]: cardWith('depends_on:', '- buy-milk'), [LOGIN_CARD]: cardWith() },
      issues: [`link-broken-dependency:${KEYS_CARD}#buy-milk live needs_review`],
      fixed: { [KEYS_CARD]: cardWith('depends_on: []') },
    },
    {
      name: 'An archived card exists',
      files: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`), [`archive/${LOGIN_CARD}`]: cardIn('done') },
      issues: [],
    },
  ],
})

function broken(name: string, entry: string, confidence: string): Example {
  return {
    name,
    files: { [KEYS_CARD]: cardWith('depends_on:', `- ${entry}`), [LOGIN_CARD]: cardWith() },
    issues: [`link-broken-dependency:${KEYS_CARD}#${entry} live ${confidence}`],
    fixed: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) },
  }
}
