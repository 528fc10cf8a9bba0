// An undo on the one board. A write that another checkout may have seen cannot just vanish from this one's file: the
// other's copy would bring it back. So its undo is a later write.

import { slugOf } from '../board/names.js'
import { cardAt, isCardPath, stemAt } from '../board/places.js'
import { Document } from '../card/document.js'
import type { Frontmatter } from '../card/frontmatter.js'
import { TaskLintError } from '../errors.js'
import { checkoutAt } from '../io/git/checkout.js'
import { readFiles } from '../io/git/objects.js'
import { pathInside } from '../io/paths.js'
import { bestEffort } from '../io/write/entries.js'
import type { RecordedStep, RunRecord } from '../io/write/record.js'
import { withLines, withWrite } from '../record/append.js'
import type { Line } from '../record/line.js'
import { recordOf } from '../record/record.js'
import { authorOf } from '../tasks/write/store.js'
import { join } from '../text/paths.js'
import type { Context } from './operation.js'
import { taskViewOf } from './task-view.js'
import { onDisk, readBoard } from './workspace.js'

/** These runs make no write of their own. To record their undo would take back the other side's. */
const MERGES = /^merge\b|^fix .*\bmerge-(?:conflict|misplaced)\b/

export function forOneBoard(
  run: RunRecord,
  context: Context,
  keepChanged = false,
): RunRecord & { readonly isSeen?: boolean } {
  const asItIs = { ...run, copies: 0 }
  if (MERGES.test(run.label)) return asItIs
  const writes = run.steps.slice(run.copies).flatMap((step) => {
    const { before, after } = step.kind === 'write' && isCardPath(step.path) ? step : {}
    const line = after?.frontmatter && recordOf(after.frontmatter).lines.at(-1)
    const isNew = line && !(before?.frontmatter && recordOf(before.frontmatter).has(line))
    return isNew && step.kind === 'write' ? { path: step.path, before, after, line } : []
  })
  // A faulty configuration must not stop an undo.
  const view = writes.length > 0 ? bestEffort(() => taskViewOf(context, readBoard(context.workspace()))) : undefined
  if (!view) return asItIs

  const committed = view.parallel.hasOtherPlaces ? inHead(onDisk(context.workspace()).root, writes) : []
  const cards = writes.map((write, at) => {
    const own = cardAt(write.path, view.own.snapshot.read(write.path))
    const merged = view.merged.get(stemAt(write.path))
    const copies = [committed[at], ...(merged?.versions.map(({ document }) => document) ?? [])]
    const isSeen = copies.some((one) => one?.frontmatter && recordOf(one.frontmatter).has(write.line))
    // An earlier undo of this kind has left its lines.
    const isAsWritten = own && withoutRecord(own.frontmatter) === withoutRecord(write.after.frontmatter)
    const isLater = merged && own && laterWrite(merged.document, [own.document, write.after])
    if (isLater && !keepChanged)
      throw new TaskLintError(
        'changed-since-run',
        `nothing was changed: ${isLater.by} has since written to ${slugOf(stemAt(write.path))} in another checkout`,
        {
          next: { purpose: 'to leave that card and undo the rest', call: { command: 'undo', keepChanged: true } },
        },
      )
    return {
      ...write,
      own,
      isAsWritten,
      isSeen: isSeen || (isAsWritten && !own.document.equals(write.after)),
      later: isLater && merged.document,
    }
  })
  // Another clone may have fetched it at any time.
  const isShared = view.parallel.shared !== undefined || cards.some(({ isSeen }) => isSeen)
  const replaced: [Document | undefined, Document][] = []
  for (const { path, before, after, own, isAsWritten, later } of cards) {
    // The file then does not hold what the undo expects, and is reported as changed since.
    if (later) replaced.push([after, later])
    if (later || !own || !isAsWritten || !isShared) continue
    replaced.push([after, own.document])
    const text = before && withWrite(before.text, { ...authorOf(view), stem: stemAt(path), seen: own.frontmatter })
    if (text) replaced.push([before, Document.fromText(text)])
  }
  const revised = (document: Document | undefined): Document | undefined =>
    (document && replaced.find(([old]) => old?.equals(document))?.[1]) ?? document
  const steps = run.steps.map((step): RecordedStep => {
    if (step.kind === 'write') return { ...step, before: revised(step.before), after: revised(step.after) }
    return step.kind === 'move' ? { ...step, holds: revised(step.holds) } : step
  })
  return { ...run, steps, copies: isShared ? run.copies : 0, isSeen: isShared }
}

function withoutRecord(frontmatter: Frontmatter | undefined): string | undefined {
  return frontmatter && withLines(frontmatter, [])
}

/** The last command that another checkout has given the card since. */
function laterWrite({ frontmatter }: Document, known: readonly Document[]): Line | undefined {
  const isKnown = (line: Line): boolean => known.some((one) => one.frontmatter && recordOf(one.frontmatter).has(line))
  return frontmatter && recordOf(frontmatter).lines.findLast((line) => line.by !== undefined && !isKnown(line))
}

function inHead(root: string, files: readonly { readonly path: string }[]): (Document | undefined)[] {
  const top = checkoutAt(root)?.top ?? root
  return readFiles(
    top,
    files.map(({ path }) => `HEAD:${join(pathInside(top, root) ?? '', path)}`),
  )
}
