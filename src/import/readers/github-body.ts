// How people wrote a dependency before GitHub had a field for it: `Blocked by #12`, or a list below those words.

import { type OutlineLine, outlineOf } from '../../text/markdown-blocks.js'
import { repositoryOf } from '../formats.js'
import { saysNone } from './attributes.js'

const OPENING = /^(?:#{1,6} )?[*_]*(depends on|blocked by)\b([*_: ]*)(.*)/i
const REFERENCE = String.raw`(?:[\w.-]+/[\w.-]+)?#\d+|https?://[^\s,]+/(?:issues|pull)/\d+`
const REFERENCES = new RegExp(`^(?:${REFERENCE})(?:(?:,| and|, and)? (?:${REFERENCE}))*`)

export interface NamedWaits {
  /** Of this repository's issues. */
  readonly numbers: string[]
  /** As it was written. */
  readonly others: string[]
}

export function waitsInBody(body: string, repository: string | undefined): NamedWaits {
  const waits: NamedWaits = { numbers: [], others: [] }
  for (const text of /depends on|blocked by/i.test(body) ? awaitedIn(body) : []) {
    const references = REFERENCES.exec(text)?.[0].match(new RegExp(REFERENCE, 'g'))
    if (!references && !saysNone(text)) waits.others.push(text)
    for (const reference of references ?? []) {
      const number = ownNumber(reference, repository)
      if (number) waits.numbers.push(number)
      else waits.others.push(reference)
    }
  }
  return waits
}

function awaitedIn(body: string): string[] {
  const lines = outlineOf(body.replace(/\r\n?/g, '\n')).filter(({ kind, verbatim }) => kind !== 'blank' && !verbatim)
  return lines.flatMap(({ content }, index) => {
    const [, words, gap = '', rest = ''] = OPENING.exec(content.trim()) ?? []
    if (words === undefined) return []
    if (rest === '') return listBelow(lines, index)
    // "Depends on the platform" is a sentence.
    return /^b/i.test(words) || gap.includes(':') || REFERENCES.test(rest) ? rest : []
  })
}

/** With no list, the one line below. */
function listBelow(lines: readonly OutlineLine[], at: number): string[] {
  const [opening, first] = [lines[at], lines[at + 1]]
  if (first?.kind === 'text') return [first.content]
  const holder = opening?.kind === 'item' ? opening : opening?.parent
  const items: string[] = []
  for (let index = at + 1; index < lines.length; index++) {
    const { kind, parent, content } = lines[index] as OutlineLine
    if (kind !== 'item' || parent !== holder || OPENING.test(content)) break
    items.push(content.replace(/^\[[ xX]\] /, ''))
  }
  return items
}

function ownNumber(reference: string, repository: string | undefined): string | undefined {
  const [place = ''] = reference.toLowerCase().split('#')
  const isOwn = place === '' || (repository && (repositoryOf(place) === repository || repository.endsWith(`/${place}`)))
  return isOwn ? /\d+$/.exec(reference)?.[0] : undefined
}
