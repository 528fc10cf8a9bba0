// An issue's options as text: what they all do is shown once, and under each only what sets it apart.

import { type Issue, isSafe } from '../engine/issue.js'
import type { Preview } from '../fix-plan/preview.js'
import { changedLinesOf } from '../snapshot/diff.js'
import { printable } from '../text/printable.js'
import { plural, truncatedList } from '../text/words.js'
import { colorDiffLine, diffText } from './fixes.js'
import { type ListOptions, problemText } from './issues.js'
import { joinLines, type OutputContext, printableText } from './output.js'

const MAX_LINES = 12

type ChangedLine = ReturnType<typeof changedLinesOf>[number]

const identityOf = ({ path, text }: ChangedLine): string => `${path}\0${text}`

export function optionsText(
  issue: Issue,
  previews: readonly Preview[],
  output: OutputContext,
  { verbose }: ListOptions,
): string {
  const changed = previews.map((preview) => changedLinesOf(preview.steps, output.path))
  const shared = sharedLines(changed.filter((lines) => lines.length > 0))
  const isShared = new Set(shared.map(identityOf))
  const show = (lines: readonly ChangedLine[], option: string): string => {
    const all = linesText(lines, issue.target, output)
    if (verbose || all.length <= MAX_LINES) return joinLines(all)
    const whole = output.command({ command: 'fix', id: issue.id, option, dry_run: true })
    return joinLines([...all.slice(0, MAX_LINES), `  and ${plural(all.length - MAX_LINES, 'more line')}: ${whole}`])
  }
  const options = previews.map((preview, index) => {
    const heading = `${isSafe(issue) ? 'safe fix' : `${preview.number}.`} ${preview.key}: ${printable(preview.title)}`
    const own = (changed[index] ?? []).filter((line) => !isShared.has(identityOf(line)))
    return `${output.colors.bold(heading)}\n${show(own, preview.key)}${effectsText(preview, '  ')}`
  })
  const [best, another] = previews.filter((preview) => !preview.refusal)
  const apply = best && output.command({ command: 'fix', id: issue.id, option: best.key })
  return [
    problemText(issue, output),
    best && shared.length > 0 ? `every option:\n${show(shared, best.key)}` : '',
    ...options,
    joinLines([
      apply && `apply: ${output.colors.cyan(apply)}`,
      another && 'or give another of these keys as the option',
    ]),
  ].join('')
}

/** One option's whole diff, and what comes of it. */
export function previewText(preview: Preview, output: OutputContext): string {
  return diffText(preview.steps, output, 1) + effectsText(preview, '')
}

function effectsText({ refusal, uncovers }: Preview, indent: string): string {
  return printableText([
    refusal && `${indent}cannot be applied: ${refusal}`,
    uncovers.length > 0 &&
      `${indent}uncovers: ${truncatedList(uncovers.map((issue) => `${issue.id} (${issue.category})`))}`,
  ])
}

function sharedLines([first = [], ...others]: readonly (readonly ChangedLine[])[]): ChangedLine[] {
  const sets = others.map((lines) => new Set(lines.map(identityOf)))
  return sets.length > 0 ? first.filter((line) => sets.every((set) => set.has(identityOf(line)))) : []
}

/** Lines are of the issue's own file, until another is named. */
function linesText(lines: readonly ChangedLine[], target: string, output: OutputContext): string[] {
  let current = target
  return lines.flatMap(({ path = current, text }) => {
    const heading = path === current ? [] : [`  in ${printable(output.path(path))}:`]
    current = path
    return [...heading, `  ${colorDiffLine(printable(text), output)}`]
  })
}
