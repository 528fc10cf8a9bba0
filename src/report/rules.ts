// The rules' own manual, made from their docs and examples.

import type { RuleDocsJson, RuleJson } from '../contract.js'
import type { Linter } from '../engine/check-board.js'
import type { Issue } from '../engine/issue.js'
import type { ExampleFiles, Rule } from '../engine/rule.js'
import { planOption } from '../fix-plan/fix-plan.js'
import { diffOf } from '../snapshot/diff.js'
import { documentsOf, type Snapshot, withFiles } from '../snapshot/snapshot.js'
import { joinLines } from './output.js'

export interface Demonstration {
  readonly name: string
  readonly issues: readonly Issue[]
  /** Of the first option of each issue. */
  readonly diff: string
}

export function exampleSnapshot(files: ExampleFiles): Snapshot {
  return withFiles(undefined, documentsOf(files))
}

/** A rule's first example, linted and fixed for real. */
export function demonstrate(rule: Rule, lint: Linter): Demonstration {
  const [example] = rule.examples()
  const report = lint(exampleSnapshot(example?.files ?? {}))
  const issues = report.issues.filter((issue) => issue.code === rule.code)
  return {
    name: example?.name ?? '',
    issues,
    diff: diffOf(planOption(lint, report, issues, 1).steps, (path) => path, 3),
  }
}

export function rulesText(rules: readonly RuleJson[]): string {
  const width = Math.max(...rules.map((rule) => rule.code.length))
  return joinLines(
    rules.map(
      ({ code, category, summary, preset }) =>
        `${code.padEnd(width)} ${category.padEnd(9)} ${summary}${preset === 'strict' ? ' (strict)' : ''}`,
    ),
  )
}

/** Markdown that also reads well in a terminal. */
export function ruleText({ code, summary, category, preset, docs, example }: RuleDocsJson): string {
  // A diff may hold a code fence of its own.
  const fence = example.diff.includes('```') ? '````' : '```'
  return joinLines([
    `## ${code}`,
    '',
    `${summary} A ${category} issue, in the ${preset} preset.`,
    '',
    docs,
    '',
    `Example: ${example.name}.`,
    '',
    '```text',
    ...example.issues.flatMap((issue) => [
      issue.id,
      `  ${issue.description}`,
      ...issue.options.map(({ key, title }) => `  ${key}: ${title}`),
    ]),
    '```',
    '',
    `${fence}diff\n${example.diff}${fence}`,
  ])
}
