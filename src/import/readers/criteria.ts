import { fencesOf } from '../../text/markdown-blocks.js'
import type { SourceRecord } from '../record.js'
import { section } from '../source.js'

const KEY = 'acceptance_criteria'

/** A task's criteria, which are free text or a list of texts, as a section with a checklist. */
export function criteriaIn(record: SourceRecord): (string | undefined)[] {
  const items = Array.isArray(record.peek(KEY)) ? record.words(KEY) : []
  const listed = items.map((item) => `- ${item.replace(/^[-*+] +/, '').replaceAll('\n', '\n  ')}`).join('\n')
  const text = listed || record.text(KEY)
  return section('Acceptance criteria', text && asChecklist(text))
}

/** Each item of its list gets a box or, if it has no list, each line. */
function asChecklist(given: string): string {
  const text = given.replace(/\r\n?/g, '\n')
  const fences = fencesOf(text)
  const hasList = /^(?:[-*+]|\d+[.)])[ \t]/m.test(text)
  const start = hasList ? /^(?:[-*+]|\d+[.)])[ \t]+(?=\S)(?!\[[ xX]\])/gm : /^(?=[^\s#>|])/gm
  return text.replace(start, (marker: string, at: number) =>
    fences.some((fence) => at >= fence.start && at < fence.end) ? marker : `${marker || '- '}[ ] `,
  )
}
