import type { FileChange } from '../contract.js'
import { groupBy } from '../text/collect.js'
import { patchOf } from '../text/patch.lazy.js'
import { folderOf, nameOf } from '../text/paths.js'
import { printable } from '../text/printable.js'
import type { Step } from './edits.js'

/** The steps as a user thinks of them: no folders made on the way, and two moves or writes of one file as one. */
function visible(steps: readonly Step[]): Extract<Step, { kind: 'write' | 'move' }>[] {
  const shown: Extract<Step, { kind: 'write' | 'move' }>[] = []
  for (const step of steps) {
    const last = shown.at(-1)
    if (step.kind === 'move' && last?.kind === 'move' && last.to === step.from)
      shown.splice(-1, 1, { ...last, to: step.to })
    else if (step.kind === 'write' && last?.kind === 'write' && last.path === step.path && last.after && step.after)
      shown.splice(-1, 1, { ...last, after: step.after })
    else if (step.kind === 'move' || step.kind === 'write') shown.push(step)
  }
  return shown
}

export function changesOf(steps: readonly Step[]): FileChange[] {
  return visible(steps).map((step) => {
    if (step.kind === 'move') return { action: 'move', path: step.to, from: step.from }
    return { action: step.before ? (step.after ? 'edit' : 'remove') : 'create', path: step.path }
  })
}

export function changeSummary(steps: readonly Step[]): string {
  const byAction = groupBy(changesOf(steps), (change) => change.action)
  const past = { edit: 'edited', create: 'created', remove: 'removed', move: 'moved' }
  return (
    Array.from(byAction, ([action, changes]) => `${changes.length} ${past[action]}`).join(', ') || 'no file changed'
  )
}

/** The same as `diffOf` with no headers and no context. A line that tells of a move has no `path`. */
export function changedLinesOf(
  steps: readonly Step[],
  show: (path: string) => string,
): { path?: string; text: string }[] {
  return visible(steps).flatMap((step) => {
    const lines = diffOf([step], show, 0).trimEnd().split(/\r?\n/)
    if (step.kind === 'move' || lines.length === 1) return lines.map((text) => ({ text }))
    return lines.slice(2).flatMap((text) => (/^[+-]/.test(text) ? { path: step.path, text } : []))
  })
}

/** A unified diff of each write and a line for each move, in order. `show` gives the path to print. */
export function diffOf(steps: readonly Step[], show: (path: string) => string, context = 2): string {
  return Array.from(diffsOf(steps, show, context)).join('')
}

/** One for each step that shows. */
export function* diffsOf(steps: readonly Step[], show: (path: string) => string, context = 2): Generator<string> {
  const name = (path: string): string => printable(show(path))
  for (const step of visible(steps)) {
    if (step.kind === 'move') {
      const keepsName = nameOf(step.from) === nameOf(step.to)
      yield `move ${name(step.from)} -> ${keepsName ? `${name(folderOf(step.to))}/` : name(step.to)}\n`
    } else {
      const from = step.before ? `a/${name(step.path)}` : '/dev/null'
      const to = step.after ? `b/${name(step.path)}` : '/dev/null'
      yield patchOf(from, to, step.before?.text ?? '', step.after?.text ?? '', context)
    }
  }
}
