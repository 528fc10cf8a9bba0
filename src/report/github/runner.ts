// GitHub's runner obeys a line of the log that starts with `::`, or that holds `##[` anywhere.

import { printable } from '../../text/printable.js'

/** The escape is JSON's, so a JSON document keeps its meaning. */
export function withoutCommands(text: string): string {
  return text.replaceAll('##[', '##\\u005b')
}

/** Text from cards and file names, for a line that starts with words of ours. */
export function logLine(text: string): string {
  return withoutCommands(printable(text))
}

export function workflowCommand(name: string, properties: Record<string, string | number>, message: string): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  )
  return `::${name} ${list.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`
}
