import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { stemAt } from '../src/board/places.js'
import { oneOf, TERMINAL_STATUSES } from '../src/card/format.js'
import { Frontmatter } from '../src/card/frontmatter.js'
import { RECORD_KEY } from '../src/card/known-fields.js'
import { cardIn, cardWith, KEYS, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, ExampleFiles } from '../src/engine/rule.js'
import { mergeCard, withMarkers } from '../src/merge/card.js'
import type { Misplaced } from '../src/merge/misplaced.js'
import { moveWrites } from '../src/merge/move-writes.js'
import { resolved, type Three } from '../src/merge/three-way.js'
import { mentionsOf } from '../src/moves/referrers.js'
import { relink } from '../src/moves/relink.js'
import { ownWorkDir, Relocation } from '../src/moves/relocation.js'
import { withLines } from '../src/record/append.js'
import { type Line, parseLine } from '../src/record/line.js'
import { idOfStem, recordedLines } from '../src/record/record.js'
import { type Edit, spliceEdits } from '../src/snapshot/edits.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { groupBy } from '../src/text/collect.js'
import { bomLength, lineBreakOf } from '../src/text/lines.js'
import { firstFree, join } from '../src/text/paths.js'

const CODE = 'merge-misplaced'
const ARCHIVED = `archive/${LOGIN_CARD}`
const KEYS_CARD = `one-shots/${KEYS}.md`
const FINISHED = { [ARCHIVED]: cardIn('done'), [KEYS_CARD]: cardWith('title: Keys') }

type Of<Kind> = Extract<Misplaced, { kind: Kind }>

export default defineRule({
  code: CODE,
  category: 'live',
  scope: 'merged',
  summary: 'A merge has put an edit, a link or a work file on the wrong card, or apart from its card.',
  docs: `git pairs files by similarity. Where one branch finishes a card and makes another, it may take the new card for
the finished one, and merge the other branch's edit into it with no conflict. \`move-edit\` takes the edit off this card and
merges it into its own.

Every lint finds an edit that a command has made, as its line in the record names the card, and one card that git has left
in two folders or under two numbers. A hand edit, or a new link to a card that the other side
has given a number, is found while the merge is in progress, and afterwards by \`--since\` and the Action. During
a merge two more cases count, and \`merge\` mends them all: work files that stayed behind when their card moved, and two
new cards with one stem in different folders.`,

  check({ board, misplaced }, report) {
    if (misplaced.kind === 'edit')
      report({
        description: `A merge put an edit of ${stemAt(misplaced.from)} on this card, as git took one for the other.`,
        options: () => [moveEdit(misplaced)],
      })
    else if (misplaced.kind === 'writes')
      report({
        description: `A merge put a write to ${misplaced.owner?.stem ?? 'another card'} on this card, as git took one for the other.`,
        options: () => [moveRecordedEdit(misplaced)],
      })
    else if (misplaced.kind === 'copy')
      report({
        description: `One side of the merge moved this card to ${misplaced.moved.stem === misplaced.card.stem ? `${misplaced.moved.place.folder}/` : misplaced.moved.path}, and git left the other side's edits in this copy.`,
        options: () => [unite(board, misplaced.moved, misplaced.card, misplaced.texts)],
      })
    else if (misplaced.kind === 'links')
      report({
        description: `This card's link to ${misplaced.stem} was made to the card that the other side of the merge has renamed to ${misplaced.to}.`,
        options: () => [followRename(board, misplaced)],
      })
    else if (misplaced.kind === 'stem') {
      const { card, other, base } = misplaced
      report({
        description: `Each side of the merge added a card with this stem, the other at ${other.path}; a link could mean either.`,
        // After a squash or a cherry-pick both sides have added the same card, and one has finished it since.
        options: () => [
          base === undefined
            ? renumber(board, misplaced)
            : unite(board, other, card, { base, ours: other.document.text, theirs: card.document.text }),
        ],
      })
    } else
      report({
        target: misplaced.folder,
        description: `The merge left these work files behind; their card is now ${misplaced.card.path}.`,
        options() {
          const relocation = new Relocation(board)
          relocation.mergeFolder(misplaced.folder, misplaced.card.workDir)
          return [relocation.asFix('move-files', `Move them to ${misplaced.card.workDir}/`)]
        },
      })
  },

  examples: (): Example[] => [
    {
      name: 'An edit of a finished card, on a new one',
      merge: mergeOf(FINISHED, { [LOGIN_CARD]: cardWith('priority: P1') }),
      files: { ...FINISHED, [KEYS_CARD]: cardWith('title: Keys', 'priority: P1') },
      issues: [`${CODE}:${KEYS_CARD} live needs_review`],
      fixed: { ...FINISHED, [ARCHIVED]: cardIn('done', 'priority: P1') },
    },
    {
      name: 'Both cards have it',
      merge: mergeOf(FINISHED, { [LOGIN_CARD]: cardWith('priority: P1') }),
      files: { [ARCHIVED]: cardIn('done', 'priority: P1'), [KEYS_CARD]: cardWith('title: Keys', 'priority: P1') },
      issues: [],
    },
    {
      name: 'A status that finishing outranks',
      merge: mergeOf(FINISHED, { [LOGIN_CARD]: cardIn('paused') }),
      files: { ...FINISHED, [KEYS_CARD]: cardIn('paused', 'title: Keys') },
      issues: [`${CODE}:${KEYS_CARD} live needs_review`],
      fixed: FINISHED,
    },
    {
      name: 'An edited copy that stayed behind',
      merge: mergeOf(FINISHED, { [LOGIN_CARD]: cardWith('priority: P1') }),
      files: { ...FINISHED, [LOGIN_CARD]: cardWith('priority: P1') },
      issues: [`${CODE}:${LOGIN_CARD} live needs_review`],
      fixed: {
        [LOGIN_CARD]: null,
        [`.trash/${LOGIN_CARD}`]: `Merged into ${ARCHIVED}.\n`,
        [ARCHIVED]: cardIn('done', 'priority: P1'),
      },
    },
    {
      name: 'A work file that stayed behind',
      merge: mergeOf(FINISHED, { [LOGIN_CARD]: cardWith(), [`one-shots/${LOGIN}/log.txt`]: 'Log' }),
      files: { ...FINISHED, [`one-shots/${LOGIN}/log.txt`]: 'Log' },
      issues: [`${CODE}:one-shots/${LOGIN} live needs_review`],
      fixed: { [`one-shots/${LOGIN}/log.txt`]: null, [`archive/one-shots/${LOGIN}/log.txt`]: 'Log' },
    },
    sameStem(),
    ...recordedExamples(),
  ],
})

