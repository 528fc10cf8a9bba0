// The rules' own manual, made from their docs and examples.

import type { Issue } from '../engine/issue.js'
import type { ExampleFiles, Rule } from '../engine/rule.js'
import type { Linter } from '../engine/run.js'
import { diffOf } from '../fix/diff.js'
import { planOption } from '../fix/plan.js'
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

export function rulesText(rules: readonly Rule[], isStrict: (rule: Rule) => boolean): string {
  const width = Math.max(...rules.map((rule) => rule.code.length))
  return joinLines(
    rules.map(
      (rule) =>
        `${rule.code.padEnd(width)} ${rule.category.padEnd(9)} ${rule.summary}${isStrict(rule) ? ' (strict)' : ''}`,
    ),
  )
}

/** Markdown that also reads well in a terminal. */
export function ruleText(rule: Rule, preset: string, { name, issues, diff }: Demonstration): string {
  return joinLines([
    `## ${rule.code}`,
    '',
    `${rule.summary} A ${rule.category} issue, in the ${preset} preset.`,
    '',
    rule.docs,
    '',
    `Example: ${name}.`,
    '',
    '```text',
    ...issues.flatMap((issue) => [
      issue.id,
      `  ${issue.description}`,
      ...issue.options().map((fix, index) => `  ${index + 1}. ${fix.title}`),
    ]),
    '```',
    '',
    `\`\`\`diff\n${diff}\`\`\``,
  ])
}
