import { namesAnotherKind } from '../src/board/history.js'
import { isMarkdown } from '../src/board/names.js'
import type { Document } from '../src/card/document.js'
import { COLLECTIONS, TRASH } from '../src/card/format.js'
import { cardIn, cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, ExampleChanges } from '../src/engine/rule.js'
import { markAsNote } from '../src/fixers/card-fix.js'
import { restoreCard, toTrash } from '../src/fixers/restore-card.js'
import { Relocation } from '../src/moves/relocation.js'
import type { Edit } from '../src/snapshot/edits.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { folderOf, join } from '../src/text/paths.js'

const CODE = 'card-lost'
const BODY = '\nUsers are logged out.\n'
const BASE = cardWith('title: Fix login') + BODY

export default defineRule({
  code: CODE,
  category: 'live',
  scope: 'lost',
  summary: 'A card that was active is still a file, but no longer a card on the board; or a merge has dropped a card.',
  docs: `The card was emptied, cut short or overwritten, lost its frontmatter or its \`kind\` and \`type\`, got another extension,
or was moved into a work directory or the task root. It is not reported if another issue says why the card is off the board, or
if the file names another \`kind\`. Deleting, archiving or trashing a card is no issue, nor is moving a finished one.

\`--staged\`, \`--since\`, the hook and the Action know the card from their base. Any lint also finds one that was overwritten in
place, if the [journal, the index or \`HEAD\` has it](contributing/formats.md#damaged-cards).

A merge has dropped a card if it lacks one that both sides have, or that one has made. That holds for archived cards too,
and for one that a side has edited, if git has followed the other's move to \`.trash/\`.

\`restore\` brings the card back and keeps any new text; content that is not text goes to \`.trash/\`.
\`not-a-card\` sets \`kind: note\`, and \`trash\` moves the file to \`.trash/\`. \`fix\` takes the base from \`--since\`,
or else uses \`HEAD\`.`,

  check({ board, lost }, report) {
    const { card, path } = lost
    const document = kindOf(board.snapshot, path) === 'file' ? board.snapshot.read(path) : undefined
    if (namesAnotherKind(document) || card.silences(CODE) || board.config.ignores(card.path) || !card.document.editable)
      return
    if (lost.trashed) {
      const { trashed } = lost
      const trash = (): Edit[] => [
        { kind: 'write', ...trashed },
        { kind: 'write', path: new Relocation(board).moveInto(path, folderOf(trashed.path)), text: card.document.text },
      ]
      report({
        description: `One side of the merge edited this card, and git put the edit into ${trashed.path}, where the other had moved it.`,
        options: () => [
          restoreCard(board, card),
          { key: 'trash', title: `Keep both versions in ${TRASH}/`, edits: trash },
        ],
      })
      return
    }
    if (lost.isDropped) {
      const trash = (): Edit[] => [{ kind: 'write', path: join(TRASH, path), text: card.document.text }]
      report({
        description: 'The merge has dropped this card, though neither side deleted it.',
        options: () => [restoreCard(board, card), { key: 'trash', title: `Keep it in ${TRASH}/`, edits: trash }],
      })
      return
    }
    report({
      description:
        path === card.path
          ? `Expected a card, as before, but ${damageOf(document)}; it has left the board.`
          : `Expected this card at ${card.path}, as before; here it is ${document?.text.trim() === '' ? 'empty' : 'not on the board'}.`,
      options: () => [
        restoreCard(board, card, path),
        ...(document && canBeNote(document, path) ? [markAsNote(path, document)] : []),
        { key: 'trash', title: `Move it to ${TRASH}/`, edits: () => [toTrash(board, path)] },
      ],
    })
  },

  exampleBase: { [LOGIN_CARD]: BASE },
  examples: (): Example[] => [
    overwritten('Overwritten with a note', 'The cookie expires early.\n', `${BASE}\nThe cookie expires early.\n`),
    overwritten('Its frontmatter is gone', `${BODY}Since Monday.\n`, `${BASE}Since Monday.\n`),
    overwritten('A write that was cut short', '---\nkin', BASE, Buffer.from('---\nkin')),
    overwritten('Emptied', '', BASE, new Uint8Array()),
    {
      ...overwritten('Filled with zeros', '', BASE, new Uint8Array(8)),
      others: { trash: trashed(LOGIN_CARD, '\0'.repeat(8)) },
    },
    {
      ...overwritten('Without `kind` and `type`, and with a new status', fenced('status: paused'), ''),
      fixed: { [LOGIN_CARD]: fenced('kind: task', 'type: one-shot', 'title: Fix login', 'status: paused') + BODY },
      others: {
        'not-a-card': { [LOGIN_CARD]: fenced('status: paused', 'kind: note') },
        trash: trashed(LOGIN_CARD, fenced('status: paused')),
      },
      issues: [`${CODE}:${LOGIN_CARD} live needs_review`],
    },
    {
      ...overwritten(
        'Cut short after its status',
        BASE.slice(0, BASE.indexOf('title')),
        BASE,
        Buffer.from(BASE.slice(0, BASE.indexOf('title'))),
      ),
      issues: [`${CODE}:${LOGIN_CARD} live needs_review`],
      others: { trash: trashed(LOGIN_CARD, BASE.slice(0, BASE.indexOf('title'))) },
    },
    overwritten(
      'A new version, below a remark',
      `Updated:\n\n${BASE.replace('drafting', 'blocked')}`,
      `${BASE.replace('drafting', 'blocked')}\nUpdated:\n`,
    ),
    {
      name: 'A mistyped kind, and no type',
      files: { [LOGIN_CARD]: fenced('kind: tsak') },
      issues: [`${CODE}:${LOGIN_CARD} live needs_review`],
      fixed: { [LOGIN_CARD]: BASE },
      others: {
        'not-a-card': { [LOGIN_CARD]: fenced('kind: note') },
        trash: trashed(LOGIN_CARD, fenced('kind: tsak')),
      },
    },
    { ...moved('Moved to the task root', `${LOGIN}.md`), others: { trash: trashed(`${LOGIN}.md`, BASE) } },
    { name: 'Finished, and moved to a folder of its own', files: { [`done/${LOGIN}.md`]: cardIn('done') }, issues: [] },
    moved('Renamed to .txt', `one-shots/${LOGIN}.txt`),
    moved('Moved into a work directory', `one-shots/${LOGIN}/card.md`),
    movedAndEmptied('Moved and emptied', `one-shots/${LOGIN}/${LOGIN}.md`),
    movedAndEmptied('Archived and emptied', `archive/${LOGIN_CARD}`),
    {
      name: 'Dropped by a merge',
      merge: {
        base: { [LOGIN_CARD]: BASE },
        ours: { [LOGIN_CARD]: `${BASE}Since Monday.\n` },
        theirs: { [LOGIN_CARD]: BASE },
      },
      files: { 'one-shots/.gitkeep': new Uint8Array() },
      issues: [`${CODE}:${LOGIN_CARD} live needs_review`],
      fixed: { 'one-shots/.gitkeep': '', [LOGIN_CARD]: `${BASE}Since Monday.\n` },
      others: { trash: { 'one-shots/.gitkeep': '', [`${TRASH}/${LOGIN_CARD}`]: `${BASE}Since Monday.\n` } },
    },
    { name: 'It names another kind', files: { [LOGIN_CARD]: fenced('kind: planning') }, issues: [] },
    { name: 'Archived', files: { [`archive/${LOGIN_CARD}`]: cardIn('done') }, issues: [] },
    { name: 'Trashed', files: { [`${TRASH}/${LOGIN_CARD}`]: BASE }, issues: [] },
    { name: 'Deleted, beside a picture of its name', files: { [`one-shots/${LOGIN}.png`]: 'PNG' }, issues: [] },
    {
      name: 'Another issue says why',
      files: { [LOGIN_CARD]: cardIn('wip') },
      issues: [`schema-invalid:${LOGIN_CARD}#status live needs_review`],
    },
  ],
})

