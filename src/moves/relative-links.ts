// Relative addresses in markdown links.

import { posix } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import type { Document } from '../card/document.js'
import { type MarkdownLink, markdownLinksIn, parseMarkdown } from '../card/markdown.lazy.js'
import { isTooComplex, mayHaveRelativeLink } from '../card/markup.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { cached } from '../text/collect.js'
import { bomLength } from '../text/lines.js'
import { sectionsOf } from '../text/markdown-blocks.js'
import { folderOf, isWithin, join, selfAndAncestors } from '../text/paths.js'
import type { Span } from '../text/splice.js'

export interface RelativeLink extends MarkdownLink {
  /** What it points at, relative to the task root. It starts with `../` if it leaves the root. */
  readonly path: string
  /** What to add to the positions in `node`, which count from the start of its section. */
  readonly offset: number
}

const NOT_RELATIVE = /^(?:[a-z][a-z0-9+.-]*:|[/#?\\]|$)/i
const SECTION_LENGTH = 2000

/** A plan lints the board again after each pass, and most documents are the same ones. */
const parsed = new WeakMap<Document, Omit<RelativeLink, 'path'>[]>()

/** The relative links of the file at `path`. */
export function relativeLinksIn(snapshot: Snapshot, path: string, document: Document): RelativeLink[] {
  if (!mayHaveRelativeLink(document.text)) return []
  return cached(parsed, document, parseLinks).map((link) => ({
    ...link,
    path: asListed(snapshot, resolveFrom(path, link)),
  }))
}

function parseLinks({ text, frontmatter }: Document): Omit<RelativeLink, 'path'>[] {
  const bodyStart = frontmatter?.fenced || frontmatter?.meansCard ? frontmatter.bodyStart : bomLength(text)
  return sectionsOf(text, bodyStart, SECTION_LENGTH).flatMap(({ start: offset, end }) => {
    const section = text.slice(offset, end)
    if (!mayHaveRelativeLink(section) || isTooComplex(section)) return []
    const shift = (span: Span): Span => ({ start: span.start + offset, end: span.end + offset })
    return markdownLinksIn(parseMarkdown(section, undefined))
      .filter(({ node }) => !NOT_RELATIVE.test(node.url))
      .map(({ node, span, destination }) => ({ node, span: shift(span), destination: shift(destination), offset }))
  })
}

/** Where a link leads when it is in the file at `path`. */
export function resolveFrom(path: string, { node }: MarkdownLink): string {
  return posix.join(folderOf(path), percentDecode(node.url.replace(/[#?].*/s, ''))).replace(/\/$|^\.\/?$/, '')
}

/** Targets outside the task root or behind a symbolic link are assumed to exist. */
export function mayExist(snapshot: Snapshot, { path }: RelativeLink): boolean {
  if (isWithin(path, '..') || kindOf(snapshot, path)) return true
  return [...selfAndAncestors(path)].some((place) => kindOf(snapshot, place) === 'other')
}

/** A Mac opens a file whichever way its accents are encoded, so links work there that differ from the name in that. */
function asListed(snapshot: Snapshot, path: string): string {
  if (path.startsWith('..') || path.normalize('NFC') === path.normalize('NFD')) return path
  return path.split('/').reduce((folder, name) => {
    const listing = snapshot.list(folder)
    return join(folder, [name, name.normalize('NFC'), name.normalize('NFD')].find((form) => listing.has(form)) ?? name)
  }, '')
}

/** The way to `target` from the file at `from`. */
export function relativePathOf(target: string, from: string): string {
  // Under a deep enough placeholder for the root, `..` cannot run out and the current folder plays no part.
  const root = '/\0'.repeat(target.split('/').length)
  return posix.relative(`${root}/${folderOf(from)}`, `${root}/${target}`) || '.'
}

/** The same as a link's address. Between angle brackets, spaces and parentheses may stay. */
export function hrefOf(target: string, from: string, inBrackets = false): string {
  return relativePathOf(target, from).replace(
    inBrackets ? /[%#?:<>&\\\p{Cc}]/gu : /[%#?:<>&\\\p{Cc}\s()]/gu,
    percentEncode,
  )
}

/** The same in the style that `link` has now, with its fragment. */
export function rewriteHref(document: Document, link: RelativeLink, from: string, target: string): string {
  const written = document.text.slice(link.destination.start, link.destination.end)
  const [, open = '', path = '', rest = ''] = /^(<?)((?:&#|[^#?>])*)(.*)$/s.exec(written) ?? []
  const address = hrefOf(target, from, open !== '')
  const dot = path.startsWith('./') && !address.startsWith('.') ? './' : ''
  return open + dot + address + (path.endsWith('/') ? '/' : '') + rest
}

function percentEncode(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&')
}
