import type { Card } from '../src/board/card.js'
import { rewriteField, writeScalar } from '../src/card/edit.js'
import { unescapeScalar } from '../src/card/escapes.js'
import { type Field, readValue } from '../src/card/field.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example, Finding } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { quoted } from '../src/text/words.js'

export default defineRule({
  code: 'frontmatter-escaped',
  category: 'migration',
  uniformOptions: true,
  summary: 'A quoted value has YAML escapes, which the board does not decode.',
  docs: `YAML libraries write \`\\u00e9\`, \`\\"\` and \`\\\\\` in double quotes, and \`''\` in single quotes. The board only removes the
outer quotes. A value without quotes, and a Windows path in quotes, is taken as it is written.

The options write the decoded text (1), or keep the text that the board shows now (2).`,

  check({ card }, report) {
    const { frontmatter } = card
    if (frontmatter.isPlain) return
    for (const field of frontmatter.fields) {
      // Links and schedules are left to frontmatter-misread, and values over several lines to frontmatter-multiline.
      if (field.structured || !field.visible || field.below === 'unread') continue
      const finding = frontmatter.named(field.name).length === 1 && findingFor(card, field)
      if (finding) report(finding)
    }
  },

  examples: () => [
    escaped(
      'Unicode escapes',
      String.raw`title: "Caf\xE9 \u041C \U0001F511"`,
      'title: Café М 🔑',
      String.raw`title: Caf\xE9 \u041C \U0001F511`,
    ),
    escaped(
      'Escaped quotes',
      String.raw`title: "Read: \"Dune\""`,
      `title: 'Read: "Dune"'`,
      String.raw`title: 'Read: \"Dune\"'`,
    ),
    escaped(
      'A doubled apostrophe',
      "title: 'Fix: Sam''s login'",
      `title: "Fix: Sam's login"`,
      `title: "Fix: Sam''s login"`,
    ),
    escaped(
      'A list item',
      'artifacts:\n- a.md\n- "caf\\u00e9.md"',
      'artifacts:\n- a.md\n- café.md',
      'artifacts:\n- a.md\n- caf\\u00e9.md',
    ),
    {
      name: 'Backslashes that are text',
      files: {
        [LOGIN_CARD]: cardWith(
          String.raw`title: Decode \u0041`,
          String.raw`category: '\u0041: decoding'`,
          String.raw`folder: "C:\new\table"`,
          String.raw`pattern: "\bword\b"`,
        ),
      },
      issues: [],
    },
  ],
})

function findingFor(card: Card, field: Field): Finding | undefined {
  const isList = field.below === 'list'
  const written = isList
    ? field.written
        .trim()
        .split('\n')
        .map((line) => line.trim().slice(1).trim())
    : [field.inline]
  const values = written.map((text) => {
    const shown = String(readValue(text))
    const decoded = unescapeScalar(text)
    // Some texts have no spelling that is not also an escaped form of another.
    return { shown, decoded: decoded === undefined || writeScalar(shown) === text ? shown : decoded.trim() }
  })
  const first = values.find(({ shown, decoded }) => shown !== decoded)
  if (!first) return undefined
  const write = (key: string, title: string, texts: string[]): Fix =>
    editCard(card, key, title, () => rewriteField(card.frontmatter, field, isList ? texts : (texts[0] ?? null)))
  return {
    subject: field.key,
    at: field.inlineSpan,
    description: `Escapes in ${field.key}; the board shows ${quoted(first.shown)}, expected ${quoted(first.decoded)}.`,
    options: () => [
      write(
        'decode',
        `Write it as ${quoted(first.decoded)}`,
        values.map(({ decoded }) => decoded),
      ),
      write(
        'keep-literal',
        `Keep it as ${quoted(first.shown)}`,
        values.map(({ shown }) => shown),
      ),
    ],
  }
}

function escaped(name: string, before: string, decoded: string, literal: string): Example {
  return {
    name,
    files: { [LOGIN_CARD]: cardWith(before) },
    issues: [`frontmatter-escaped:${LOGIN_CARD}#${before.split(':')[0]} migration needs_review`],
    fixed: { [LOGIN_CARD]: cardWith(decoded) },
    others: { 'keep-literal': { [LOGIN_CARD]: cardWith(literal) } },
  }
}
