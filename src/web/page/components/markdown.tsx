// Markdown as elements. Nothing here sets HTML from a string, so a card's text cannot become markup.

import type { Definition, ListItem, Nodes, Parents, Table } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { gfm } from 'micromark-extension-gfm'
import { type ComponentChildren, h, type VNode } from 'preact'
import { useMemo } from 'preact/hooks'

/** The offset of a list item's box, from the item's start. */
const BOX_IN_ITEM = /^\S+\s+\[/
const TAGS = { paragraph: 'p', blockquote: 'blockquote', emphasis: 'em', strong: 'strong', delete: 'del' }

export interface MarkdownProps {
  readonly text: string
  /** The offset in `text` of each checklist item's box. Only those can be ticked. */
  readonly boxes?: readonly number[]
  readonly onTick?: (item: number, done: boolean) => void
  /** Where a relative link leads in the page, if anywhere. */
  readonly resolve?: (path: string) => string | undefined
}

interface Scope extends MarkdownProps {
  readonly definitions: ReadonlyMap<string, Definition>
}

export function Markdown(props: MarkdownProps): VNode {
  const tree = useMemo(
    () => fromMarkdown(props.text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }),
    [props.text],
  )
  const definitions = new Map(
    tree.children.flatMap((node) => (node.type === 'definition' ? [[node.identifier, node]] : [])),
  )
  return <div class="prose">{childrenOf(tree, { ...props, definitions })}</div>
}

function childrenOf(parent: Parents, scope: Scope): ComponentChildren {
  return parent.children.map((child) => elementOf(child, scope))
}

function elementOf(node: Nodes, scope: Scope): ComponentChildren {
  switch (node.type) {
    case 'text':
      return node.value
    case 'html':
      return /^<!--(?:(?!-->).)*-->\s*$/s.test(node.value) ? null : <span class="raw">{node.value}</span>
    case 'inlineCode':
      return <code>{node.value}</code>
    case 'code':
      return <pre>{node.value}</pre>
    case 'break':
      return <br />
    case 'thematicBreak':
      return <hr />
    case 'heading':
      // The card's title is of the second level.
      return h(`h${Math.min(Math.max(node.depth, 2) + 1, 6)}`, null, childrenOf(node, scope))
    case 'list':
      return h(node.ordered ? 'ol' : 'ul', { start: node.start ?? undefined }, childrenOf(node, scope))
    case 'listItem':
      return itemOf(node, scope)
    case 'table':
      return tableOf(node, scope)
    case 'link':
      return linkTo(node.url, childrenOf(node, scope), scope)
    case 'linkReference':
      return linkTo(scope.definitions.get(node.identifier)?.url, childrenOf(node, scope), scope)
    // An image would tell its host who reads the card, so it is a link.
    case 'image':
      return linkTo(node.url, `Image: ${node.alt || node.url}`, scope)
    case 'imageReference':
      return linkTo(scope.definitions.get(node.identifier)?.url, `Image: ${node.alt}`, scope)
    case 'footnoteReference':
      return <sup>{node.label}</sup>
    case 'footnoteDefinition':
      return (
        <div class="footnote">
          <sup>{node.label}</sup>
          <div>{childrenOf(node, scope)}</div>
        </div>
      )
    default:
      return node.type in TAGS
        ? h(TAGS[node.type as keyof typeof TAGS], null, childrenOf(node as Parents, scope))
        : null
  }
}

function linkTo(url = '', content: ComponentChildren, { resolve }: Scope): VNode {
  if (/^(?:https?:\/\/|mailto:)/i.test(url))
    return (
      <a href={url} title={url} target="_blank" rel="noopener noreferrer">
        {content}
      </a>
    )
  const href = resolve?.(url)
  return href ? <a href={href}>{content}</a> : <span title={url}>{content}</span>
}

function itemOf(node: ListItem, scope: Scope): VNode {
  const { checked, position, children } = node
  if (typeof checked !== 'boolean') return <li>{childrenOf(node, scope)}</li>
  const [start = 0, end] = [position?.start.offset, children[0]?.position?.end.offset]
  const source = scope.text.slice(start, end)
  const marker = BOX_IN_ITEM.exec(source)?.[0] ?? ''
  const number = (scope.boxes?.indexOf(start + marker.length) ?? -1) + 1
  return (
    <li class={checked ? 'task ticked' : 'task'}>
      <input
        type="checkbox"
        aria-label={source.slice(marker.length + 2).trim()}
        checked={checked}
        disabled={number === 0}
        onChange={() => scope.onTick?.(number, !checked)}
      />
      <div>{childrenOf(node, scope)}</div>
    </li>
  )
}

function tableOf({ children: rows, align }: Table, scope: Scope): VNode {
  const cellsOf = (row: Parents, tag: string): ComponentChildren =>
    row.children.map((cell, column) =>
      h(tag, { style: { textAlign: align?.[column] ?? 'start' } }, childrenOf(cell as Parents, scope)),
    )
  return (
    <table>
      <tbody>{rows.map((row, index) => h('tr', null, cellsOf(row, index === 0 ? 'th' : 'td')))}</tbody>
    </table>
  )
}
