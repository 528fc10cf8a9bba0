import { getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser'
import type { Span } from '../../text/splice.js'

export interface Toml {
  readonly value: unknown
  /** Each from its header to its last value. */
  readonly tables: readonly Table[]
}

export interface Table extends Span {
  readonly keys: readonly (string | number)[]
  /** Where each of its values starts, by its key. */
  readonly starts: ReadonlyMap<string, number>
}

export function parseToml(text: string): Toml | { fault: string; line: number } {
  try {
    const program = parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' })
    const tables = program.body[0].body
      .filter((node) => node.type === 'TOMLTable')
      .map(({ resolvedKey: keys, range: [start, end], body }) => {
        const starts = new Map(body.map(({ key, value }) => [getStaticTOMLValue(key).join('.'), value.range[0]]))
        return { keys, start, end, starts }
      })
    return { value: getStaticTOMLValue(program), tables }
  } catch (error) {
    if (error instanceof ParseError) return { fault: error.message, line: error.lineNumber }
    throw error
  }
}
