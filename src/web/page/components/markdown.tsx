// Markdown as elements. Nothing here sets HTML from a string, so a card's text cannot become markup.
// Agents read the source, so what markdown would hide, such as a comment, is shown too.

import type { Definition, ListItem, Nodes, Parents, Resource, Table } from 'mdast'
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
  /** Which of them are ticked. */
  readonly ticks?: readonly boolean[]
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
      return <span class={node.value.startsWith('<!--') ? 'raw aside' : 'raw'}>{node.value}</span>
    case 'definition':
      return <p class="raw aside">{scope.text.slice(node.position?.start.offset, node.position?.end.offset)}</p>
    case 'inlineCode':
      return <code>{node.value}</code>
    case 'code':
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it.
        <pre tabIndex={0}>
          {node.lang && <span class="code-info">{[node.lang, node.meta].join(' ')}</span>}
          {node.value}
        </pre>
      )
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
      return [linkTo(node.url, childrenOf(node, scope), scope), titleOf(node)]
    case 'linkReference':
      return linkTo(scope.definitions.get(node.identifier)?.url, childrenOf(node, scope), scope)
    // An image would tell its host who reads the card, so it is a link.
    case 'image':
      return [linkTo(node.url, `Image: ${node.alt || node.url}`, scope), titleOf(node)]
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

function titleOf({ title }: Resource): ComponentChildren {
  return (
    title && [
      ' ',
      <span key="title" class="aside">
        {title}
      </span>,
    ]
  )
}

function linkTo(url = '', content: ComponentChildren, { resolve }: Scope): VNode {
  if (/^(?:https?:\/\/|mailto:)/i.test(url))
    return (
      <a href={url} title={url} target="_blank" rel="noopener noreferrer">
        {content}
      </a>
    )
  const href = resolve?.(url)
  return href ? (
    <a href={href}>{content}</a>
  ) : (
    <span>
      {content} {url && <span class="aside">{url}</span>}
    </span>
  )
}

function itemOf(node: ListItem, scope: Scope): VNode {
  const { checked, position, children } = node
  const [start = 0, end] = [position?.start.offset, children[0]?.position?.end.offset]
  const source = scope.text.slice(start, end)
  const marker = BOX_IN_ITEM.exec(source)?.[0] ?? ''
  const number = marker ? (scope.boxes?.indexOf(start + marker.length) ?? -1) + 1 : 0
  const label = source.slice(source.indexOf(']') + 1).trim()
  // The board also counts items such as `[~]`, which markdown takes for text.
  if (typeof checked !== 'boolean' && number === 0) return <li>{childrenOf(node, scope)}</li>
  const isDone = checked ?? scope.ticks?.[number - 1] ?? false
  return (
    <li class={isDone ? 'task ticked' : 'task'}>
      <input
        type="checkbox"
        aria-label={label}
        checked={isDone}
        data-target={label}
        disabled={number === 0}
        onChange={() => scope.onTick?.(number, !isDone)}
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
    // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it.
    <div class="table" tabIndex={0}>
      <table>
        <tbody>{rows.map((row, index) => h('tr', null, cellsOf(row, index === 0 ? 'th' : 'td')))}</tbody>
      </table>
    </div>
  )
}
