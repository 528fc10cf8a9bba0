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

/** Markup this short is quick to parse, whatever it is. */
const LONGEST_PARSED = 2000

/** A note outside its card. */
export function NoteText({ text }: { text: string }): VNode {
  return (
    <div class="note-text">
      <Prose text={text} isPlain={text.length > LONGEST_PARSED} />
    </div>
  )
}
