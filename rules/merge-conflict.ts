import { type Side, takeSide, unresolvedConflicts } from '../src/card/conflicts.js'
import { cardIn, cardWith, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard } from '../src/remedy/card-fix.js'
import { replace } from '../src/text/splice.js'
import { plural, quoted } from '../src/text/words.js'

export default defineRule({
  code: 'merge-conflict',
  category: 'live',
  scope: 'conflicted',
  uniformOptions: true,
  summary: 'A card holds conflict markers, outside code blocks.',
  docs: `The card gets no other issue until the conflict is gone. The options keep our side (1) or theirs (2) of every hunk.`,

  *check({ card }) {
    const { text } = card.document
    const conflicts = unresolvedConflicts(card.document)
    const [first] = conflicts
    if (!first) return
    const keep = (side: Side): Fix =>
      editCard(card, `Keep ${side}${first[side].label && ` (${quoted(first[side].label)})`}`, () =>
        replace({ start: 0, end: text.length }, takeSide(text, conflicts, side)),
      )
    yield {
      at: { start: first.start, end: first.start },
      description: `A merge left ${plural(conflicts.length, 'conflict')} here, so the agent reads both sides as one card.`,
      options: () => [keep('ours'), keep('theirs')],
    }
  },

  examples: () => [
    conflicted(
      'In the frontmatter',
      fenced('kind: task', 'type: one-shot', hunk('status: blocked', 'status: paused')),
      cardIn('blocked'),
    ),
    conflicted(
      'In the body, with the base',
      `${cardWith()}${hunk('One.\n||||||| base\nNone.', 'Two.')}\n`,
      `${cardWith()}One.\n`,
    ),
    conflicted(
      'Around the whole file',
      `${hunk(cardIn('blocked').trim(), cardIn('paused').trim())}\n`,
      cardIn('blocked'),
    ),
    {
      name: 'An example in a code block',
      files: { [LOGIN_CARD]: `${cardWith()}\nMerges\n=======\n\n~~~\n${hunk('a', 'b')}\n~~~\n` },
      issues: [],
    },
  ],
})

function hunk(ours: string, theirs: string): string {
  return ['<<<<<<< HEAD', ours, '=======', theirs, '>>>>>>> origin/main'].join('\n')
}

function conflicted(name: string, before: string, after: string): Example {
  const issues = [`merge-conflict:${LOGIN_CARD} live needs_review`]
  return { name, files: { [LOGIN_CARD]: before }, issues, fixed: { [LOGIN_CARD]: after } }
}
