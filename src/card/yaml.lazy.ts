import { CST, Lexer, parse, parseDocument } from 'yaml'

export interface YamlValue {
  readonly value: unknown
  readonly comments: string[]
}

/** What YAML makes of the text after one key, with every scalar left as text. Aliases are refused, so none can expand. */
export function readYamlValue(written: string): YamlValue | undefined {
  // Indented, a closing bracket in column 1 still belongs to the key.
  const source = `key: ${written.replace(/\r\n?/g, '\n').replaceAll('\n', '\n  ')}`
  const value = valueOfOnlyKey(source, 'failsafe')
  return value && { value: value.value, comments: commentsIn(source) }
}

/** What GitHub or Obsidian make of one field's lines. */
export function readYamlField(lines: string): { value: unknown } | undefined {
  return valueOfOnlyKey(lines, 'core')
}

export function parseYaml(text: string): unknown {
  return parse(text, { schema: 'failsafe', logLevel: 'error' })
}

function valueOfOnlyKey(source: string, schema: 'failsafe' | 'core'): { value: unknown } | undefined {
  const document = parseDocument(source, { schema, logLevel: 'error', prettyErrors: false, uniqueKeys: false })
  if (document.errors.length > 0 || document.warnings.length > 0) return undefined
  try {
    const map: unknown = document.toJS({ maxAliasCount: 0 })
    return typeof map === 'object' && map !== null ? { value: Object.values(map)[0] } : undefined
  } catch {
    return undefined
  }
}

function commentsIn(source: string): string[] {
  const tokens = [...new Lexer().lex(source)]
  return tokens.filter((token, index) => token.startsWith('#') && tokens[index - 1] !== CST.SCALAR)
}
