// Our lines in a text file: a marked block in a user's markdown, or a whole file of our own.

import { TaskLintError } from '../../errors.js'
import { lineBreakOf } from '../../text/lines.js'
import { applySplices, insert, replace, type Span } from '../../text/splice.js'
import type { AgentFile } from './agent-file.js'

const CLOSING = '<!-- /ouro-task-lint -->'

/** `name` tells apart the blocks of several boards. */
export function markdownBlock(path: string, name: string, lines: readonly string[]): AgentFile {
  const opening = `<!-- ouro-task-lint: ${encodeURI(name)} -->`
  const block = [opening, ...lines, CLOSING]
  return {
    path,
    install(text) {
      const span = text === undefined ? undefined : findBlock(text, opening)
      return text && span ? applySplices(text, [replace(span, block.join(lineBreakOf(text)))]) : withLines(text, block)
    },
    uninstall(text) {
      const span = findBlock(text, opening)
      return span ? withoutLines(text, span) : text
    },
  }
}

/** A file that is ours for as long as it has its first line. */
export function ownFile(path: string, content: string): AgentFile {
  const isOurs = (text: string): boolean => text.includes(content.slice(0, content.indexOf('\n')))
  return {
    path,
    install(text) {
      if (text !== undefined && !isOurs(text))
        throw new TaskLintError('refused', 'it is there already, and is not ours')
      return content.replaceAll('\n', lineBreakOf(text ?? ''))
    },
    uninstall: (text) => (isOurs(text) ? undefined : text),
  }
}

/** They go before the file's last line break, so that the file ends as it did and removing them is exact. */
export function withLines(text: string | undefined, lines: readonly string[]): string {
  const lineBreak = lineBreakOf(text ?? '')
  const block = lines.join(lineBreak)
  if (text === undefined) return block + lineBreak
  const end = text.replace(/\r?\n$/, '').length
  return applySplices(text, [insert(end, (text === '' ? '' : lineBreak + lineBreak) + block)])
}

/** Nothing for a file that `withLines` made. */
export function withoutLines(text: string, span: Span): string | undefined {
  const [above, below] = [text.slice(0, span.start), text.slice(span.end)]
  if (above !== '') return above.replace(/(?:\r?\n){1,2}$/, '') + below
  return /^\r?\n$/.test(below) ? undefined : below.replace(/^(?:\r?\n){1,2}/, '')
}

function findBlock(text: string, opening: string): Span | undefined {
  const start = text.indexOf(opening)
  if (start < 0) return undefined
  const closing = text.indexOf(CLOSING, start)
  if (closing < 0 || text.slice(start + 1, closing).includes('<!-- ouro-task-lint: '))
    throw new TaskLintError('refused', `its ouro-task-lint block has no closing ${CLOSING}`)
  return { start, end: closing + CLOSING.length }
}
