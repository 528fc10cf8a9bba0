import type { VNode } from 'preact'
import type { MarkdownProps } from './markdown.js'
import { onDemand } from './on-demand.js'
import { Boundary } from './states.js'

const Markdown = onDemand(async () => (await import('./markdown.js')).Markdown)

/** Markdown, or the plain text where the server says that parsing it would hold the page up. */
export function Prose({ isPlain, ...props }: MarkdownProps & { isPlain: boolean }): VNode {
  if (isPlain) return <pre class="plain">{props.text}</pre>
  return (
    <Boundary>
      <Markdown {...props} />
    </Boundary>
  )
}
