import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { type Conflict, type Side, takeSide, unresolvedConflicts } from '../src/card/conflicts.js'
import { TRASH } from '../src/card/format.js'
import { cardIn, cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix, Options } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { mergeCard, withMarkers } from '../src/merge/card.js'
import { otherCardIn, TWO_CARDS } from '../src/merge/identity.js'
import { resolutionsOf } from '../src/merge/markers.js'
import { opposite, SIDES } from '../src/merge/three-way.js'
import { Relocation } from '../src/moves/relocation.js'
import type { Edit } from '../src/snapshot/edits.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { firstFree, join } from '../src/text/paths.js'
import { plural, quoted } from '../src/text/words.js'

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
deleted the card moves it to \`.trash/\`. Markers left over from a hunk that was resolved by hand are removed.`,

  check({ board, card }, report) {
    const conflicts = unresolvedConflicts(card.document)
    const [first] = conflicts
    if (!first) return
    const isWholeFile = card.document.text.slice(0, first.start).trim() + card.document.text.slice(first.end) === ''
    report({
      at: { start: first.start, end: first.start },
      description: 'Unresolved merge conflict; both sides are read as one card.',
      options: () => (isWholeFile && wholeCardOptions(board, card, first)) || hunkOptions(card, conflicts),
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

function hunkOptions({ path, document: { text } }: Card, conflicts: readonly Conflict[]): Options {
  const marked = conflicts.filter(({ ours, theirs }) => ours.text || theirs.text)
  const [first] = marked
  if (!first) return [write('remove-markers', 'Remove the leftover markers', path, takeSide(text, conflicts))]
  const resolutions = resolutionsOf(text, conflicts)
  const known = resolutions?.hunks ?? []
  const [hunk = { ours: first.ours.text, theirs: first.theirs.text }] = known
  const count = known.length || marked.length
  const more = count > 1 ? `, and the same side of ${plural(count - 1, 'more hunk')}` : ''
  const choose = (side: Side): Fix => {
    const result = resolutions?.[side] ?? takeSide(text, conflicts, side)
    const title = result === resolutions?.both ? 'The same as keep-both' : `Keep ${describe(first, hunk, side)}${more}`
    return write(`keep-${side}`, title, path, result)
  }
  if (resolutions?.both === undefined) return [choose('ours'), choose('theirs')]
  return [
    write('keep-both', 'Keep the changes of both sides', path, resolutions.both),
    choose('theirs'),
    choose('ours'),
  ]
}

/** For the markers that the merge driver and `merge` put around a whole file. */
function wholeCardOptions(board: Board, card: Card, conflict: Conflict): Options | undefined {
  const { path, place, stem, document } = card
  const textOf = (side: Side): string => takeSide(document.text, [conflict], side)
  const texts = { ours: conflict.ours.text, theirs: conflict.theirs.text }
  const keep = (side: Side): Fix => write(`keep-${side}`, `Keep ${describe(conflict, texts, side)}`, path, textOf(side))

  const deleter = SIDES.find((side) => texts[side] === '')
  if (deleter) {
    const restore = write(
      `keep-${opposite(deleter)}`,
      'Keep the card, as it was edited',
      path,
      textOf(opposite(deleter)),
    )
    const to = new Relocation(board).moveInto(path, join(TRASH, place.folder))
    const edits = (): Edit[] => [...restore.edits(), { kind: 'move', from: path, to }]
    return [restore, { key: `keep-${deleter}`, title: `Move it to ${TRASH}/, as it was deleted`, edits }]
  }
  const keepBoth = (title: string, side: Side, otherPath: string, otherText: () => string): Options => {
    const edits = (): Edit[] => [...keep(side).edits(), { kind: 'write', path: otherPath, text: otherText() }]
    return [{ key: 'keep-both', title, edits }, keep('theirs'), keep('ours')]
  }
  for (const side of SIDES) {
    const otherStem = otherCardIn(conflict[side].label)
    if (otherStem === undefined || otherStem.includes('/')) continue
    const [other] = board.cardsWith(otherStem)
    const versions = { base: conflict.base ?? '', ours: other?.document.text ?? textOf(side), theirs: textOf(side) }
    const otherPath = other?.path ?? join(place.folder, `${otherStem}.md`)
    return keepBoth(`Move the edit to ${otherStem}`, opposite(side), otherPath, () => withMarkers(mergeCard(versions)))
  }
  if (conflict.theirs.label !== TWO_CARDS.theirs) return undefined
  const pathOf = (name: string): string => join(place.folder, `${name}.md`)
  const { name } = firstFree(stem, '.md', (one) => !board.has(one) && !kindOf(board.snapshot, pathOf(one)))
  return keepBoth(
    `Keep both cards, the second as ${name}; then merge makes its links follow`,
    'ours',
    pathOf(name),
    () => textOf('theirs'),
  )
}

function write(key: string, title: string, path: string, text: string): Fix {
  return { key, title, edits: () => [{ kind: 'write', path, text }] }
}

function describe(conflict: Conflict, texts: Readonly<Record<Side, string>>, side: Side): string {
  const linesIn = (text: string): string[] => text.match(/\S.*/g) ?? []
  const other = new Set(linesIn(texts[opposite(side)]))
  const { label } = conflict[side]
  const own = linesIn(texts[side])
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
