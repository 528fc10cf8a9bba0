import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'

export type JsonNode = Node

/** What a product reads beyond plain JSON. */
export interface JsonDialect {
  readonly comments?: true
  readonly trailingCommas?: true
}

/** The tree with each value's offsets, or what is wrong with the text and where. */
export function parseJson(text: string, dialect: JsonDialect): { tree: Node } | { fault: string; offset: number } {
  const errors: ParseError[] = []
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, {
    disallowComments: !dialect.comments,
    allowTrailingComma: dialect.trailingCommas === true,
  })
  const [first] = errors
  return tree && !first
    ? { tree }
    : { fault: first ? printParseErrorCode(first.error) : 'ValueExpected', offset: first?.offset ?? 0 }
}

export function jsonValueOf(node: Node): unknown {
  return getNodeValue(node)
}
