/** No more of any file than this is read. */
export const MAX_FILE_BYTES = 1024 * 1024
export const MAX_FRONTMATTER_LENGTH = 128 * 1024
export const MAX_NESTING = 32
/** Of a body that has to be parsed, in plain lines or the equivalent in markup. */
export const MAX_MARKUP = 20_000

/** Whether a value may be given to the YAML parser. */
export function isWithinLimits(source: string): boolean {
  return source.length <= MAX_FRONTMATTER_LENGTH && nestingOf(source) <= MAX_NESTING
}

/** How deep a value goes, by brackets, indentation or `- - -`, without parsing it. */
export function nestingOf(source: string): number {
  const indents: number[] = []
  let brackets = 0
  let deepest = 0
  for (const line of source.split('\n')) {
    const indent = line.search(/\S/)
    if (indent < 0) continue
    while ((indents.at(-1) ?? -1) >= indent) indents.pop()
    indents.push(indent)
    const dashes = /^(?:[-?] +){0,1000}/.exec(line.slice(indent))?.[0].replaceAll(' ', '').length ?? 0
    deepest = Math.max(deepest, indents.length + dashes)
    for (const [bracket] of line.matchAll(/[[\]{}]/g)) {
      brackets = Math.max(0, brackets + ('[{'.includes(bracket) ? 1 : -1))
      deepest = Math.max(deepest, brackets)
    }
  }
  return deepest
}
