// Why a file is or is not a card, and what the board reads from it.

import type { Board } from '../board/board.js'
import { type Card, isReadme } from '../board/card.js'
import { collectionMeantBy, isMarkdown, stemOf } from '../board/names.js'
import { archiveOf } from '../board/places.js'
import { boardFields } from '../board/view.js'
import { ARCHIVE, COLLECTIONS, oneOf } from '../card/format.js'
import type { FileJson } from '../contract.js'
import { kindOf } from '../snapshot/snapshot.js'
import { folderOf, nameOf } from '../text/paths.js'
import { type OutputContext, printableText } from './output.js'

export function fileJson(board: Board, path: string): FileJson {
  const card = cardAt(board, path)
  const isCard = card?.frontmatter.meansCard ?? false
  const frontmatter = (card?.document ?? (board.supportDocs.includes(path) ? board.snapshot.read(path) : undefined))
    ?.frontmatter
  const read = frontmatter?.readable ? frontmatter : undefined
  return {
    path,
    card: isCard,
    onBoard: card?.onBoard ?? false,
    reason: card && isCard ? whyCard(card) : whyNot(board, path),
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

function cardAt(board: Board, path: string): Card | undefined {
  return [...board.rootCards, ...board.cardsWith(stemOf(nameOf(path)))].find((card) => card.path === path)
}

function whyCard(card: Card): string {
  const kind = card.frontmatter.intendedValue('kind')
  const because = oneOf(['task'], kind)
    ? `it says "kind: ${kind}"`
    : `its type is ${card.frontmatter.intendedValue('type')}`
  if (card.place.archived)
    return `${because}. It is archived: links may name it, and only its status and conflict markers are checked.`
  return card.onBoard ? `${because}. It is on the board.` : `${because}. It is not on the board: ${whyOffBoard(card)}.`
}

function whyOffBoard({ place, name, document, frontmatter, state, wrappers, boardValues }: Card): string {
  if (!place.collection)
    return `it is in ${place.folder ? `${place.folder}/` : 'the task root'}, which is not a collection`
  if (!name.endsWith('.md')) return 'its name does not end in lower-case .md'
  if (wrappers.length > 0) return 'a tool has wrapped or reformatted its frontmatter'
  if (frontmatter !== document.frontmatter)
    return state === 'not-utf8' ? 'it is not saved as UTF-8' : 'it has a merge conflict'
  if (!frontmatter.readable) return 'its frontmatter is not between a "---" on the first line and another, unindented'
  return `the board reads no valid ${boardValues.type ? 'status' : 'type'}`
}

function whyNot({ snapshot }: Board, path: string): string {
  const kind = kindOf(snapshot, path)
  const folder = folderOf(path)
  const isScanned = ['', ...COLLECTIONS, ...COLLECTIONS.map(archiveOf)].includes(folder) || collectionMeantBy(folder)
  if (kind === undefined) return 'there is no such file.'
  if (kind !== 'file')
    return kind === 'folder' ? 'it is a folder.' : 'only regular files are read, not symbolic links or pipes.'
  if (!isScanned)
    return 'cards are directly in one-shots/ or ongoing/; work directories and other folders are not on the board.'
  if (!isMarkdown(path) || (folder.startsWith(`${ARCHIVE}/`) && !path.endsWith('.md')))
    return 'its name does not end in .md.'
  const document = snapshot.read(path)
  const frontmatter = document?.frontmatter
  if (!document?.text.trim()) return 'it is empty.'
  if (/^\0+$/.test(document.text)) return 'it has only zero bytes.'
  if (isReadme(nameOf(path)) && !frontmatter?.fenced) return 'it is a README.'
  if (!frontmatter?.fenced) return 'it has no frontmatter, so it is a support doc.'
  if (!frontmatter.readable) return 'its frontmatter is indented and does not declare a card, so it is a support doc.'
  return 'it has neither "kind: task" nor a type of one-shot, ongoing or habit, so it is a support doc.'
}
