import { type Side, takeSide, unresolvedConflicts } from '../src/card/conflicts.js'
import { cardIn, cardWith, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { replace } from '../src/text/splice.js'
import { quoted } from '../src/text/words.js'

export default defineRule({
  code: 'merge-conflict',
  category: 'live',
  scope: 'conflicted',
  uniformOptions: true,
  summary: 'A card holds conflict markers, outside code blocks.',
  docs: `The card gets no other issue until the conflict is gone. The options keep our side (1) or theirs (2) of every hunk.
Markers left over from a hunk that was resolved by hand are removed.`,

  check({ card }, report) {
    const { text } = card.document
    const conflicts = unresolvedConflicts(card.document)
    const [first] = conflicts
    if (!first) return
    const keep = (side: Side, key: string, title: string): Fix =>
      editCard(card, key, title, () => replace({ start: 0, end: text.length }, takeSide(text, conflicts, side)))
    const hunk = conflicts.find(({ ours, theirs }) => ours.text || theirs.text)
    const choose = (side: Side): Fix =>
      keep(side, `keep-${side}`, `Keep ${side}${hunk?.[side].label ? ` (${quoted(hunk[side].label)})` : ''}`)
    report({
      at: { start: first.start, end: first.start },
      description: 'A merge left conflict markers here, so the agent may read both sides as one card.',
      options: () =>
        hunk ? [choose('ours'), choose('theirs')] : [keep('ours', 'remove-markers', 'Remove the leftover markers')],
    })
  },

  examples: () => [
    conflicted(
      'In the frontmatter',
      fenced('kind: task', 'type: one-shot', conflict('status: blocked', 'status: paused')),
      cardIn('blocked'),
    ),
    conflicted(
      'In the body, with the base',
      `${cardWith()}${conflict('One.\n||||||| base\nNone.', 'Two.')}\n`,
      `${cardWith()}One.\n`,
    ),
    conflicted(
      'Around the whole file',
      `${conflict(cardIn('blocked').trim(), cardIn('paused').trim())}\n`,
      cardIn('blocked'),
    ),
    conflicted('Half resolved', `${cardWith()}One.\n=======\n>>>>>>> origin/main\n`, `${cardWith()}One.\n`),
    { name: 'A deep quotation', files: { [LOGIN_CARD]: `${cardWith()}>>>>>>> who said this first\n` }, issues: [] },
    {
      name: 'An example in a code block',
      files: { [LOGIN_CARD]: `${cardWith()}\nMerges\n=======\n\n~~~\n${conflict('a', 'b')}\n~~~\n` },
      issues: [],
    },
  ],
})

function conflict(ours: string, theirs: string): string {
  return ['<<<<<<< HEAD', ours, '=======', theirs, '>>>>>>> origin/main'].join('\n')
}

function conflicted(name: string, before: string, after: string): Example {
  const issues = [`merge-conflict:${LOGIN_CARD} live needs_review`]
  return { name, files: { [LOGIN_CARD]: before }, issues, fixed: { [LOGIN_CARD]: after } }
}
