import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { stemOf } from '../src/board/names.js'
import { cardIn, cardWith, fenced, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { canonicalStem } from '../src/fixers/naming.js'
import { moveCardFix, ownWorkDir, Relocation } from '../src/moves/relocation.js'
import { spliceEdits } from '../src/snapshot/edits.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { lineBreakOf } from '../src/text/lines.js'
import { join, nameOf } from '../src/text/paths.js'
import { insert, type Splice } from '../src/text/splice.js'
import { plural } from '../src/text/words.js'

export default defineRule({
  code: 'org-conflict-copy',
  category: 'live',
  scope: 'sync-copy',
  uniformOptions: true,
  summary: "A card's name is another card's stem plus the suffix of a sync tool or a file manager.",
  docs: `The suffixes are \` 2\`, \` (1)\`, \` (conflicted copy …)\`, \`.sync-conflict-…\`, \`.conflict1\`, \`_conflict-…\`, \`_…_Conflict\` and a
machine's default name on Windows, such as \`-DESKTOP-4K7QX2M\`. Another name, such as \`-Sams-MacBook-Pro\`, counts if both
cards have the same title. If it has a capital letter but no word for a computer, it is only a guess, and the issue is
migration. A file manager's \` copy\`, \` - Copy\`, \` (copy)\` or \`Copy of \`, in the common languages, also counts if the
titles are the same. The copy gets no other issue.

The options keep the original (1) or the copy (2), with the other in \`.trash/\`, or keep both (3). The first
adds the lines that only the copy has to the end of the original.`,

  check({ board, card }, report) {
    const found = board.originalOf(card)
    if (!found) return
    const original = found.card
    const keepBoth = (path: string): string => `Keep both, and rename the copy to ${nameOf(path)}`
    report({
      category: found.isCertain ? 'live' : 'migration',
      description: `This looks like a copy of ${original.path}; expected one card for each task.`,
      options: () => [
        keepOriginal(board, card, original),
        keepCopy(board, card, original),
        moveCardFix(board, card, card.place.folder, 'keep-both', keepBoth, canonicalStem(board, card, original.stem)),
      ],
    })
  },

  examples: (): Example[] => [
    ...[
      ' 2',
      " (Sam's conflicted copy 2026-04-01)",
      '.sync-conflict-20260401-090000-ABCDEFG',
      '-LAPTOP-9Q2ZK71B-2',
      '-Sam’s MacBook Air',
      ' copy',
      ' - Copy (2)',
    ].map((suffix) => copied(suffix, 'live')),
    copied('-ATLAS', 'migration'),
    {
      name: 'Another card whose name goes on',
      files: {
        [LOGIN_CARD]: cardWith('title: Log in'),
        [`one-shots/${LOGIN}-MacBook.md`]: cardWith('title: On a Mac'),
      },
      issues: [`filename-not-canonical:one-shots/${LOGIN}-MacBook.md migration needs_review`],
    },
    {
      name: 'The original is archived, and a doc has its name',
      files: {
        [`archive/${LOGIN_CARD}`]: cardIn('done'),
        [LOGIN_CARD]: fenced('title: Notes'),
        [`one-shots/${LOGIN} 2.md`]: cardWith(),
      },
      issues: [`org-conflict-copy:one-shots/${LOGIN} 2.md live needs_review`],
      fixed: {
        [`one-shots/${LOGIN} 2.md`]: null,
        [`.trash/one-shots/${LOGIN} 2.md`]: cardWith(),
        [`archive/${LOGIN_CARD}`]: cardIn('done') + onlyInCopy('drafting'),
      },
      others: {
        'keep-copy': {
          [`one-shots/${LOGIN} 2.md`]: null,
          [`one-shots/${LOGIN}-2.md`]: cardWith(),
          [`archive/${LOGIN_CARD}`]: null,
          [`.trash/archive/${LOGIN_CARD}`]: cardIn('done'),
        },
        'keep-both': { [`one-shots/${LOGIN} 2.md`]: null, [`one-shots/${LOGIN}-2.md`]: cardWith() },
      },
    },
  ],
})

function keepOriginal(board: Board, copy: Card, original: Card): Fix {
  const relocation = new Relocation(board)
  relocation.trashCard(copy, original)
  // An edit to a card that is off the board, which does not repair it, would block the commit.
  const canQuote = original.document.editable && copy.document.editable && (original.onBoard || original.place.archived)
  const lines = canQuote ? linesOnlyIn(copy, original) : []
  if (lines.length === 0) return relocation.asFix('keep-original', 'Keep the original, and move the copy to .trash/')
  return {
    key: 'keep-original',
    title: `Keep the original, quote the copy's ${plural(lines.length, 'other line')} at its end, and move the copy to .trash/`,
    edits: () => [...spliceEdits(original.path, quotation(original, lines)), ...relocation.edits()],
  }
}

/** A date that is only earlier or later says nothing, and a conflict marker would be read as one. */
function linesOnlyIn(copy: Card, original: Card): string[] {
  const linesOf = ({ document }: Card): string[] => document.text.split(/\r?\n/).map((line) => line.trim())
  const known = new Set(linesOf(original))
  return linesOf(copy).filter((line) => line !== '' && !known.has(line) && !/^(?:updated:|[<=>|]{7})/.test(line))
}

/** As indented code, which no line can end, and in which none is taken for a checklist item or a link. */
function quotation({ document: { text } }: Card, lines: readonly string[]): Splice {
  const block = ['', 'Only in a copy of this card:', '', ...lines.map((line) => `    ${line}`), ''].join('\n')
  return insert(text.length, `${text.endsWith('\n') ? '' : '\n'}${block}`.replaceAll('\n', lineBreakOf(text)))
}

/** The copy stays in its collection, also where the original is in the archive. */
function keepCopy(board: Board, copy: Card, original: Card): Fix {
  const relocation = new Relocation(board)
  const workDir = join(copy.place.folder, original.stem)
  const replacement = { stem: original.stem, path: `${workDir}.md` }
  if (replacement.path !== original.path && kindOf(board.snapshot, replacement.path))
    return keepCopyNumbered(board, copy, original)
  relocation.trashCard(original, replacement, { withWorkDir: original.workDir !== workDir })
  relocation.move(copy.path, replacement.path)
  relocation.redirect(copy, replacement)
  const copysWorkDir = ownWorkDir(board, copy)
  if (copysWorkDir) relocation.mergeFolder(copysWorkDir, workDir)
  return relocation.asFix('keep-copy', "Keep the copy under the original's name, and move the original to .trash/")
}

/** For when something other than the original has that name. */
function keepCopyNumbered(board: Board, copy: Card, original: Card): Fix {
  const relocation = new Relocation(board)
  const path = relocation.moveCard(copy, copy.place.folder, original.stem)
  relocation.trashCard(original, { path, stem: stemOf(nameOf(path)) })
  return relocation.asFix('keep-copy', `Keep the copy as ${nameOf(path)}, and move the original to .trash/`)
}

const onlyInCopy = (status: string): string => `\nOnly in a copy of this card:\n\n    status: ${status}\n`

function copied(suffix: string, category: string): Example {
  const path = `one-shots/${LOGIN}${suffix}.md`
  const [original, copy] = [cardWith('title: Log in'), cardIn('paused', 'title: Log in')]
  const linkTo = (stem: string) => ({ [KEYS_CARD]: cardWith(`parent_task: ${stem}`) })
  return {
    name: `A copy that ends in "${suffix}", and a link to it`,
    files: { [LOGIN_CARD]: original, [path]: copy, ...linkTo(LOGIN + suffix) },
    issues: [`org-conflict-copy:${path} ${category} needs_review`],
    fixed: { [path]: null, [`.trash/${path}`]: copy, [LOGIN_CARD]: original + onlyInCopy('paused'), ...linkTo(LOGIN) },
    others: {
      'keep-copy': { [path]: null, [LOGIN_CARD]: copy, [`.trash/${LOGIN_CARD}`]: original, ...linkTo(LOGIN) },
      'keep-both': { [path]: null, [`one-shots/${LOGIN}-2.md`]: copy, ...linkTo(`${LOGIN}-2`) },
    },
  }
}
