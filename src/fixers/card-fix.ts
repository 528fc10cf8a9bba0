import type { Card } from '../board/card.js'
import type { Document } from '../card/document.js'
import { type NewValue, prependToBody, setField } from '../card/edit.js'
import type { Fix } from '../engine/issue.js'
import { optionKey } from '../engine/option-keys.js'
import { spliceEdits } from '../snapshot/edits.js'
import { bomLength, lineBreakOf } from '../text/lines.js'
import type { Splice } from '../text/splice.js'
import { insert } from '../text/splice.js'

/** A fix inside one card. */
export function editCard(card: Card, key: string, title: string, splices: () => Splice | readonly Splice[]): Fix {
  return { key, title, edits: () => spliceEdits(card.path, splices()) }
}

export function setValue(card: Card, name: string, value: NewValue, title = `Set ${name} to ${value}`): Fix {
  const key = value === null || value.length === 0 ? 'clear' : optionKey('set', String(value))
  return editCard(card, key, title, () => setField(card.frontmatter, name, value))
}

/** The same fix, which also keeps in the card's body the words that it takes out of `name`. */
export function keepingWords(fix: Fix, card: Card, name: string, texts: readonly string[]): Fix {
  if (texts.length === 0) return fix
  return {
    key: fix.key,
    title: `${fix.title}, and keep the text in the body`,
    edits: () => [...fix.edits(), ...spliceEdits(card.path, formerValueNote(card, name, texts))],
  }
}

function formerValueNote(card: Card, name: string, texts: readonly string[]): Splice {
  return prependToBody(card.frontmatter, `Former ${name}: ${texts.map(asLiteral).join(', ')}`)
}

/** On one line, and in a code span if markdown would read some of it as markup. */
function asLiteral(text: string): string {
  const line = text.replace(/\s*[\r\n]\s*/g, ' ')
  if (!/[*_`[\]<&\\~]/.test(line)) return line
  const longestRun = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
  const ticks = '`'.repeat(longestRun + 1)
  return longestRun > 0 ? `${ticks} ${line} ${ticks}` : ticks + line + ticks
}

export function markAsNote(path: string, { text, frontmatter }: Document): Fix {
  const header = '---\nkind: note\n---\n'.replaceAll('\n', lineBreakOf(text))
  return {
    key: 'not-a-card',
    title: 'Set kind to note, as it is not meant to be a card',
    edits: () =>
      spliceEdits(path, frontmatter?.fenced ? setField(frontmatter, 'kind', 'note') : insert(bomLength(text), header)),
  }
}
