import { type Conflict, type Side, takeSide, unresolvedConflicts } from '../src/card/conflicts.js'
import { cardIn, cardWith, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { replace } from '../src/text/splice.js'
import { plural, quoted } from '../src/text/words.js'

export default defineRule({
  code: 'merge-conflict',
  category: 'live',
  scope: 'conflicted',
  uniformOptions: true,
  summary: 'A card has conflict markers outside code blocks.',
  docs: `The card gets no other issue until the conflict is resolved. The options keep the first side of every hunk (1), which
git calls ours, or the second (2). A rebase swaps whose work is on which side, so each option gives its side's label and
the first line that differs. When all hunks are in the body, option 3 keeps both sides.

Markers left over from a hunk that was resolved by hand are removed.`,

  check({ card }, report) {
    const { text, frontmatter } = card.document
    const conflicts = unresolvedConflicts(card.document)
    const [first] = conflicts
    if (!first) return
    const keep = (key: string, title: string, ...sides: Side[]): Fix =>
      editCard(card, key, title, () => replace({ start: 0, end: text.length }, takeSide(text, conflicts, ...sides)))
    report({
      at: { start: first.start, end: first.start },
      description: 'Unresolved merge conflict; both sides are read as one card.',
      options() {
        const hunks = conflicts.filter(({ ours, theirs }) => ours.text || theirs.text)
        const [hunk] = hunks
        if (!hunk) return [keep('remove-markers', 'Remove the leftover markers')]
        const more = hunks.length > 1 ? `, and the same side of ${plural(hunks.length - 1, 'more hunk')}` : ''
        const choose = (side: Side): Fix => keep(`keep-${side}`, `Keep ${describe(hunk, side)}${more}`, side)
        // In the frontmatter, both sides would be duplicate keys.
        const isInBody = frontmatter === card.frontmatter && hunk.start >= frontmatter.bodyStart
        const both = isInBody ? [keep('keep-both', 'Keep both sides, one after the other', 'ours', 'theirs')] : []
        return [choose('ours'), choose('theirs'), ...both]
      },
    })
  },

  examples: () => [
    conflicted(
      'In the frontmatter',
      fenced('kind: task', 'type: one-shot', conflict('status: blocked', 'status: paused')),
      cardIn('blocked'),
      { 'keep-theirs': cardIn('paused') },
    ),
    conflicted(
      'In the body, with the base',
      `${cardWith()}${conflict('One.\n||||||| base\nNone.', 'Two.')}\n`,
      `${cardWith()}One.\n`,
      { 'keep-theirs': `${cardWith()}Two.\n`, 'keep-both': `${cardWith()}One.\nTwo.\n` },
    ),
    conflicted(
      'In both the frontmatter and the body',
      `${fenced('kind: task', 'type: one-shot', conflict('status: blocked', 'status: paused'))}${conflict('One.', 'Two.')}\n`,
      `${cardIn('blocked')}One.\n`,
      { 'keep-theirs': `${cardIn('paused')}Two.\n` },
    ),
    conflicted(
      'Around the whole file',
      `${conflict(cardIn('blocked').trim(), cardIn('paused').trim())}\n`,
      cardIn('blocked'),
      { 'keep-theirs': cardIn('paused') },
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

function describe(hunk: Conflict, side: Side): string {
  const linesIn = (text: string): string[] => text.match(/\S.*/g) ?? []
  const other = new Set(linesIn(hunk[side === 'ours' ? 'theirs' : 'ours'].text))
  const { label, text } = hunk[side]
  const own = linesIn(text)
  const line = own.find((candidate) => !other.has(candidate)) ?? own[0]
  const name = label ? `the side of ${quoted(label)}` : `the ${side === 'ours' ? 'first' : 'second'} side`
  return `${name}: ${line === undefined ? 'nothing' : quoted(line)}`
}

function conflict(ours: string, theirs: string): string {
  return ['<<<<<<< HEAD', ours, '=======', theirs, '>>>>>>> origin/main'].join('\n')
}

function conflicted(name: string, before: string, after: string, others: Record<string, string> = {}): Example {
  return {
    name,
    files: { [LOGIN_CARD]: before },
    issues: [`merge-conflict:${LOGIN_CARD} live needs_review`],
    fixed: { [LOGIN_CARD]: after },
    others: Object.fromEntries(Object.entries(others).map(([key, text]) => [key, { [LOGIN_CARD]: text }])),
  }
}
