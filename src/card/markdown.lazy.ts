import type { Definition, Image, Link, Nodes, Root } from 'mdast'
import type { CompileContext, Token } from 'mdast-util-from-markdown'
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote'
import { gfmFootnote } from 'micromark-extension-gfm-footnote'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import type { Span } from '../text/splice.js'
import type { Block } from './block.js'

declare module 'mdast' {
  interface Data {
    /** Where a link's address is written, which mdast does not record. */
    destination?: Span
  }
}

export interface MarkdownLink {
  readonly node: Link | Image | Definition
  readonly span: Span
  readonly destination: Span
}

function noteDestination(this: CompileContext, token: Token): undefined {
  const node = this.stack.at(-1)
  if (node) node.data = { destination: { start: token.start.offset, end: token.end.offset } }
}

const parser = unified()
  .use(remarkParse)
  // Without footnotes, `[^1]: Source` would be a link to a file called Source.
  .data('micromarkExtensions', [gfmFootnote()])
  .data('fromMarkdownExtensions', [
    gfmFootnoteFromMarkdown(),
    { enter: { resourceDestination: noteDestination, definitionDestination: noteDestination } },
  ])

/**
 * remark-frontmatter disagrees with the board on what a fence is, and remark drops a BOM from its offsets. So both
 * are blanked out before the parse, and the `yaml` node is made from the block that we found.
 */
export function parseMarkdown(text: string, block: Block | undefined): Root {
  const start = block?.open.start ?? 0
  const end = block?.close.end ?? 0
  const blanked = text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ') + text.slice(end)
  const tree = parser.parse(blanked.replace(/^\uFEFF/, ' '))
  if (block) tree.children.unshift({ type: 'yaml', value: text.slice(block.start, block.end).trimEnd() })
  return tree
}

export function spanOf({ position }: Nodes): Span {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 }
}

/** In document order. Not unist-util-visit, which recurses: a card can nest quotes deeper than the stack goes. */
function* nodesIn(tree: Root): Generator<Nodes> {
  const pending: Nodes[] = [tree]
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node
    if ('children' in node) for (const child of node.children.toReversed()) pending.push(child)
  }
}

export function markdownLinksIn(tree: Root): MarkdownLink[] {
  return [...nodesIn(tree)].flatMap((node) => {
    const isLink = node.type === 'link' || node.type === 'image' || node.type === 'definition'
    return isLink && node.data?.destination ? [{ node, span: spanOf(node), destination: node.data.destination }] : []
  })
}
