// Cards by the words in them.

import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import { assigneeOf, bodyTextOf, labelsOf } from './attributes.js'

export function folded(text: string): string {
  return text.normalize().toLowerCase()
}

export function wordsIn(phrases: readonly string[]): string[] {
  return phrases.flatMap((phrase) => folded(phrase).split(/\s+/)).filter(Boolean)
}

export function hasInName(card: Card, words: readonly string[]): boolean {
  return hasAll(words, nameOf(card))
}

/** Whether it was imported under this id, which is folded. */
export function hasOldId({ frontmatter }: Card, id: string): boolean {
  const source = folded(frontmatter.intendedValue('source') ?? '')
  return /^\w+:(?!\/\/)/.test(source) && [source, source.replace(/^\w+:/, '')].includes(id.replace(/^#/, ''))
}

/** In its slug, title, labels, category, assignee or body. A word may also be an imported card's old id. */
export function hasWords(card: Card, words: readonly string[]): boolean {
  if (words.length === 0) return true
  const category = card.frontmatter.intendedValue('category')
  // Every new card has that one.
  const assignee = assigneeOf(card)
  // People type `#label` and `@name`.
  const labels = labelsOf(card).map((label) => `#${label}`)
  const grouping = [...labels, category === 'general' ? '' : category, assignee && `@${assignee}`]
  const others = words.filter((word) => !hasOldId(card, word))
  return hasAll(others, [nameOf(card), ...grouping, bodyTextOf(card)].join('\n'))
}

function nameOf({ stem, frontmatter }: Card): string {
  return `${slugOf(stem)}\n${frontmatter.intendedValue('title') ?? ''}`
}

function hasAll(words: readonly string[], text: string): boolean {
  const searched = folded(text)
  return words.every((word) => searched.includes(word))
}
