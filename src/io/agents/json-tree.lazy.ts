import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'

export type JsonNode = Node

/** The tree with each value's offsets, or what is wrong with the text and where. */
export function parseJson(text: string): { tree: Node } | { fault: string; offset: number } {
  const errors: ParseError[] = []
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true })
  const [first] = errors
  return tree && !first
    ? { tree }
    : { fault: first ? printParseErrorCode(first.error) : 'ValueExpected', offset: first?.offset ?? 0 }
}

export function jsonValueOf(node: Node): unknown {
  return getNodeValue(node)
}
