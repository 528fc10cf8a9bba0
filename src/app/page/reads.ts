// What the page asks for when it needs it, beside the table's operations.

import { readBody } from '../../card/body.js'
import { isComparison } from '../../card/keys.js'
import { isTooComplex } from '../../card/markup.js'
import { rankOfWord } from '../../card/priority.js'
import { TaskLintError } from '../../errors.js'
import { branchWork } from '../../io/git/branch-work.js'
import { showJson } from '../../report/tasks/json.js'
import type { CardList } from '../../report/tasks/list.js'
import type { BranchWork, RelatedCard, ShowJson } from '../../tasks/contract.js'
import { titleOf } from '../../tasks/read/attributes.js'
import { detailsOf } from '../../tasks/read/details.js'
import { findCard } from '../../tasks/read/find-card.js'
import { parentOf } from '../../tasks/read/relations.js'
import { byCodeUnit, isAssignment } from '../../text/words.js'
import { type Elsewhere, elsewhereOf } from '../../view/one-board.js'
import type { Operation } from '../operation.js'
import { list } from '../operations/list.js'
import { checkArguments } from '../parameters.js'
import { parallelOf, taskViewOf } from '../task-view.js'
import { lintBoard, onDisk, readBoard } from '../workspace.js'
import { defineRead } from './define-read.js'
import { type CardRow, rowOf, unlistedRow } from './rows.js'
import { workFilesOf } from './work-files.js'

/** `show`, and what it takes to draw the card. */
export interface CardPage extends ShowJson {
  readonly row: CardRow
  readonly parent: RelatedCard[]
  readonly elsewhereKind: Elsewhere['kind'] | undefined
  /** Of its priority, from 0. */
  readonly rank: number | undefined
  /** The offset of each checklist item's box in the body without its notes. */
  readonly boxes: number[]
  /** Set where parsing the body as markdown would hold the page up. */
  readonly isPlain: boolean
  /** Itself, and the cards that it is linked with. */
  readonly linked: CardRow[]
}

export interface FoundCard extends Pick<CardRow, 'stem' | 'title'> {
  readonly parent?: Pick<CardRow, 'stem' | 'title'> | undefined
}

export interface Matches {
  readonly stems: string[]
  /** The latest finished ones. As in `list`, the archive is searched if no open card matches, or a filter asks for it. */
  readonly archived: CardRow[]
}

export interface WorkFile {
  readonly text: string
  readonly isPlain: boolean
}

const MOST_ARCHIVED = 20

const text = (description: string) => ({ type: 'string', required: true, description }) as const

const card = defineRead('card', { card: text('a stem') }, (args, context): CardPage => {
  const { board, issues } = lintBoard(context.workspace())
  const details = detailsOf(taskViewOf(context, board), issues, args.card)
  const { parent, dependencies, children, dependants } = details
  const json = showJson(details)
  return {
    ...json,
    row: rowOf(details.view, details.card),
    files: [...workFilesOf(details.view, details.card).keys()].sort(),
    elsewhereKind: elsewhereOf(details.view, details.card)?.kind,
    parent: parent.map(({ stem, card }) => ({ stem, status: card?.status ?? null })),
    rank: rankOfWord(json.card.priority ?? ''),
    boxes: readBody(json.card.bodyWithoutNotes).checklist.map(({ box }) => box),
    isPlain: isTooComplex(json.card.body),
    linked: [details.card, ...parent, ...dependencies, ...children, ...dependants].map(({ stem }) =>
      unlistedRow(details.view, stem),
    ),
  }
})

const file = defineRead(
  'file',
  { card: text('a stem'), file: text('from its work directory') },
  (args, context): WorkFile => {
    const view = taskViewOf(context, readBoard(context.workspace()))
    const path = args.file
    const document = workFilesOf(view, findCard(view.board, args.card)).get(path)?.()
    if (!document) throw new TaskLintError('not-found', `${path} is no work file`)
    if (document.truncated) throw new TaskLintError('refused', `${path} is larger than 1 MiB; open it from the disk`)
    if (document.foreignBytes) throw new TaskLintError('refused', `${path} is not UTF-8 text; open it from the disk`)
    return { text: document.text, isPlain: !path.endsWith('.md') || isTooComplex(document.text) }
  },
)

/** As a shell gives them to `list`: quotes hold a value with spaces together. The last quote may not be typed yet. */
function wordsOf(query: string): string[] {
  const words = query.replace(/[“”]/g, '"').match(/(?:[^\s"]|"[^"]*"?)+/g) ?? []
  return words.map((word) => word.replaceAll('"', '').trim()).filter(Boolean)
}

/** What `list` finds for the same words and filters, but the stems alone: a short word may match every card. */
const search = defineRead('search', { query: text('words and filters') }, ({ query }, context): Matches => {
  const typed = wordsOf(query)
  const isFilter = (word: string): boolean => isAssignment(word) || isComparison(word)
  const args = { words: typed.filter((word) => !isFilter(word)), fields: typed.filter(isFilter) }
  const listed = (archived?: true): CardList =>
    list.perform(
      checkArguments(list.parameters, { ...args, archived, limit: Number.MAX_SAFE_INTEGER }),
      context,
    ) as CardList
  const open = listed()
  const { view, cards } = open.inArchive > 0 ? listed(true) : open
  const finished = cards.filter(({ active }) => !active).sort((a, b) => byCodeUnit(b.stem, a.stem))
  return {
    stems: open.cards.map(({ stem }) => stem),
    archived: finished.slice(0, MOST_ARCHIVED).map((one) => rowOf(view, one)),
  }
})

/** The card that a write would take a typed name for. */
const find = defineRead('find', { card: text('a name') }, (args, context): FoundCard => {
  const view = taskViewOf(context, readBoard(context.workspace()))
  const found = findCard(view.board, args.card, 'write')
  const parent = parentOf(view.board, found)
  return { stem: found.stem, title: titleOf(found), parent: parent && { stem: parent.stem, title: titleOf(parent) } }
})

/** What `inbox` says of a hand-in's branch. It takes two calls to git, so the page asks for each commit once. */
const work = defineRead(
  'work',
  { tip: text("a branch's last commit") },
  ({ tip }, context): { work?: BranchWork | undefined } => {
    const isKnown = parallelOf(context, {})?.sources.some(({ place }) => place.tip === tip)
    return { work: isKnown ? branchWork(onDisk(context.workspace()).root, tip) : undefined }
  },
)

export const PAGE_READS: readonly Operation[] = [card, file, search, find, work]