function moveEdit({ card, from, base, edited, own, owner }: Of<'edit'>): Fix {
  const edits = (): Edit[] => {
    // The card as git made it is the base, so that only the edit is taken off and later changes stay.
    // The records are left out, as they would tell the two cards apart.
    const bare = (text: string): string => withRecord(text, [])
    const mixed = resolved(mergeCard({ base: bare(base), ours: bare(own), theirs: bare(edited) }), 'theirs')
    const taken = resolved(mergeCard({ base: mixed, ours: bare(card.document.text), theirs: bare(own) }), 'ours')
    const strays = new Set(linesIn(edited).map(({ card }) => card))
    const cleaned = withRecord(
      taken,
      linesIn(card.document.text).filter((line) => !strays.has(line.card)),
    )
    const restored = owner ? withMarkers(mergeCard({ base, ours: owner.document.text, theirs: edited })) : edited
    return [
      { kind: 'write', path: card.path, text: cleaned },
      { kind: 'write', path: owner?.path ?? from, text: restored },
    ]
  }
  return {
    key: 'move-edit',
    title: `Move the edit to ${stemAt(from)}${owner ? '' : ', which brings that card back'}`,
    edits,
  }
}

function linesIn(text: string): Line[] {
  const frontmatter = Frontmatter.read(text)
  return frontmatter ? recordedLines(frontmatter).flatMap((one) => parseLine(one) ?? []) : []
}

function withRecord(text: string, lines: readonly Line[]): string {
  const frontmatter = Frontmatter.read(text)
  return frontmatter?.fenced ? withLines(frontmatter, lines) : text
}

function moveRecordedEdit({ card, lines, owner }: Of<'writes'>): Fix {
  const edits = (): Edit[] => {
    const texts = moveWrites(card, lines, owner)
    const own: Edit = { kind: 'write', path: card.path, text: texts.own }
    return owner && texts.owner ? [own, { kind: 'write', path: owner.path, text: texts.owner }] : [own]
  }
  if (owner) return { key: 'move-edit', title: `Move the edit to ${owner.stem}`, edits }
  return { key: 'keep-edit', title: 'Keep the edit here, as its own card is gone', edits }
}

/** The result goes to `first`, unless its status belongs where `second` is. */
function unite(board: Board, first: Card, second: Card, texts: Three<string>): Fix {
  const text = withMarkers(mergeCard(texts))
  const isArchived = oneOf(TERMINAL_STATUSES, Frontmatter.read(text)?.intendedValue('status')) !== undefined
  const [kept, spare] = first.place.archived === isArchived ? [first, second] : [second, first]
  const relocation = new Relocation(board)
  relocation.trashCard(spare, kept, { withWorkDir: false })
  if (ownWorkDir(board, spare)) relocation.mergeFolder(spare.workDir, kept.workDir)
  // Were the copy in the trash whole, git would take it for the card, and give it the edits of a rebase's next commits.
  const old = spare.document.text
  const pointer = `${old.slice(0, bomLength(old))}Merged into ${kept.path}.${lineBreakOf(old)}`
  const edits = (): Edit[] => [
    { kind: 'write', path: kept.path, text },
    { kind: 'write', path: spare.path, text: pointer },
    ...relocation.edits(),
  ]
  return { key: 'unite', title: `They are one card: merge them into ${kept.path}`, edits }
}

