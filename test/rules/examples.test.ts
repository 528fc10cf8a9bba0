// One harness for every rule's examples, so that the invariants live here and not in each rule.

import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { isLive } from '../../src/engine/issue.js'
import { planOption, planSafeFixes, uncoveredBy } from '../../src/fix-plan/fix-plan.js'
import { diskSnapshot } from '../../src/io/disk.js'
import { exampleLinter, RULES } from '../../src/linter.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { filesIn, makeBundle, PROJECT, treeOf } from '../support/files.js'
import { applyOnDisk, undoOnDisk } from '../support/write.js'

const label = (issue) => `${issue.id} ${issue.category} ${issue.confidence}`

/** The files as Notepad saves them. Bytes and CR-only texts are examples of an encoding themselves. */
function withCrlfAndBom(files) {
  const save = (content) => (typeof content === 'string' ? `\uFEFF${content.replaceAll('\n', '\r\n')}` : content)
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, save(content)]))
}
const isPlainText = (content) => typeof content === 'string' && !content.includes('\r')

test('every file in rules/ is a rule of the same name in a preset', () => {
  const files = readdirSync(join(PROJECT, 'rules')).map((name) => name.replace(/\.ts$/, ''))
  expect(RULES.map((rule) => rule.code).sort()).toEqual(files.sort())
})

describe.each(RULES.map((rule) => [rule.code, rule]))('%s', (code, rule) => {
  const ownIssues = (report) => report.issues.filter((issue) => issue.code === code)

  describe.each(rule.examples().map((example) => [example.name, example]))('%s', (_name, example) => {
    const { files, issues, fixed, others } = example
    const lint = exampleLinter(rule, example)

    function fixOnDisk(files, planFor) {
      const { root } = makeBundle(files)
      const before = treeOf(root)
      const plan = applyOnDisk(root, () => planFor(lint(diskSnapshot(root))))
      return { root, plan, before, after: lint(diskSnapshot(root)) }
    }

    function expectToGive(files, fixed, planFor = (report) => planOption(lint, report, ownIssues(report), 1)) {
      const { root } = fixOnDisk(files, planFor)
      const expected = Object.entries({ ...files, ...fixed }).filter(([, content]) => content !== null)
      expect(filesIn(root, 'utf8')).toEqual(Object.fromEntries(expected))
    }

    test('has exactly its issues', () => {
      const report = lint(exampleSnapshot(files))
      expect(report.issues.map(label)).toEqual(issues)
      expect(ownIssues(report).length > 0).toBe(fixed !== undefined)
    })

    if (Object.values(files).every(isPlainText)) {
      test('has the same with CRLF and a BOM, and its fix keeps both', () => {
        expect(lint(exampleSnapshot(withCrlfAndBom(files))).issues.map(label)).toEqual(issues)
        if (fixed) expectToGive(withCrlfAndBom(files), withCrlfAndBom(fixed))
      })
    }
    if (!fixed) return

    test('is fixed to the exact bytes', () => expectToGive(files, fixed))

    test('has exactly these further options, each fixed to the exact bytes', () => {
      const own = ownIssues(lint(exampleSnapshot(files)))
      const offered = own.flatMap((issue) =>
        issue
          .options()
          .slice(1)
          .map(({ key }) => ({
            issue,
            key,
            name: own.length > 1 ? `${issue.subject ?? issue.target} ${key}` : key,
          })),
      )
      expect(offered.map(({ name }) => name)).toEqual(Object.keys(others ?? {}))
      for (const { issue, key, name } of offered)
        expectToGive(files, others[name], (report) => planOption(lint, report, [issue], key))
    })

    test('has safe fixes that uncover nothing, and change nothing the second time', () => {
      const plan = planSafeFixes(lint, lint(exampleSnapshot(files)))
      expect(plan.after.issues.map(label)).toEqual(issues.filter((issue) => !issue.endsWith(' safe')))
      expect(planSafeFixes(lint, plan.after).steps).toEqual([])
    })

    test('has options that each clear it, add no live issue, lose no file, and can be undone', () => {
      for (const issue of ownIssues(lint(exampleSnapshot(files)))) {
        for (let option = 1; option <= issue.options().length; option++) {
          const { root, plan, before, after } = fixOnDisk(files, (report) => planOption(lint, report, [issue], option))
          expect(after.issues.map(label), `option ${option}`).toEqual(plan.after.issues.map(label))
          expect(after.issues.map(({ id }) => id)).not.toContain(issue.id)
          expect(uncoveredBy(plan).filter(isLive)).toEqual([])
          expect(Object.keys(filesIn(root)).length).toBeGreaterThanOrEqual(Object.keys(files).length)
          undoOnDisk(root)
          expect(treeOf(root)).toEqual(before)
        }
      }
    })
  })
})
