import type { Card } from '../src/board/card.js'
import { removeField, rewriteField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import { oneOf, STATUSES, TYPES, type Value } from '../src/card/format.js'
import { cardIn, cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { optionKey } from '../src/engine/option-keys.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Finding } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { type Group, groupBy } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

const MAX_OPTIONS = 5

export default defineRule({
  code: 'frontmatter-duplicate-key',
  category: 'live',
  summary: 'A key stands twice.',
  docs: `The runtime keeps the last value without a word, and YAML readers reject the card.

With equal values it is a migration issue, and removing the repeats is safe. Otherwise each value is an option, the
one that the agent sees first.`,

  check({ card }, report) {
    if (card.frontmatter.isPlain) return
    // Other misspelt keys are the business of schema-invalid and frontmatter-misread.
    const rivalsValid = (field: Field): boolean =>
      isWord(field.name, field.text) && isWord(field.name, card.frontmatter.boardValue(field.name))
    const judged = card.frontmatter.fields.filter((field) => field.visible || rivalsValid(field))
    for (const [key, duplicates] of groupBy(judged, (field) => field.name)) {
      if (duplicates.length > 1) report(findingFor(card, key, duplicates))
    }
  },

  examples: () => [
    {
      name: 'Two statuses',
      files: { [LOGIN_CARD]: cardIn('drafting', 'status: paused') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardIn('paused') },
    },
    {
      name: 'A second status in another spelling',
      files: { [LOGIN_CARD]: cardWith('Status: paused') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardWith() },
    },
    {
      name: 'One value twice',
      files: { [LOGIN_CARD]: cardWith('title: Log in', 'category: auth', 'title: "Log in"') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#title migration safe`],
      fixed: { [LOGIN_CARD]: cardWith('title: Log in', 'category: auth') },
    },
    {
      name: 'A value that would drop the card is no option',
      files: { [LOGIN_CARD]: cardIn('wip', 'status: paused') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardIn('paused') },
    },
  ],
})

function findingFor(card: Card, key: string, duplicates: Group<Field>): Finding {
  const last = duplicates.findLast((duplicate) => duplicate.visible) ?? duplicates[0]
  const keep = (kept: Field, title = `Keep ${key}: ${shown(kept)}`): Fix =>
    editCard(card, kept.isEmpty ? 'keep-empty' : optionKey('keep', kept.texts.join(' ')), title, () => [
      ...duplicates
        .filter((duplicate) => duplicate !== kept)
        .map((duplicate) => removeField(card.frontmatter, duplicate)),
      ...(kept.visible ? [] : [rewriteField(card.frontmatter, kept, kept.text ?? null)]),
    ])
  const problem = { subject: key, at: last.inlineSpan }
  const found = `${key} stands ${duplicates.length === 2 ? 'twice' : `${duplicates.length} times`}`

  const distinct = [...groupBy([last, ...duplicates.toReversed()], comparable).values()].map(([field]) => field)
  if (distinct.length === 1) {
    // The runtime keeps a key's first place and its last value.
    const first =
      duplicates[0].visible && JSON.stringify(duplicates[0].boardValue) === JSON.stringify(last.boardValue)
        ? duplicates[0]
        : last
    const description = `${found}, with one value. The runtime keeps only one, but YAML readers reject the card.`
    return { ...problem, category: 'migration', description, fix: keep(first, `Keep one ${key}`) }
  }
  const usable = distinct.filter((field) => isWord(key, field.text))
  const [best = last, ...others] = (usable.length > 0 ? usable : distinct).toSorted(
    (a, b) => Number(a.isEmpty) - Number(b.isEmpty),
  )
  return {
    ...problem,
    description: `${found}, with different values, and the runtime takes only the one on this line.`,
    options: () => [keep(best), ...others.slice(0, MAX_OPTIONS - 1).map((field) => keep(field))],
  }
}

function comparable(field: Field): string {
  if (field.below === 'unread' && !field.structured) return field.written
  const value = JSON.stringify(field.structured && !field.meaning.clear ? field.written : field.texts)
  return field.name === 'type' || field.name === 'status' ? value.toLowerCase() : value
}

function isWord(key: string, value: Value | undefined): boolean {
  return oneOf<string>(key === 'type' ? TYPES : key === 'status' ? STATUSES : [], value) !== undefined
}

function shown(field: Field): string {
  return field.isEmpty ? 'no value' : quoted(field.texts.join(', '))
}