function followRename(board: Board, { card, stem, to }: Of<'links'>): Fix {
  const edits = (): Edit[] => {
    const links = mentionsOf(board, stem).flatMap((mention) => (mention.card === card ? mention.link : []))
    return spliceEdits(
      card.path,
      relink(card, links, () => to),
    )
  }
  return { key: 'relink', title: `Link it to ${to}`, edits }
}

function renumber(board: Board, { card, linkers }: Of<'stem'>): Fix {
  const pathOf = (name: string): string => join(card.place.folder, name)
  const isFree = (stem: string): boolean =>
    !board.has(stem) && !kindOf(board.snapshot, pathOf(`${stem}.md`)) && !kindOf(board.snapshot, pathOf(stem))
  const { name } = firstFree(card.stem, '.md', isFree)
  const edits = (): Edit[] => {
    const own = linkers()
    const mentions = mentionsOf(board, card.stem).filter(
      (mention) => own.has(mention.card.stem) && mention.card.state === 'ok',
    )
    const relocation = new Relocation(board)
    relocation.move(card.path, pathOf(`${name}.md`))
    if (ownWorkDir(board, card)) relocation.move(card.workDir, pathOf(name))
    const links = [...groupBy(mentions, (mention) => mention.card)].flatMap(([linker, inCard]) =>
      spliceEdits(
        linker.path,
        relink(
          linker,
          inCard.map(({ link }) => link),
          () => name,
        ),
      ),
    )
    return [...links, ...relocation.edits()]
  }
  return { key: 'rename', title: `Rename it to ${name}, with the links that its own side made`, edits }
}

function mergeOf(ours: ExampleFiles, theirs: ExampleFiles): Example['merge'] {
  return { base: { [LOGIN_CARD]: cardWith() }, ours, theirs }
}

/** What a plain lint finds, with no merge to look at. */
function recordedExamples(): Example[] {
  const [login, keys] = [LOGIN, KEYS].map((stem) => `${idOfStem(stem)}0000`)
  const line = (card = '', step: string, change: string): string =>
    `- ${card}.${step} 2026-04-01T09:00:00Z sam ${change}`
  const made = [`${RECORD_KEY}:`, line(login, '0.a', 'title=Login')]
  const [finished, ranked] = [line(login, '1.b', 'status=done'), line(login, '1.c', 'priority=P1')]
  const ofKeys = [`${RECORD_KEY}:`, line(keys, '0.d', 'title=Keys')]
  const archived = cardIn('done', 'title: Login', ...made, finished)
  const united = cardIn('done', 'title: Login', 'priority: P1', ...made, finished, ranked)
  const copy = (name: string, path: string): Example => ({
    name,
    files: { [ARCHIVED]: archived, [path]: cardWith('title: Login', 'priority: P1', ...made, ranked) },
    issues: [`${CODE}:${path} live needs_review`],
    fixed: { [path]: null, [`.trash/${path}`]: `Merged into ${ARCHIVED}.\n`, [ARCHIVED]: united },
  })
  return [
    {
      name: 'A write whose line names another card',
      files: { [ARCHIVED]: archived, [KEYS_CARD]: cardWith('title: Keys', 'priority: P1', ...ofKeys, ranked) },
      issues: [`${CODE}:${KEYS_CARD} live needs_review`],
      fixed: { [ARCHIVED]: united, [KEYS_CARD]: cardWith('title: Keys', ...ofKeys) },
    },
    copy('One card in two folders', LOGIN_CARD),
    copy('One card with and without a number', `one-shots/${LOGIN}-2.md`),
  ]
}

function sameStem(): Example {
  const linkTo = (stem: string): string => cardWith('depends_on:', `- ${stem}`)
  const ours = { [ARCHIVED]: cardIn('done'), [`one-shots/${KEYS}-2.md`]: linkTo(LOGIN) }
  const theirs = { [LOGIN_CARD]: cardWith(), [KEYS_CARD]: linkTo(LOGIN) }
  return {
    name: 'Two new cards with one stem, of which one is finished',
    merge: { base: {}, ours, theirs },
    files: { ...ours, ...theirs },
    issues: [`${CODE}:${LOGIN_CARD} live needs_review`],
    fixed: { [LOGIN_CARD]: null, [`one-shots/${LOGIN}-2.md`]: cardWith(), [KEYS_CARD]: linkTo(`${LOGIN}-2`) },
  }
}
