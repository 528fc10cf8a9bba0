// What the page asks for when it needs it, beside the table's operations.

import { readBody } from '../../card/body.js'
import { isTooComplex } from '../../card/markup.js'
import { rankOfWord } from '../../card/priority.js'
import { TaskLintError } from '../../errors.js'
import { showJson } from '../../report/tasks/json.js'
import { listedKindOf } from '../../snapshot/snapshot.js'
import type { RelatedCard, ShowJson } from '../../tasks/contract.js'
import { titleOf } from '../../tasks/read/attributes.js'
import { detailsOf } from '../../tasks/read/details.js'
import { findCard } from '../../tasks/read/find-card.js'
import { hasWords, wordsIn } from '../../tasks/read/search.js'
import type { Operation } from '../operation.js'
import { taskViewOf } from '../task-view.js'
import { lintBoard, readBoard } from '../workspace.js'
import { defineRead } from './define-read.js'

/** `show`, and what it takes to draw the card. */
export interface CardPage extends ShowJson {
  readonly parent: RelatedCard[]
  /** Of its priority, from 0. */
  readonly rank: number | undefined
  /** The offset of each checklist item's box in the body without its notes. */
  readonly boxes: number[]
  /** Set where parsing the body as markdown would hold the page up. */
  readonly isPlain: boolean
  /** Of the cards that it is linked with, by stem. */
  readonly titles: [stem: string, title: string][]
}

export interface WorkFile {
  readonly text: string
  readonly isPlain: boolean
}

const text = (description: string) => ({ type: 'string', required: true, description }) as const

const card = defineRead('card', { card: text('a stem') }, (args, context): CardPage => {
  const { board, issues } = lintBoard(context.workspace())
  const details = detailsOf(taskViewOf(context, board), issues, args.card)
  const { parent, dependencies, children, dependants } = details
  const json = showJson(details)
  return {
    ...json,
    parent: parent.map(({ stem, card }) => ({ stem, status: card?.status ?? null })),
    rank: rankOfWord(json.card.priority ?? ''),
    boxes: readBody(json.card.bodyWithoutNotes).checklist.map(({ box }) => box),
    isPlain: isTooComplex(json.card.body),
    titles: [...parent, ...dependencies, ...children, ...dependants].flatMap(({ stem, card }) =>
      card ? [[stem, titleOf(card)]] : [],
    ),
  }
})

/** Only what the board lists in a card's work directory is read, so neither `..` nor a symbolic link leads anywhere. */
const file = defineRead(
  'file',
  { card: text('a stem'), file: text('from its work directory') },
  (args, context): WorkFile => {
    const board = readBoard(context.workspace())
    const path = `${findCard(board, args.card).workDir}/${args.file}`
    const document = listedKindOf(board.snapshot, path) === 'file' ? board.snapshot.read(path) : undefined
    if (!document) throw new TaskLintError('not-found', `${path} is no work file`)
    if (document.truncated) throw new TaskLintError('refused', `${path} is larger than 1 MiB; open it from the disk`)
    if (document.foreignBytes) throw new TaskLintError('refused', `${path} is not UTF-8 text; open it from the disk`)
    return { text: document.text, isPlain: !path.endsWith('.md') || isTooComplex(document.text) }
  },
)

/** `list` with words, but the stems alone: a short word may match every card. */
const search = defineRead('search', { query: text('words') }, ({ query }, context) => {
  const words = wordsIn([query])
  return { stems: readBoard(context.workspace()).cards.flatMap((one) => (hasWords(one, words) ? one.stem : [])) }
})

/** The card that a write would take a typed name for. The page must know it to choose the worktree. */
const find = defineRead('find', { card: text('a name') }, (args, context) => {
  const view = taskViewOf(context, readBoard(context.workspace()))
  return { stem: findCard(view.board, args.card, 'write').stem }
})

export const PAGE_READS: readonly Operation[] = [card, file, search, find]
