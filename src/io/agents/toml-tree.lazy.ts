import { getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser'
import type { Span } from '../../text/splice.js'

export interface Toml {
  readonly value: unknown
  /** Each from its header to its last value. */
  readonly tables: readonly (Span & { readonly keys: readonly (string | number)[] })[]
}

export function parseToml(text: string): Toml | { fault: string; line: number } {
  try {
    const program = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' })
    const tables = program.body[0].body
      .filter((node) => node.type === 'TOMLTable')
      .map(({ resolvedKey: keys, range: [start, end] }) => ({ keys, start, end }))
    return { value: getStaticTOMLValue(program), tables }
  } catch (error) {
    if (error instanceof ParseError) return { fault: error.message, line: error.lineNumber }
    throw error
  }
}
