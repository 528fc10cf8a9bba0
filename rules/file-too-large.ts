import type { Board } from '../src/board/board.js'
import { type Card, exceededLimit, type Limit } from '../src/board/card.js'
import type { Field } from '../src/card/field.js'
import { MAX_FILE_BYTES, MAX_FRONTMATTER_LENGTH, MAX_MARKUP, MAX_NESTING, nestingOf } from '../src/card/limits.js'
import { cardWith, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { hrefOf } from '../src/moves/relative-links.js'
import { Relocation } from '../src/moves/relocation.js'
import { bomLength } from '../src/text/lines.js'

const LIMITS: Record<Limit, string> = {
  file: `${MAX_FILE_BYTES / 1024 / 1024} MiB for a card`,
  frontmatter: `${MAX_FRONTMATTER_LENGTH / 1024} KiB for a card's frontmatter`,
  nesting: `${MAX_NESTING} levels of nesting in a card's frontmatter`,
  markup: `${MAX_MARKUP} lines' worth of markup in a body with relative links`,
}

export default defineRule({
  code: 'file-too-large',
  category: 'migration',
  scope: 'too-large',
  uniformOptions: true,
  summary: 'A card exceeds a limit on its size or nesting, so it is not checked.',
  docs: `The limits are:\n\n- ${Object.values(LIMITS).join('\n- ')}

They are the linter's limits: the card can be on the board and is a link target, but it gets no other issue. If it is
not on the board, this issue is live.

The option moves the file, unchanged, into the card's work directory, and leaves a card with the fields that fit.`,

  check({ board, card }, report) {
    const limit = exceededLimit(card.document, card.frontmatter)
    if (!limit) return
    // Frontmatter that was not read to its end may be valid.
    const isDropped = !card.onBoard && (card.frontmatter.fenced || !card.document.truncated)
    const effect = isDropped ? 'the reason that it is not on the board is not checked' : 'nothing else in it is checked'
    report({
      category: isDropped ? 'live' : 'migration',
      description: `This card exceeds the limit of ${LIMITS[limit]}, so ${effect}.`,
      options: () => [moveToWorkDir(board, card)],
    })
  },

  examples: () => [
    tooLarge('Deep nesting', cardWith(`tree: ${'['.repeat(40)}${']'.repeat(40)}`)),
    tooLarge('A long body', cardWith() + 'A line of a log.\n'.repeat(70_000)),
    tooLarge('Lists in lists, and a link', `${cardWith()}${'- '.repeat(2000)}[a](a.md)\n`),
    tooLarge('A long value', cardWith(`notes: ${'word '.repeat(30_000)}`)),
  ],
})

function moveToWorkDir(board: Board, card: Card): Fix {
  const relocation = new Relocation(board)
  // Not `.md`: the Ouroboros scheduler walks work directories, and would take it for a second card.
  const to = relocation.moveInto(card.path, relocation.folderFor(card.workDir), 'original-card.txt')
  const { source, lineBreak } = card.frontmatter
  const address = hrefOf(to, card.path)
  const lines = fieldsThatFit(card).map((field) => source.slice(field.start, field.end).trimEnd())
  const bom = source.slice(0, bomLength(source))
  const text = [
    `${bom}---`,
    ...lines,
    '---',
    '',
    `The rest of this card is in [its work directory](${address}).`,
    '',
  ].join(lineBreak)
  return {
    key: 'move-to-work-dir',
    title: `Move it to ${to}, and leave a card with the fields that fit`,
    edits: () => [
      { kind: 'move', from: card.path, to },
      { kind: 'write', path: card.path, text },
    ],
  }
}

/** The fields that the board needs, then the shortest, in their own order. */
function fieldsThatFit({ frontmatter }: Card): Field[] {
  const size = (field: Field): number => field.end - field.start
  let room = MAX_FRONTMATTER_LENGTH / 2
  return frontmatter.fields
    .toSorted((a, b) => Number(b.structured) - Number(a.structured) || size(a) - size(b))
    .filter((field) => {
      const fits = size(field) <= room && nestingOf(field.written) <= MAX_NESTING
      if (fits) room -= size(field)
      return fits
    })
    .sort((a, b) => a.start - b.start)
}

function tooLarge(name: string, text: string): Example {
  const original = `${LOGIN}/original-card.txt`
  return {
    name,
    files: { [LOGIN_CARD]: text },
    issues: [`file-too-large:${LOGIN_CARD} migration needs_review`],
    fixed: {
      [LOGIN_CARD]: `${cardWith()}\nThe rest of this card is in [its work directory](${original}).\n`,
      [`one-shots/${original}`]: text,
    },
  }
}