/** Among the cards, a file that keeps a card's type is still one, whatever its kind. */
function canBeNote({ editable, text, frontmatter }: Document, path: string): boolean {
  const isScanned = isMarkdown(path) && ['', ...COLLECTIONS].includes(folderOf(path))
  return editable && !text.includes('\0') && !(isScanned && frontmatter?.meansCard)
}

function damageOf(document: Document | undefined): string {
  if (!document) return 'it is not a regular file'
  if (document.text.trim() === '') return 'the file is empty'
  if (/^\0+$/.test(document.text)) return 'the file holds only zero bytes'
  if (document.frontmatter?.meansCard) return 'the file is cut short'
  return document.frontmatter?.fenced ? 'it has neither "kind: task" nor a card\'s type' : 'it has no frontmatter'
}

function trashed(path: string, text: string): ExampleChanges {
  return { [path]: null, [join(TRASH, path)]: text }
}

/** `bytes` are for a file that has no line endings to vary. */
function overwritten(name: string, text: string, restored: string, bytes?: Uint8Array): Example {
  return {
    name,
    files: { [LOGIN_CARD]: bytes ?? text },
    issues: [`${CODE}:${LOGIN_CARD} live needs_review`, 'org-collection-root-clutter:one-shots migration needs_review'],
    fixed: { [LOGIN_CARD]: restored },
    others: { 'not-a-card': { [LOGIN_CARD]: fenced('kind: note') + text }, trash: trashed(LOGIN_CARD, text) },
  }
}

function moved(name: string, path: string): Example {
  return {
    name,
    files: { [path]: BASE },
    issues: [`${CODE}:${path} live needs_review`],
    fixed: { [path]: null, [LOGIN_CARD]: BASE },
    others: { 'not-a-card': { [path]: BASE.replace('kind: task', 'kind: note') }, trash: trashed(path, BASE) },
  }
}

function movedAndEmptied(name: string, path: string): Example {
  return {
    ...moved(name, path),
    files: { [path]: new Uint8Array() },
    others: { 'not-a-card': { [path]: fenced('kind: note') }, trash: trashed(path, '') },
  }
}
