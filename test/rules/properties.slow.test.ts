// Seeded, so a failure repeats. PROPERTY_RUNS and PROPERTY_SEED search further.

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { linksOf } from '../../src/board/links.js'
import { boardFields } from '../../src/board/view.js'
import { LINK_KEYS } from '../../src/card/known-fields.js'
import { isSafe } from '../../src/engine/issue.js'
import { planOption, planSafeFixes } from '../../src/fix-plan/fix-plan.js'
import { diskSnapshot } from '../../src/io/disk.js'
import { createLinter } from '../../src/linter.js'
import { relativeLinksIn } from '../../src/moves/relative-links.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { Draft } from '../../src/snapshot/draft.js'
import { invert } from '../../src/snapshot/edits.js'
import { kindOf, walk } from '../../src/snapshot/snapshot.js'
import { boards, seeded } from '../support/arbitrary.js'
import { makeBundle, treeOf } from '../support/files.js'
import { applyOnDisk, undoOnDisk } from '../support/write.js'

const presets = fc.constantFrom('recommended', 'strict')
const linterFor = (preset) => createLinter({ today: '2026-04-01', preset })
const idsOf = (issues) => issues.map((issue) => issue.id)
const pathsIn = (snapshot) => [...walk(snapshot, '')].filter(([, kind]) => kind === 'file').map(([path]) => path)
const textsIn = (snapshot) => Object.fromEntries(pathsIn(snapshot).map((path) => [path, snapshot.read(path).text]))

/** The key that a safe fix is about. */
const keyOf = ({ code, subject }) =>
  ({
    'schema-missing-kind': 'kind',
    'schema-child-tasks': 'child_tasks',
    'link-broken-dependency': 'depends_on',
    'link-broken-parent': 'parent_task',
  })[code] ?? subject

function otherFields({ frontmatter }, keys) {
  const others = frontmatter.fields.filter((field) => !keys.includes(field.name) && !keys.includes(field.key))
  return {
    board: boardFields({ fields: others }),
    intended: others.map((field) => [field.name, field.texts]),
    body: frontmatter.source.slice(frontmatter.bodyStart),
  }
}

test('safe fixes change no other field in either reading, add no issue, and are idempotent', () => {
  fc.assert(
    fc.property(boards, presets, (files, preset) => {
      const lint = linterFor(preset)
      const { before, after, refused } = planSafeFixes(lint, lint(exampleSnapshot(files)))
      expect(refused).toEqual([])
      expect(idsOf(before.issues.filter((issue) => !isSafe(issue)))).toEqual(
        expect.arrayContaining(idsOf(after.issues)),
      )
      expect(planSafeFixes(lint, after).steps).toEqual([])
      for (const [index, card] of before.board.cards.entries()) {
        const fixed = after.board.cards[index]
        const keys = before.issues.filter((issue) => isSafe(issue) && issue.target === card.path).map(keyOf)
        expect(otherFields(fixed, keys)).toEqual(otherFields(card, keys))
        expect([fixed.type, fixed.status]).toEqual([card.type, card.status])
        for (const key of LINK_KEYS) {
          const targets = (board, one) => new Set(linksOf(board, one, key).map((link) => link.target ?? link.text))
          expect(targets(after.board, fixed)).toEqual(targets(before.board, card))
        }
        expect(fixed.document.text.match(/# why/g)?.length ?? 0).toBeGreaterThanOrEqual(
          Number(card.document.text.includes('# why')),
        )
      }
    }),
    seeded(300),
  )
})

test('safe fixes undo to the same bytes', () => {
  const lint = linterFor('strict')
  fc.assert(
    fc.property(boards, (files) => {
      const { root } = makeBundle(files)
      const before = treeOf(root)
      const { steps } = applyOnDisk(root, () => planSafeFixes(lint, lint(diskSnapshot(root))))
      if (steps.length > 0) undoOnDisk(root)
      expect(treeOf(root)).toEqual(before)
    }),
    seeded(30),
  )
})

/** Links to nothing, in frontmatter and in markdown. */
function brokenLinks({ board }) {
  const { snapshot } = board
  const stems = board.cards.flatMap((card) => LINK_KEYS.flatMap((key) => linksOf(board, card, key)))
  const links = pathsIn(snapshot)
    .filter((path) => /\.(md|markdown)$/.test(path) && !path.startsWith('.trash/'))
    .flatMap((path) => relativeLinksIn(snapshot, path, snapshot.read(path)))
  return {
    stems: stems.filter((link) => !board.has(link.text)).map((link) => link.text),
    relative: links.filter(({ path }) => !kindOf(snapshot, path)).length,
  }
}

test('every option clears its issue, loses no file, breaks no link, and can be undone', () => {
  fc.assert(
    fc.property(boards, presets, (files, preset) => {
      const lint = linterFor(preset)
      const report = lint(exampleSnapshot(files))
      const broken = brokenLinks(report)
      for (const issue of report.issues.filter((one) => !isSafe(one) && one.code !== 'schema-missing-field')) {
        for (let option = 1; option <= issue.options().length; option++) {
          const what = `${issue.id} option ${option}`
          const { after, steps } = planOption(lint, report, [issue], option)
          const { snapshot } = after.board
          expect(idsOf(after.issues), what).not.toContain(issue.id)
          expect(pathsIn(snapshot), what).toHaveLength(Object.keys(files).length)
          // A link that was already broken may be uncovered; a valid one must not break.
          const now = brokenLinks(after)
          expect(
            now.stems.filter((stem) => report.board.has(stem)),
            what,
          ).toEqual([])
          expect(now.relative, what).toBeLessThanOrEqual(broken.relative)

          const undone = new Draft(snapshot)
          for (const step of steps.toReversed()) undone.take(invert(step))
          expect(textsIn(undone), what).toEqual(files)
        }
      }
    }),
    seeded(80),
  )
})

test('taking the first option of the first issue again and again ends in a clean board', () => {
  fc.assert(
    fc.property(boards, presets, (files, preset) => {
      const lint = linterFor(preset)
      let report = planSafeFixes(lint, lint(exampleSnapshot(files))).after
      for (let turn = 0; turn < 200 && report.issues.length > 0; turn++)
        report = planOption(lint, report, report.issues.slice(0, 1), 1).after
      expect(idsOf(report.issues)).toEqual([])
    }),
    seeded(100),
  )
})
