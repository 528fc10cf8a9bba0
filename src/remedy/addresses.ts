// Relative addresses in markdown links.

import { posix } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import type { Document } from '../card/document.js'
import { linksIn, type MarkdownLink } from '../card/markdown.lazy.js'
import { folderOf } from '../text/paths.js'

export interface Pointer extends MarkdownLink {
  /** What it points at, relative to the task root. It starts with `../` if it leaves the root. */
  readonly path: string
}

const NOT_RELATIVE = /^(?:[a-z][a-z0-9+.-]*:|[/#?\\]|$)/i

/** Rules out most files without a parse: one needs `](` or `]:` with something other than a URL after it. */
const MAY_HOLD_POINTER = /\][(:]\s{0,8}<?(?![a-z][a-z0-9+.-]{0,30}:|#)[^\s<]/i

export function mayHoldPointer(text: string): boolean {
  return MAY_HOLD_POINTER.test(text)
}

/** The relative links of the file at `path`. */
export function pointersIn(path: string, document: Document): Pointer[] {
  if (!mayHoldPointer(document.text)) return []
  return linksIn(document.tree).flatMap((link) => {
    if (NOT_RELATIVE.test(link.node.url)) return []
    const target = posix.join(folderOf(path), percentDecode(link.node.url.replace(/[#?].*/s, '')))
    return [{ ...link, path: target.replace(/\/$|^\.\/?$/, '') }]
  })
}

/** The address of `target` from the file at `from`. Between angle brackets, spaces and parentheses may stay. */
export function addressOf(target: string, from: string, inBrackets = false): string {
  // Under a deep enough stand-in for the root, `..` cannot run out and the current folder plays no part.
  const root = '/\0'.repeat(target.split('/').length)
  const relative = posix.relative(`${root}/${folderOf(from)}`, `${root}/${target}`) || '.'
  return relative.replace(inBrackets ? /[%#?:<>&\\\p{Cc}]/gu : /[%#?:<>&\\\p{Cc}\s()]/gu, percentEncode)
}

/** The same in the style that `pointer` has now, with its fragment. */
export function readdress(document: Document, pointer: Pointer, from: string, target: string): string {
  const written = document.text.slice(pointer.destination.start, pointer.destination.end)
  const [, open = '', path = '', rest = ''] = /^(<?)((?:&#|[^#?>])*)(.*)$/s.exec(written) ?? []
  const address = addressOf(target, from, open !== '')
  const dot = path.startsWith('./') && !address.startsWith('.') ? './' : ''
  return open + dot + address + (path.endsWith('/') ? '/' : '') + rest
}

function percentEncode(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&')
}
