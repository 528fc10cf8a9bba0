import { isCanonicalStem } from '../src/board/names.js'
import { cardIn, cardWith, DOMAIN_CARD, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { canonicalStem } from '../src/fixers/naming.js'
import { moveCardFix } from '../src/moves/relocation.js'
import { nameOf } from '../src/text/paths.js'

export default defineRule({
  code: 'filename-not-canonical',
  category: 'migration',
  uniformOptions: true,
  summary: "A card's name is not `YYYY-MM-DD-HHMM-<slug>.md`.",
  docs: `It is a live issue when the extension (\`.MD\`, \`.markdown\`) keeps the card off the board.

The option renames the card, its work directory and every link to either, together. The stamp comes from the name, else
from \`created\` or \`updated\`, else from today's date. A name that is taken gets a number.

If an archived card has the old name too, the links of current cards follow the rename, and those in the archive stay.`,

  check({ board, card }, report) {
    const hidden = !card.name.endsWith('.md')
    if (!hidden && isCanonicalStem(card.stem)) return
    report({
      category: hidden ? 'live' : 'migration',
      description: hidden
        ? 'The file name does not end in lower-case ".md"; the card is not on the board.'
        : 'Non-canonical file name, expected YYYY-MM-DD-HHMM-<slug>.md.',
      options: () => [
        moveCardFix(
          board,
          card,
          card.place.folder,
          'rename',
          (path) => `Rename it to ${nameOf(path)}`,
          canonicalStem(board, card),
        ),
      ],
    })
  },

  examples: (): Example[] => [
    {
      name: 'A name of its own, with a work directory and links to both',
      files: {
        'one-shots/Fix Login.md': cardWith('created: 2026-03-30T08:00Z'),
        'one-shots/Fix Login/plan.md': 'Steps.\n',
        [KEYS_CARD]: `${cardWith('depends_on:', '- Fix Login')}\nSee [the plan](Fix%20Login/plan.md#steps).\n`,
      },
      issues: ['filename-not-canonical:one-shots/Fix Login.md migration needs_review'],
      fixed: {
        'one-shots/Fix Login.md': null,
        'one-shots/Fix Login/plan.md': null,
        [LOGIN_CARD]: cardWith('created: 2026-03-30T08:00Z'),
        [`one-shots/${LOGIN}/plan.md`]: 'Steps.\n',
        [KEYS_CARD]: `${cardWith('depends_on:', `- ${LOGIN}`)}\nSee [the plan](${LOGIN}/plan.md#steps).\n`,
      },
    },
    {
      name: 'An extension that keeps the card off the board',
      files: { [`one-shots/${LOGIN}.MD`]: cardWith() },
      issues: [`filename-not-canonical:one-shots/${LOGIN}.MD live needs_review`],
      fixed: { [`one-shots/${LOGIN}.MD`]: null, [LOGIN_CARD]: cardWith() },
    },
    {
      name: 'An archived card has the old name too',
      files: {
        'one-shots/fix-login.md': cardWith('created: 2026-03-30T08:00Z'),
        'archive/one-shots/fix-login.md': cardIn('done'),
        [KEYS_CARD]: cardWith('depends_on:', '- fix-login'),
        [`archive/${DOMAIN_CARD}`]: cardIn('done', 'parent_task: fix-login'),
      },
      issues: [
        'filename-not-canonical:one-shots/fix-login.md migration needs_review',
        'org-duplicate-stem:one-shots/fix-login.md migration needs_review',
      ],
      fixed: {
        'one-shots/fix-login.md': null,
        [LOGIN_CARD]: cardWith('created: 2026-03-30T08:00Z'),
        [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`),
      },
    },
    {
      name: 'The name is taken in another letter case, and an archived card names the old one',
      files: {
        'one-shots/2026-03-30 0800 Fix Lógin.md': cardWith(),
        [`one-shots/${LOGIN.toUpperCase()}/notes.txt`]: 'Not its own.\n',
        [`archive/${DOMAIN_CARD}`]: cardIn('done', 'parent_task: 2026-03-30 0800 Fix Lógin'),
      },
      issues: ['filename-not-canonical:one-shots/2026-03-30 0800 Fix Lógin.md migration needs_review'],
      fixed: {
        'one-shots/2026-03-30 0800 Fix Lógin.md': null,
        [`one-shots/${LOGIN}-2.md`]: cardWith(),
        [`archive/${DOMAIN_CARD}`]: cardIn('done', `parent_task: ${LOGIN}-2`),
      },
    },
  ],
})
