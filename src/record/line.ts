// One line of a card's record. docs/contributing/formats.md has the format, which every later release must read.
//
//   k3f9x2a0.2.7c2q 2026-04-01T09:00:00Z agent-a status=processing labels+=backend

/** `?=` names one of the values of a conflict that is still open. */
export type Operator = '=' | '+=' | '-=' | '?='

export interface Change {
  readonly name: string
  readonly operator: Operator
  readonly value: string
}

export interface Line {
  readonly card: string
  /** One more than that of any line that its writer had seen. The card's first is 0. */
  readonly step: number
  readonly tag: string
  /** Neither is known of a hand edit, nor of how a card stood before its first command. */
  readonly at?: string | undefined
  readonly by?: string | undefined
  readonly changes: readonly Change[]
  /** It was made in another checkout, and came here with a later write. Its branch has not been merged. */
  readonly isCopy: boolean
}

const LINE = /^([a-z\d]+)\.(\d{1,9})\.([a-z\d]+) (?:-|(\d{4}-\S+) (\S+))((?: \S+=\S*)*)( \(copy\))?$/
const CHANGE = / (\S+?)([-+?]?=)(\S*)/g
/** What a reader of YAML, of markdown or of this line would take for its own syntax. */
const SYNTAX = /[^\S ]|[\p{Cc}%+#,"'\\<>[\]{}]|[-?:](?==|$)|=/gu

export function parseLine(text: string): Line | undefined {
  const [, card, step, tag = '', at, by, changes = '', copy] = LINE.exec(text) ?? []
  if (!card) return undefined
  return {
    card,
    step: Number(step),
    tag,
    at,
    by: by && decode(by),
    changes: Array.from(changes.matchAll(CHANGE), ([, name = '', operator, value = '']) => ({
      name: decode(name),
      operator: operator as Operator,
      value: decode(value),
    })),
    isCopy: copy !== undefined,
  }
}

export function printLine({ card, step, tag, at, by, changes, isCopy }: Line): string {
  return [
    `${card}.${step}.${tag}`,
    by === undefined ? '-' : `${at} ${encode(by)}`,
    ...changes.map(({ name, operator, value }) => encode(name).replaceAll('+', '%20') + operator + encode(value)),
    ...(isCopy ? ['(copy)'] : []),
  ].join(' ')
}

/** The same in every version of the card that has the line. */
export function idOf({ step, tag }: Line): string {
  return `${step}.${tag}`
}

export function inOrder(a: Line, b: Line): number {
  return a.step - b.step || (a.tag < b.tag ? -1 : Number(a.tag > b.tag))
}

/** What a line has set a field to, if it has. */
export function valueIn(line: Line, name: string): string | undefined {
  return line.changes.find((change) => change.name === name && change.operator === '=')?.value
}

export function itemsIn(line: Line, name: string, operator: Operator = '+='): string[] {
  return line.changes.flatMap((change) => (change.name === name && change.operator === operator ? change.value : []))
}

function encode(text: string): string {
  const percent = (sign: string): string => Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '%$&')
  return text.replace(SYNTAX, percent).replaceAll(' ', '+')
}

function decode(text: string): string {
  return /[%+]/.test(text) ? (new URLSearchParams(`=${text.replaceAll('&', '%26')}`).get('') ?? '') : text
}
