// Why a file is or is not a card, and what the board reads from it.

import { archiveOf, type Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { isMarkdown, stemOf } from '../board/names.js'
import { boardFields } from '../board/view.js'
import { COLLECTIONS } from '../card/format.js'
import type { FileJson } from '../contract.js'
import { kindOf } from '../snapshot/snapshot.js'
import { folderOf, nameOf } from '../text/paths.js'
import { type OutputContext, printableText } from './output.js'

export function fileJson(board: Board, path: string): FileJson {
  const card = [...board.rootCards, ...board.cardsWith(stemOf(nameOf(path)))].find(
    (candidate) => candidate.path === path,
  )
  const frontmatter =
    card?.document.frontmatter ??
    (board.supportDocs.includes(path) ? board.snapshot.read(path)?.frontmatter : undefined)
  const read = frontmatter?.readable ? frontmatter : undefined
  return {
    path,
    card: card?.frontmatter.meansCard ?? false,
    onBoard: card?.onBoard ?? false,
    reason: card?.frontmatter.meansCard ? whyCard(card) : whyNot(board, path),
    fields: read ? boardFields(read) : null,
    skipped: read?.fields.filter((field) => !field.boardKey).map((field) => field.key) ?? [],
  }
}

export function fileText(file: FileJson, output: OutputContext): string {
  return printableText([
    `${output.path(file.path)} is ${file.card ? 'a card' : 'not a card'}: ${file.reason}`,
    file.fields !== null && 'the board reads:',
    ...Object.entries(file.fields ?? {}).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
    file.skipped.length > 0 && `it skips: ${file.skipped.join(', ')}`,
  ])
}

function whyCard(card: Card): string {
  const because =
    card.frontmatter.intendedValue('kind') === 'task'
      ? 'it says "kind: task"'
      : `its type is ${card.frontmatter.intendedValue('type')}`
  if (card.place.archived) return `${because}. It is archived: links may name it, and it is not linted.`
  return `${because}. It is ${card.onBoard ? '' : 'not '}on the board.`
}

function whyNot({ snapshot }: Board, path: string): string {
  const kind = kindOf(snapshot, path)
  const scanned = ['', ...COLLECTIONS, ...COLLECTIONS.map(archiveOf)].includes(folderOf(path))
  if (kind !== 'file')
    return kind === 'folder' ? 'it is a folder.' : 'only regular files are read, not symbolic links or pipes.'
  if (!scanned)
    return 'cards are directly in a collection; work directories, templates/ and .trash/ are never searched.'
  if (!isMarkdown(path)) return 'its name does not end in .md.'
  if (!snapshot.read(path)?.frontmatter?.fenced) return 'it has no frontmatter, so it is support material.'
  return 'it has neither "kind: task" nor a type of one-shot, ongoing or habit, so it is support material.'
}
