import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import { setValue } from '../src/fixers/card-fix.js'
import { likelyTitles } from '../src/fixers/naming.js'

export default defineRule({
  code: 'schema-empty-title',
  category: 'migration',
  summary: 'The title is empty.',
  docs: `The board shows the stem of a card with no \`title\` or with \`title: null\`. For \`title: ''\` or a bare \`title:\`, as
YAML libraries and property editors write them, it shows nothing.

The options take the title from the body's first heading, or from the slug.`,

  check({ card }, report) {
    const { frontmatter } = card
    const field = frontmatter.isPlain ? undefined : frontmatter.field('title')
    // A value below the key is left to frontmatter-multiline, and a second title to frontmatter-duplicate-key.
    if (!field?.visible || field.below !== 'nothing' || frontmatter.named('title').length > 1) return
    if (!['', '""', "''"].includes(field.inline)) return
    report({
      at: field.inlineSpan,
      description: 'Empty title; expected text. The board shows this card without one.',
      options() {
        const [best, ...others] = likelyTitles(card)
        return [setValue(card, 'title', best), ...others.map((title) => setValue(card, 'title', title))]
      },
    })
  },

  examples: () => [
    ...["title: ''", 'title: ""', 'title:'].map((line) => ({
      name: `Written as ${line}`,
      files: { [LOGIN_CARD]: `${cardWith(line)}\n# Fix the login\n` },
      issues: [`schema-empty-title:${LOGIN_CARD} migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith('title: Fix the login')}\n# Fix the login\n` },
      others: { 'set-fix-login': { [LOGIN_CARD]: `${cardWith('title: fix login')}\n# Fix the login\n` } },
    })),
    {
      name: 'No title, and other empty values',
      files: { [LOGIN_CARD]: cardWith('title: null', "category: ''") },
      issues: [],
    },
  ],
})
