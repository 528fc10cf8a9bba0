import type { VNode } from 'preact'

/** The operations' messages begin in lower case. A path or a slug at the start keeps its spelling. */
export function asSentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase())
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

/** The linter marks names with backticks. */
export function Message({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
}
