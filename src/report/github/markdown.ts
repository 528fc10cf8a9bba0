// Text from cards and file names in GitHub's markdown. Only code is inert there: a backslash stops no @mention.

import { printable, printableLines } from '../../text/printable.js'
import { shortened } from '../../text/words.js'

/** The longest comment that GitHub takes, and the longest fence that its parser counts. */
export const MAX_BODY = 65_536
export const MAX_FENCE = 255

/** Also keeps every run of backticks shorter than `MAX_FENCE`. */
const MAX_CODE_LINE = 240
const MAX_PROSE = 1000

/** A quoted value or a word, then the punctuation after it. */
const TOKEN = /("[^"]+"|[^ ]+?)([.,;:)]*)(?= |$)/g
const PLAIN_WORD = /^\(?(?:[a-z]+(?:['-][a-z]+)*|\d{1,6})$/i
/** Markup, a mention, a reference to an issue, an entity, an emoji's name or an address. */
const ACTIVE_WORD = /[\\`*[\]<~$@]|(?<![\p{L}\d])_|_(?![\p{L}\d])|#\S|&\S+;|:\S+:|:\/\/|www\.|\bGH-\d/iu
const BLOCK_START = /^(?:[-+#=]+|\d+[.)])$|^>/

export function code(text: string): string {
  const content = shortened(printable(text), MAX_CODE_LINE)
  const runs = new Set(content.match(/`+/g))
  let fence = '`'
  while (runs.has(fence)) fence += '`'
  const padding = /^[` ]|[` ]$/.test(content) ? ' ' : ''
  return fence + padding + content + padding + fence
}

/** A sentence with users' values in it, for the middle of a line. Plain words stay; all else becomes code. */
export function prose(text: string): string {
  return shortened(printable(text), MAX_PROSE).replace(
    TOKEN,
    (_, token: string, punctuation: string) =>
      (PLAIN_WORD.test(token) ? token : code(token.replace(/^"(.+)"$/, '$1'))) + punctuation,
  )
}

/** A user's words, for a line or its start. Only those that markdown, GitHub or a chat would act on become code. */
export function literal(text: string): string {
  return printable(text)
    .trim()
    .replace(/\S+/g, (word, at: number) =>
      ACTIVE_WORD.test(word) || (at === 0 && BLOCK_START.test(word)) ? code(word) : word,
    )
}

export function codeBlock(language: string, text: string): string {
  const lines = printableLines(text)
    .split(/\r?\n/)
    .map((line) => shortened(line, MAX_CODE_LINE))
  const content = lines.join('\n')
  const fence = fenceFor(content)
  return `${fence}${language}\n${content}\n${fence}`
}

export function fenceFor(content: string): string {
  return (content.match(/`{3,}/g) ?? []).reduce((fence, run) => (run.length < fence.length ? fence : `${run}\``), '```')
}

/** Joins blocks, leaving out those that are false or empty. */
export function blocks(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}

/** `summary` is HTML, so it must hold no text of a user's. */
export function folded(summary: string, content: string): string {
  return blocks(`<details>\n<summary>${summary}</summary>`, content, '</details>')
}
