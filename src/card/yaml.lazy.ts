import { CST, Lexer, parse, parseDocument, visit } from 'yaml'

export interface YamlValue {
  readonly value: unknown
  readonly comments: string[]
}

/** The text after one key as YAML; by default every scalar stays text. Aliases are refused, so none can expand. */
export function readYamlValue(written: string, schema: 'failsafe' | 'core' = 'failsafe'): YamlValue | undefined {
  // Indented, a closing bracket in column 1 still belongs to the key.
  const source = `key: ${written.replace(/\r\n?/g, '\n').replaceAll('\n', '\n  ')}`
  const value = valueOfOnlyKey(source, schema)
  return value && { value: value.value, comments: commentsIn(source) }
}

/** One field's lines as GitHub or Obsidian read them. */
export function readYamlField(lines: string): { value: unknown } | undefined {
  return valueOfOnlyKey(lines, 'core')
}

export function parseYaml(text: string): unknown {
  return parse(text, { schema: 'failsafe', logLevel: 'error' })
}

/** As `parseYaml`, but `Fix bug #12` keeps its end, as it does on a card. A comment needs a space after its `#`. */
export function parseTypedYaml(text: string): unknown {
  const document = parseDocument(text, { schema: 'failsafe', logLevel: 'error' })
  if (document.errors[0]) throw document.errors[0]
  visit(document, {
    Scalar(_, node) {
      if (node.type !== 'PLAIN' || !node.range) return
      const rest = /^[ \t]+#\S.*/.exec(text.slice(node.range[1], node.range[2]))?.[0] ?? ''
      node.value += rest.replace(/\s+#(?:\s.*)?$/, '').trimEnd()
    },
  })
  return document.toJS()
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
