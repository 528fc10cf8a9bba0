import type { Card } from '../src/board/card.js'
import { quoteScalar, rewriteField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import type { Value } from '../src/card/format.js'
import { fieldsOfKind } from '../src/card/known-fields.js'
import { readYamlField } from '../src/card/yaml.lazy.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Finding } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'

const TEXT_KEYS = fieldsOfKind('text')

export default defineRule({
  code: 'frontmatter-not-yaml',
  category: 'migration',
  summary: 'YAML readers, such as GitHub and Obsidian, reject or misread a value.',
  docs: `The board reads it correctly. This rule is not in the default preset, because the Ouroboros runtime removes quotes
whenever it rewrites a card.

Quoting is safe when both read the result alike. The board has no escapes, so for a value with both kinds of
quote the option makes its apostrophes curly.`,

  check({ card }, report) {
    for (const field of card.frontmatter.fields) {
      if (isSuspect(card, field) && !isReadAlike(card, field)) report(findingFor(card, field))
    }
  },

  examples: () => [
    requoted('title', 'title: Fix: login loop', 'title: "Fix: login loop"'),
    requoted('title', 'title: Review PR #12', 'title: "Review PR #12"'),
    requoted('title', 'title: "Dune" review', `title: '"Dune" review'`),
    requoted('title', 'title: [wip]', 'title: "[wip]"'),
    requoted('cadence', 'cadence: */15 * * * *', 'cadence: "*/15 * * * *"'),
    requoted('ref', 'ref: 007', 'ref: "007"'),
    requoted('artifacts', 'artifacts:\n- a.md\n- note: b', 'artifacts:\n- a.md\n- "note: b"'),
    requoted('title', `title: "Dune": Sam's review`, `title: '"Dune": Sam’s review'`, 'needs_review'),
    {
      name: 'What YAML reads as its author meant',
      files: { [LOGIN_CARD]: cardWith('tags: [a, b]', 'priority: 2', 'urgent: true', `title: "It's late"`, 'due: ~') },
      issues: [],
    },
  ],
})

function textsIn(value: Value): string[] {
  return [value].flat().filter((item) => typeof item === 'string')
}

/** A field that another rule rewrites is left to that rule, and one of plain words needs no parser. */
function isSuspect({ frontmatter }: Card, field: Field): boolean {
  if (field.below === 'unread' || frontmatter.field(field.name) !== field || !field.visible) return false
  const texts = textsIn(field.boardValue)
  if (field.structured && (texts.join() !== field.texts.join() || field.written.includes('[['))) return false
  return texts.some((text) => quoteScalar(text) !== text) || frontmatter.source[field.valueStart - 1] === ':'
}

function isReadAlike({ frontmatter }: Card, field: Field): boolean {
  const read = readYamlField(frontmatter.source.slice(field.start, field.end).replaceAll('\r', '\n').trim())
  if (!read) return false
  const written =
    field.below === 'list'
      ? field.written
          .trim()
          .split(/\s*\n\s*/)
          .map((line) => line.slice(1).trim())
      : [field.inline]
  const values = field.below === 'list' && Array.isArray(read.value) ? read.value : [read.value]
  return written.every((text, index) => {
    const value: unknown = values[index]
    if (typeof value === 'object')
      return value === null ? /^(?:~|null|)$/i.test(text) : isMeantAsCollection(field, text)
    return /^(["']).*\1$/.test(text) || String(value).toLowerCase() === text.toLowerCase()
  })
}

function isMeantAsCollection(field: Field, text: string): boolean {
  return !TEXT_KEYS.includes(field.name) && /^[[{].*[\]}]$/.test(text)
}

function findingFor(card: Card, field: Field): Finding {
  const rewrite = (key: string, title: string, change: (text: string) => string): Fix => {
    const value =
      typeof field.boardValue === 'string' ? change(field.boardValue) : textsIn(field.boardValue).map(change)
    return editCard(card, key, title, () => rewriteField(card.frontmatter, field, value))
  }
  const problem = {
    subject: field.key,
    at: field.inlineSpan,
    description: `YAML readers reject or misread ${field.key}, though the board reads it correctly; expected quotes.`,
  }
  const isAllText =
    typeof field.boardValue === 'string' || textsIn(field.boardValue).length === field.boardValue?.length
  if (isAllText && textsIn(field.boardValue).every((text) => quoteScalar(text)))
    return { ...problem, fix: rewrite('quote', 'Quote it', (text) => text) }
  const curl = (text: string): string => (quoteScalar(text) ? text : text.replaceAll("'", '’'))
  return { ...problem, options: () => [rewrite('quote-and-curl', 'Quote it, and make its apostrophes curly', curl)] }
}

function requoted(key: string, before: string, after: string, confidence = 'safe'): Example {
  return {
    name: before.replaceAll('\n', ' '),
    files: { [LOGIN_CARD]: cardWith(before) },
    issues: [`frontmatter-not-yaml:${LOGIN_CARD}#${key} migration ${confidence}`],
    fixed: { [LOGIN_CARD]: cardWith(after) },
  }
}
