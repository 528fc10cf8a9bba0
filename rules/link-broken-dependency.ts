import { cardIn, cardWith, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { brokenLinks } from '../src/fixers/broken-links.js'

export default defineRule({
  code: 'link-broken-dependency',
  category: 'live',
  summary: 'A `depends_on` entry is not the stem of any card.',
  docs: `A stem is a card's file name without \`.md\`. Any card in a collection or the archive counts, also one that is
not on the board. Only active cards are checked.

The fix is safe when the entry can mean only one card: its slug, file name, path or wikilink. Otherwise the first option
brings back the card that it names, if that is in another folder, \`.trash/\`, the journal, git's index or one of the last
1,000 commits. Then come the stems with its slug or nearly its spelling, less those that would create a cycle; removing the
entry; and last the cards that only share its date and time stamp, or belong to the same series. Text that is removed, or says more than a name, is kept in the body.`,

  check({ board, card }, report) {
    for (const finding of brokenLinks(board, card, 'depends_on', 'the dependency is missing on the board'))
      report(finding)
  },

  examples: () => [
    broken('A slug, as the board shows it', 'fix-login', 'safe'),
    broken('A path', `tasks/${LOGIN_CARD}`, 'safe'),
    broken('A wikilink', `[[${LOGIN}]]`, 'safe'),
    broken('A wikilink with a label', `[[${LOGIN}|Log in]]`, 'needs_review', `\`[[${LOGIN}|Log in]]\``),
    broken(
      'A web address that ends in a slug',
      'https://example.com/fix-login',
      'needs_review',
      'https://example.com/fix-login',
    ),
    broken('A stem with a remark', `${LOGIN} (the schema part)`, 'needs_review', `${LOGIN} (the schema part)`),
    broken('Another letter case', LOGIN.toUpperCase(), 'safe'),
    broken('The right slug under another date', '2026-05-01-fix-login', 'needs_review'),
    {
      ...broken('Only the stamp of another card', '2026-03-30-0800-buy-milk', 'needs_review'),
      fixed: { [KEYS_CARD]: `${cardWith('depends_on: []')}\nFormer depends_on: 2026-03-30-0800-buy-milk\n` },
      others: { 'use-fix-login': { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) } },
    },
    {
      name: 'A card in the trash',
      files: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`), [`.trash/${LOGIN_CARD}`]: cardWith() },
      issues: [`link-broken-dependency:${KEYS_CARD}#${LOGIN} live needs_review`],
      fixed: { [`.trash/${LOGIN_CARD}`]: null, [LOGIN_CARD]: cardWith() },
      others: { remove: { [KEYS_CARD]: `${cardWith('depends_on: []')}\nFormer depends_on: ${LOGIN}\n` } },
    },
    broken('The start of a slug', 'fix-log', 'needs_review'),
    broken('A typo', '2026-03-30-0800-fix-logn', 'needs_review'),
    broken('A typo in a slug', 'fix-logn', 'needs_review'),
    ...['legal has to sign off first', 'fix-email'].map((entry) => ({
      name: `Nothing is near "${entry}"`,
      files: { [KEYS_CARD]: cardWith('depends_on:', `- ${entry}`), [LOGIN_CARD]: cardWith() },
      issues: [`link-broken-dependency:${KEYS_CARD}#${entry} live needs_review`],
      fixed: { [KEYS_CARD]: `${cardWith('depends_on: []')}\nFormer depends_on: ${entry}\n` },
    })),
    {
      name: 'A slug of a card that is listed already',
      files: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`, '- fix-login'), [LOGIN_CARD]: cardWith() },
      issues: [`link-broken-dependency:${KEYS_CARD}#fix-login live safe`],
      fixed: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) },
    },
    {
      name: 'An archived card exists',
      files: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`), [`archive/${LOGIN_CARD}`]: cardIn('done') },
      issues: [],
    },
  ],
})

/** `kept` is the entry as the body has it, where pointing it at the card would lose words. */
function broken(name: string, entry: string, confidence: string, kept?: string): Example {
  const note = `\nFormer depends_on: ${kept ?? entry}\n`
  return {
    name,
    files: { [KEYS_CARD]: cardWith('depends_on:', `- ${entry}`), [LOGIN_CARD]: cardWith() },
    issues: [`link-broken-dependency:${KEYS_CARD}#${entry} live ${confidence}`],
    fixed: { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) + (kept ? note : '') },
    others: confidence === 'safe' ? {} : { remove: { [KEYS_CARD]: cardWith('depends_on: []') + note } },
  }
}
