import type { Card } from '../src/board/card.js'
import { addField, rewriteField } from '../src/card/edit.js'
import { oneOf } from '../src/card/format.js'
import { cardWith, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard, keepingWords, setValue } from '../src/fixers/card-fix.js'
import { mentionsOf } from '../src/moves/referrers.js'
import { quoted } from '../src/text/words.js'

export default defineRule({
  code: 'schema-missing-kind',
  category: 'migration',
  summary: 'A legacy card does not say `kind: task`.',
  docs: `The board takes it for a card because of its \`type\` alone.

Adding \`kind: task\` as the first field, or correcting \`kind: Task\`, is safe. Another \`kind\` is never overwritten
by a safe fix: the options declare the file a task, or, if no card links to it, rename its \`type\` so that it no longer
reads as one.`,

  check({ board, card }, report) {
    const { frontmatter } = card
    if (frontmatter.boardValue('kind') === 'task') return
    const kind = frontmatter.field('kind')
    const at = (kind ?? frontmatter.field('type'))?.inlineSpan
    const declare = setValue(card, 'kind', 'task', 'Write "kind: task"')
    const description = 'Expected exactly "kind: task"; without it, only its type can make this file a card.'
    if (!kind) {
      report({
        at,
        description,
        fix: editCard(card, 'set-task', 'Add "kind: task"', () => addField(frontmatter, 'kind', 'task', 'first')),
      })
    } else if (kind.isEmpty || oneOf(['task'], kind.text)) {
      report({ at, description, fix: declare })
    } else {
      report({
        at,
        description: `Its kind is ${quoted(kind.texts.join(', '))}; expected "task", since its type makes it a card.`,
        options: () => [
          keepingWords(declare, card, 'kind', kind.texts),
          ...(mentionsOf(board, card.stem).length > 0 ? [] : [markAsDoc(card)]),
        ],
      })
    }
  },

  examples: () => [
    legacy('A card from an older release', [], 'safe'),
    legacy('Another letter case', ['kind: Task'], 'safe'),
    legacy('A capitalised key', ['Kind: task'], 'safe'),
    {
      ...legacy('Another kind', ['kind: planning'], 'needs_review'),
      fixed: { [LOGIN_CARD]: `${cardWith()}\nFormer kind: planning\n` },
      others: { 'not-a-card': { [LOGIN_CARD]: fenced('kind: planning', 'doc_type: one-shot', 'status: drafting') } },
    },
    {
      name: 'Another letter case, and an invalid type',
      files: { [LOGIN_CARD]: fenced('kind: Task', 'type: bug', 'status: drafting') },
      issues: [
        `schema-invalid:${LOGIN_CARD}#type live needs_review`,
        `schema-missing-kind:${LOGIN_CARD} migration safe`,
      ],
      fixed: { [LOGIN_CARD]: fenced('kind: task', 'type: bug', 'status: drafting') },
    },
    {
      name: 'Frontmatter that is not a card',
      files: {
        'one-shots/pipeline.md': fenced('kind: Task', 'name: build'),
        'one-shots/notes.md': fenced('Type: Ongoing', 'Status: Done'),
        'one-shots/nested.md': fenced('card: # as planned', '  kind: task'),
      },
      issues: [],
    },
  ],
})

function markAsDoc(card: Card): Fix {
  const { frontmatter } = card
  return editCard(card, 'not-a-card', 'Rename type to doc_type, so that it is a support doc', () =>
    frontmatter
      .named('type')
      .map((field) => rewriteField(frontmatter, field, field.text ?? field.texts, { name: 'doc_type' })),
  )
}

function legacy(name: string, kind: string[], confidence: string): Example {
  return {
    name,
    files: { [LOGIN_CARD]: fenced(...kind, 'type: one-shot', 'status: drafting') },
    issues: [`schema-missing-kind:${LOGIN_CARD} migration ${confidence}`],
    fixed: { [LOGIN_CARD]: cardWith() },
  }
}
