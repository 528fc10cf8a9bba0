import type { VNode } from 'preact'

/** The operations' messages begin in lower case. A path or a slug at the start keeps its spelling. */
export function asSentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase())
}

/** The linter marks names with backticks. */
export function Message({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
}
