/** The operations' messages begin in lower case. A path or a slug at the start keeps its spelling. */
export function asSentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase())
}
