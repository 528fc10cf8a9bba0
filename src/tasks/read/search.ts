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

/** In its slug, title, labels, category, assignee or body. */
export function hasWords(card: Card, words: readonly string[]): boolean {
  if (words.length === 0) return true
  const category = card.frontmatter.intendedValue('category')
  // Every new card has that one.
  const assignee = assigneeOf(card)
  // People type `#label` and `@name`.
  const labels = labelsOf(card).map((label) => `#${label}`)
  const grouping = [...labels, category === 'general' ? '' : category, assignee && `@${assignee}`]
  return hasAll(words, [nameOf(card), ...grouping, bodyTextOf(card)].join('\n'))
}

function nameOf({ stem, frontmatter }: Card): string {
  return `${slugOf(stem)}\n${frontmatter.intendedValue('title') ?? ''}`
}

function hasAll(words: readonly string[], text: string): boolean {
  const searched = folded(text)
  return words.every((word) => searched.includes(word))
}
