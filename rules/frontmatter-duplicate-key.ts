import type { Card } from '../src/board/card.js'
import { removeField, rewriteField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import { oneOf, STATUSES, TYPES, type Value } from '../src/card/format.js'
import { fieldsOfKind, isListField } from '../src/card/known-fields.js'
import { meaningAsList } from '../src/card/meaning.js'
import { cardIn, cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { optionKey } from '../src/engine/option-keys.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Finding } from '../src/engine/rule.js'
import { editCard, keepingWords } from '../src/fixers/card-fix.js'
import { type Group, groupBy, unique } from '../src/text/collect.js'
import { quoted } from '../src/text/words.js'

const MAX_OPTIONS = 5
const SUPERSEDED_KEYS = fieldsOfKind('choice', 'day', 'past-time')

export default defineRule({
  code: 'frontmatter-duplicate-key',
  category: 'live',
  summary: 'A key appears more than once.',
  docs: `The board silently uses the last value, and YAML readers reject the card.

With equal values it is a migration issue, and removing the duplicates is safe. Otherwise each value is an option, the
one that the board uses first, and the other values are kept in the body, unless they are states or past dates. For a
list, the first option keeps the items of all.`,

  check({ card }, report) {
    if (card.frontmatter.isPlain) return
    // Other misspelled keys are left to schema-invalid and frontmatter-misread.
    const isValidAlternative = (field: Field): boolean =>
      isValidValue(field.name, field.text) && isValidValue(field.name, card.frontmatter.boardValue(field.name))
    const checked = card.frontmatter.fields.filter((field) => field.visible || isValidAlternative(field))
    for (const [key, duplicates] of groupBy(checked, (field) => field.name)) {
      if (duplicates.length > 1) report(findingFor(card, key, duplicates))
    }
  },

  examples: (): Example[] => [
    {
      name: 'Two statuses',
      files: { [LOGIN_CARD]: cardIn('drafting', 'status: paused') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardIn('paused') },
      others: { 'keep-drafting': { [LOGIN_CARD]: cardWith() } },
    },
    {
      name: 'A second status in another spelling',
      files: { [LOGIN_CARD]: cardWith('Status: paused') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#status live needs_review`],
      fixed: { [LOGIN_CARD]: cardWith() },
      others: { 'keep-paused': { [LOGIN_CARD]: cardIn('paused') } },
    },
    {
      name: 'Two titles',
      files: { [LOGIN_CARD]: cardWith('title: Log in', 'title: Sign in') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#title live needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith('title: Sign in')}\nFormer title: Log in\n` },
      others: { 'keep-log-in': { [LOGIN_CARD]: `${cardWith('title: Log in')}\nFormer title: Sign in\n` } },
    },
    {
      name: 'Two lists',
      files: { [LOGIN_CARD]: cardWith('artifacts:', '- a', 'artifacts:', '- b') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#artifacts live needs_review`],
      fixed: { [LOGIN_CARD]: cardWith('artifacts:', '- a', '- b') },
      others: {
        'keep-b': { [LOGIN_CARD]: `${cardWith('artifacts:', '- b')}\nFormer artifacts: a\n` },
        'keep-a': { [LOGIN_CARD]: `${cardWith('artifacts:', '- a')}\nFormer artifacts: b\n` },
      },
    },
    {
      name: 'One value twice',
      files: { [LOGIN_CARD]: cardWith('title: Log in', 'category: auth', 'title: "Log in"') },
      issues: [`frontmatter-duplicate-key:${LOGIN_CARD}#title migration safe`],
      fixed: { [LOGIN_CARD]: cardWith('title: Log in', 'category: auth') },
    },
    {
      name: 'A value that would drop the card is not offered',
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
  const found = `Duplicate key ${key}`

  const distinct = [...groupBy([last, ...duplicates.toReversed()], comparable).values()].map(([field]) => field)
  if (distinct.length === 1) {
    // The board keeps a key's first place and its last value.
    const first =
      duplicates[0].visible && JSON.stringify(duplicates[0].boardValue) === JSON.stringify(last.boardValue)
        ? duplicates[0]
        : last
    const description = `${found}, with the same value; YAML readers reject the card.`
    return { ...problem, category: 'migration', description, fix: keep(first, `Keep one ${key}`) }
  }
  const usable = distinct.filter((field) => isValidValue(key, field.text))
  const [best = last, ...others] = (usable.length > 0 ? usable : distinct).toSorted(
    (a, b) => Number(a.isEmpty) - Number(b.isEmpty),
  )
  return {
    ...problem,
    description: `${found}, with different values; the board uses only the one on this line.`,
    options() {
      // A state or a time is superseded by another; words are not.
      const keepOne = (kept: Field): Fix =>
        keepingWords(keep(kept), card, key, SUPERSEDED_KEYS.includes(key) ? [] : textsLostBy(kept, distinct))
      const choices = [best, ...others.slice(0, MAX_OPTIONS - 1)].map(keepOne) as [Fix, ...Fix[]]
      const isList = isListField(key) || distinct.every((field) => field.below === 'list')
      const isWhole = distinct.every((field) => field.below !== 'unread' || (field.structured && field.meaning.clear))
      return isList && isWhole && textsLostBy(best, distinct).length > 0
        ? [keepAll(card, last, duplicates), ...choices]
        : choices
    },
  }
}

function valuesOf(field: Field): string[] {
  if (field.isEmpty) return []
  if (field.below === 'list' && !field.structured)
    return [field.boardValue].flat().filter((item) => typeof item === 'string')
  if (!isListField(field.name)) return field.texts
  // A stem on a line of its own may have a comma.
  return meaningAsList(field)
    .entries.flatMap((entry) => (entry.line ? entry : (entry.parts ?? entry)))
    .map(({ text }) => text)
}

function textsLostBy(kept: Field, fields: readonly Field[]): string[] {
  const texts = new Set(valuesOf(kept))
  return unique(fields.flatMap(valuesOf)).filter((text) => !texts.has(text))
}

function keepAll(card: Card, last: Field, duplicates: readonly Field[]): Fix {
  const { frontmatter } = card
  return editCard(card, 'keep-all', `Keep the items of every ${last.name} in one list`, () =>
    duplicates.map((field) =>
      field === last
        ? rewriteField(frontmatter, field, unique(duplicates.flatMap(valuesOf)))
        : removeField(frontmatter, field),
    ),
  )
}

function comparable(field: Field): string {
  if (field.below === 'unread' && !field.structured) return field.written
  const value = JSON.stringify(field.structured && !field.meaning.clear ? field.written : field.texts)
  return field.name === 'type' || field.name === 'status' ? value.toLowerCase() : value
}

function isValidValue(key: string, value: Value | undefined): boolean {
  return oneOf<string>(key === 'type' ? TYPES : key === 'status' ? STATUSES : [], value) !== undefined
}

function shown(field: Field): string {
  return field.isEmpty ? 'no value' : quoted(field.texts.join(', '))
}
