import type { Card } from '../src/board/card.js'
import { addField, setField } from '../src/card/edit.js'
import { TYPE_OF } from '../src/card/format.js'
import { cardWith, fenced, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { mentionsOf } from '../src/moves/referrers.js'
import type { Splice } from '../src/text/splice.js'
import { quoted } from '../src/text/words.js'

export default defineRule({
  code: 'schema-undeclared-card',
  category: 'migration',
  scope: 'undeclared',
  summary: 'A file in a collection has a status and calls itself a task, but not with `kind: task`.',
  docs: `\`type: task\`, \`type: todo\`, \`type: oneshot\` and the like do not make a card, so the file is not on the board. Other
tools write them too, so this is live only if an active card links to the file. It gets no other issue.

The options make it a card of its collection's type, or, if no card links to it, mark it as a support doc.`,

  check({ board, card }, report) {
    const { frontmatter } = card
    const field = frontmatter.intendedValue('kind') ? frontmatter.field('kind') : frontmatter.field('type')
    const type = card.type ?? TYPE_OF[card.place.collection ?? 'one-shots']
    const mentions = mentionsOf(board, card.stem).filter((mention) => mention.card !== card)
    const declare = editCard(card, 'make-card', `Make it a card: set kind to task and type to ${type}`, () => [
      ...setKind(card, 'task'),
      ...setField(frontmatter, 'type', type),
    ])
    const markAsDoc = editCard(card, 'not-a-card', 'Mark it as a support doc: set kind to doc', () =>
      setKind(card, 'doc'),
    )
    report({
      category: mentions.some((mention) => mention.card.active) ? 'live' : 'migration',
      at: field?.inlineSpan,
      description: `Found ${quoted(`${field?.key}: ${field?.text}`)}; a card has "kind: task". This file is not on the board.`,
      options: () => (mentions.length > 0 ? [declare] : [declare, markAsDoc]),
    })
  },

  examples: (): Example[] => [
    ...['task', 'Todo', 'one_shot'].map((type) => ({
      name: `The type is ${type}`,
      files: { [LOGIN_CARD]: fenced(`type: ${type}`, 'status: drafting') },
      issues: [`schema-undeclared-card:${LOGIN_CARD} migration needs_review`],
      fixed: { [LOGIN_CARD]: cardWith() },
      others: { 'not-a-card': { [LOGIN_CARD]: fenced('kind: doc', `type: ${type}`, 'status: drafting') } },
    })),
    {
      name: 'A card links to it',
      files: { [LOGIN_CARD]: fenced('type: task', 'status: drafting'), [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`) },
      issues: [`schema-undeclared-card:${LOGIN_CARD} live needs_review`],
      fixed: { [LOGIN_CARD]: cardWith() },
    },
    {
      name: 'Support docs',
      files: {
        'one-shots/no-status.md': fenced('type: task'),
        'one-shots/own-kind.md': fenced('kind: plan', 'type: task', 'status: drafting'),
        'one-shots/2026-03-30-0830-doing-fix-login.md': fenced('type: task', 'status: drafting'),
      },
      issues: [],
    },
  ],
})

function setKind({ frontmatter }: Card, kind: string): Splice[] {
  return frontmatter.field('kind')
    ? setField(frontmatter, 'kind', kind)
    : [addField(frontmatter, 'kind', kind, 'first')]
}
