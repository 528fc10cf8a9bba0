// Our marked block in a user's markdown file.

import { TaskLintError } from '../../errors.js'
import { lineBreakOf } from '../../text/lines.js'
import { applySplices, insert, replace, type Span } from '../../text/splice.js'

const CLOSING = '<!-- /ouro-task-lint -->'

/** `name` tells apart the blocks of several boards. */
const openingOf = (name: string): string => `<!-- ouro-task-lint: ${encodeURI(name)} -->`

/** It goes before the file's last line break, so that the file ends as it did and removing it is exact. */
export function withBlock(text: string | undefined, name: string, lines: readonly string[]): string {
  const lineBreak = lineBreakOf(text ?? '')
  const block = [openingOf(name), ...lines, CLOSING].join(lineBreak)
  if (text === undefined) return block + lineBreak
  const span = findBlock(text, name)
  const end = text.replace(/\r?\n$/, '').length
  return applySplices(text, [
    span ? replace(span, block) : insert(end, (text === '' ? '' : lineBreak + lineBreak) + block),
  ])
}

/** Nothing for a file that `withBlock` made. */
export function withoutBlock(text: string, name: string): string | undefined {
  const span = findBlock(text, name)
  if (!span) return text
  const [above, below] = [text.slice(0, span.start), text.slice(span.end)]
  if (above !== '') return above.replace(/(?:\r?\n){1,2}$/, '') + below
  return /^\r?\n$/.test(below) ? undefined : below.replace(/^(?:\r?\n){1,2}/, '')
}

function findBlock(text: string, name: string): Span | undefined {
  const start = text.indexOf(openingOf(name))
  if (start < 0) return undefined
  const closing = text.indexOf(CLOSING, start)
  if (closing < 0 || text.slice(start + 1, closing).includes('<!-- ouro-task-lint: '))
    throw new TaskLintError('refused', `its ouro-task-lint block has no closing ${CLOSING}`)
  return { start, end: closing + CLOSING.length }
}
