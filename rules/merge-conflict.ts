import { unresolvedConflicts } from '../src/card/conflicts.js'
import { TRASH } from '../src/card/format.js'
import { cardIn, cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { conflictOptions } from '../src/merge/conflict-options.js'
import { TWO_CARDS } from '../src/merge/identity.js'

export default defineRule({
  code: 'merge-conflict',
  category: 'live',
  scope: 'conflicted',
  uniformOptions: true,
  summary: 'A card has conflict markers outside code blocks.',
  docs: `The card gets no other issue until the conflict is resolved. While the merge is in progress, run \`merge\` first: it
has the commits, where this rule has only the markers.

\`keep-ours\` and \`keep-theirs\` take one side where the two disagree, and keep the other fields, list items and notes of
both. A rebase swaps whose work is on which side, so each gives its side's label and the first line that differs. Unless
a field has two values, \`keep-both\` comes first and loses nothing. Where the sides only add to the body, the other two
keep one side's additions. Option 2 is always \`keep-theirs\`.

Markers that do not show the base cannot show a removal, so what only one side has counts as added. A side that has
deleted the card moves it to \`.trash/\`. Where the records show that the sides are two cards, \`keep-both\` keeps them apart.
Markers left over from a hunk that was resolved by hand are removed.`,

  check({ board, card }, report) {
    const conflicts = unresolvedConflicts(card.document)
    const [first] = conflicts
    if (!first) return
    report({
      at: { start: first.start, end: first.start },
      description: 'Unresolved merge conflict; both sides are read as one card.',
      options: () => conflictOptions(board, card, conflicts),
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
      `${cardWith()}One.\nTwo.\n`,
      { 'keep-theirs': `${cardWith()}Two.\n`, 'keep-ours': `${cardWith()}One.\n` },
    ),
    conflicted('Two notes', `${cardWith()}\n${conflict('One.', 'Two.')}\n`, `${cardWith()}\nOne.\n\nTwo.\n`, {
      'keep-theirs': `${cardWith()}\nTwo.\n`,
      'keep-ours': `${cardWith()}\nOne.\n`,
    }),
    conflicted(
      'One field in dispute, beside other changes',
      `---\nkind: task\ntype: one-shot\n${conflict('status: blocked\npriority: P1\n---\n\nOne.', 'status: paused\nassignee: agent-b\n---\n\nTwo.')}\n`,
      `${cardIn('blocked', 'priority: P1', 'assignee: agent-b')}\nOne.\n\nTwo.\n`,
      { 'keep-theirs': `${cardIn('paused', 'priority: P1', 'assignee: agent-b')}\nOne.\n\nTwo.\n` },
    ),
    conflicted(
      'A field changed and removed',
      cardWith('<<<<<<< ours', '=======', 'assignee: agent-b', '>>>>>>> theirs'),
      cardWith(),
      { 'keep-theirs': cardWith('assignee: agent-b') },
    ),
    {
      ...conflicted('Deleted and edited', `<<<<<<< ours\n=======\n${cardWith()}>>>>>>> theirs\n`, cardWith()),
      others: { 'keep-ours': { [LOGIN_CARD]: null, [`${TRASH}/${LOGIN_CARD}`]: cardWith() } },
    },
    {
      ...conflicted(
        'Two cards with one stem',
        `<<<<<<< ours\n${cardIn('blocked')}=======\n${cardIn('paused')}>>>>>>> ${TWO_CARDS.theirs}\n`,
        '',
        { 'keep-theirs': cardIn('paused'), 'keep-ours': cardIn('blocked') },
      ),
      fixed: { [LOGIN_CARD]: cardIn('blocked'), [`one-shots/${LOGIN}-2.md`]: cardIn('paused') },
    },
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
