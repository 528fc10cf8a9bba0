// Brings back an earlier version of a card, and keeps whatever has been written in its place.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { TRASH } from '../card/format.js'
import { Frontmatter } from '../card/frontmatter.js'
import { fieldsThat } from '../card/known-fields.js'
import type { Fix } from '../engine/issue.js'
import { Relocation } from '../moves/relocation.js'
import type { Edit } from '../snapshot/edits.js'
import { kindOf } from '../snapshot/snapshot.js'
import { bomLength, lineBreakOf } from '../text/lines.js'
import { folderOf } from '../text/paths.js'
import { applySplices, insert, replace } from '../text/splice.js'

const CARD_KEYS = fieldsThat((field) => field.declaresCard)

/** `card` is the earlier version, and `path` is where its file is now. */
export function restoreCard(board: Board, card: Card, path = card.path): Fix {
  const fix = (title: string, edits: () => Edit[]): Fix => ({ key: 'restore', title, edits })
  const write = (text: string): Edit => ({ kind: 'write', path, text })
  if (path !== card.path) {
    const moveBack: Edit = { kind: 'move', from: path, to: card.path }
    return board.snapshot.read(path)?.text.trim() === ''
      ? fix(`Restore the card, and move it back to ${card.path}`, () => [write(card.document.text), moveBack])
      : fix(`Move it back to ${card.path}`, () => [moveBack])
  }
  const kind = kindOf(board.snapshot, path)
  if (!kind) return fix(`Restore the deleted card ${path}`, () => [write(card.document.text)])
  const document = kind === 'file' ? board.snapshot.read(path) : undefined
  const isText = document && !document.truncated && (document.editable || !document.text.includes('\uFFFD'))
  if (isText)
    return fix(`Restore the card ${path}, and keep any new text`, () => [write(restoredText(card, document.text))])
  return fix(`Restore the card ${path}, and move the file that is there to ${TRASH}/`, () => [
    toTrash(board, path),
    write(card.document.text),
  ])
}

export function toTrash(board: Board, path: string): Edit {
  const folder = [TRASH, folderOf(path)].filter(Boolean).join('/')
  return { kind: 'move', from: path, to: new Relocation(board).moveInto(path, folder) }
}

/** It has the line endings and the BOM of the file as it is now, which git may have converted. */
function restoredText(card: Card, now: string): string {
  const old = withLf(card.document.text)
  const written = withLf(now.replaceAll('\0', ''))
  // The second is a write that was cut short.
  if (written.trim() === '' || old.startsWith(written.trimEnd())) return card.document.text
  const model = now.includes('\n') ? now : card.document.text
  return model.slice(0, bomLength(model)) + merge(old, withRemarkLast(written)).replaceAll('\n', lineBreakOf(model))
}

function withLf(text: string): string {
  return text.slice(bomLength(text)).replace(/\r\n?/g, '\n')
}

/** A model may write "Here is the updated card:" above it. That card is the new version, and the words go below. */
function withRemarkLast(written: string): string {
  const start = written.startsWith('---') ? -1 : written.search(/^---\n/m)
  const card = written.slice(start)
  return start > 0 && Frontmatter.read(card)?.meansCard
    ? `${card.trimEnd()}\n\n${written.slice(0, start).trim()}\n`
    : written
}

function merge(old: string, written: string): string {
  const [before, after] = [Frontmatter.read(old), Frontmatter.read(written)]
  if (!before) return mergeLines(old, written)
  const oldBody = old.slice(before.bodyStart)
  const hasFields = after?.fenced && after.fields.length > 0
  const header = hasFields ? mergeFields(before, after) : old.slice(0, before.bodyStart)
  return header.replace(/\n?$/, '\n') + mergeLines(oldBody, hasFields ? written.slice(after.bodyStart) : written)
}

/** The new frontmatter, with the fields that made it a card and those that it lacks. */
function mergeFields(before: Frontmatter, after: Frontmatter): string {
  const restored = before.fields.filter(({ name }) => CARD_KEYS.includes(name) || !after.field(name))
  const replaced = after.fields.filter(({ name }) => CARD_KEYS.includes(name) && before.field(name))
  return applySplices(after.source.slice(0, after.bodyStart), [
    insert(after.block.start, restored.map(({ start, end }) => before.source.slice(start, end)).join('')),
    ...replaced.map((field) => replace(field, '')),
  ])
}

/** Every line of both texts. Between the start and the end that they share, the old lines come first. */
function mergeLines(old: string, written: string): string {
  const [a, b] = [old, written].map((text) => text.replace(/^\n+/, '').trimEnd().split('\n')) as [string[], string[]]
  const kept = new Set(b)
  if (written.trim() === '') return old
  const margin = /^\n*/.exec(old)?.[0] ?? ''
  if (a.every((line) => line === '' || kept.has(line))) return `${margin}${b.join('\n')}\n`
  let [start, end] = [0, 0]
  const shortest = Math.min(a.length, b.length)
  while (start < shortest && a[start] === b[start]) start++
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++
  const gap = start + end === 0 ? [''] : []
  return `${margin}${[...a.slice(0, a.length - end), ...gap, ...b.slice(start)].join('\n')}\n`
}
