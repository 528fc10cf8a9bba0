// Fields as people write them in markdown: `- Priority: P0`, `**Status:** Done`.

import { foldKey } from '../../card/keys.js'
import { outlineOf } from '../../text/markdown-blocks.js'

const SPELLINGS = {
  id: 'id taskid',
  status: 'status state',
  finished: 'completed done shipped closed resolved',
  priority: 'priority prio',
  assignee: 'assignee owner assigned assignedto',
  deadline: 'due duedate deadline',
  labels: 'labels tags',
  dependsOn: 'dependson depends dependencies deps blockedby blockedon blocker waitingfor waitingon',
  effort: 'effort estimate estimatedeffort estimatedtime size complexity severity impact',
  text: 'what why context description goal problem fix scope files notes type source acceptance acceptancecriteria',
} as const

export type AttributeName = keyof typeof SPELLINGS

export interface Attribute {
  readonly name: AttributeName
  readonly value: string
}

const NAMES: ReadonlyMap<string, AttributeName> = new Map(
  (Object.keys(SPELLINGS) as AttributeName[]).flatMap((name) => SPELLINGS[name].split(' ').map((one) => [one, name])),
)
const ATTRIBUTE = /^[^\p{L}\p{N}[]{0,6}([a-z][a-z _-]{1,22})[*_]{0,2} ?[:：][*_]{0,2}(.*)/iu
const BETWEEN = / [|·•] |[ ,;](?=\*\*[a-z ]{2,22}(?::\*\*|\*\*:))|[,;] (?=[a-z ]{2,22}: )/i

/** None unless the line starts with one. `isWhole` is set where it has nothing else. */
export function attributesIn(line: string): { attributes: Attribute[]; isWhole: boolean } {
  const parts = attributeIn(line) ? line.split(BETWEEN).map(attributeIn) : [undefined]
  return { attributes: parts.flatMap((part) => part ?? []), isWhole: parts.every(Boolean) }
}

function attributeIn(text: string): Attribute | undefined {
  const [, key = '', value = ''] = ATTRIBUTE.exec(text) ?? []
  const name = NAMES.get(foldKey(key))
  return name && { name, value: value.replace(/\*\*|`/g, '').trim() }
}

export function saysNone(value: string): boolean {
  return /^[^\p{L}\p{N}]*(?:$|(?:none|nothing|no(?=\W*$| dep| block| one)|n\/a|nobody|unassigned|tbd)\b)/iu.test(value)
}

/** `Completed: 2026-03-30` says so, and `Done: when the tests pass` does not. */
export function saysFinished({ name, value }: Attribute): boolean {
  return name === 'finished' && /^(?:on |in )?(?:v?\d|yes|true|✅|[a-z]{3,9}\.? \d)/i.test(value)
}

/** What a task's text says of a field: on a line of its own, or below a heading of that name. */
export function statedIn(body: string, wanted: 'status' | 'dependsOn'): string | undefined {
  const lines = outlineOf(body).filter(({ kind }) => kind !== 'blank' && kind !== 'verbatim' && kind !== 'underline')
  for (const [index, { kind, content }] of lines.entries()) {
    const next = lines[index + 1]
    const below =
      kind === 'heading' && !content.includes(':') && next?.kind !== 'heading' ? `: ${next?.content ?? ''}` : ''
    for (const attribute of attributesIn(content.replace(/^#+ /, '') + below).attributes) {
      if (wanted === 'status' && saysFinished(attribute)) return 'done'
      if (attribute.name === wanted && !saysNone(attribute.value)) return attribute.value
    }
  }
  return undefined
}
