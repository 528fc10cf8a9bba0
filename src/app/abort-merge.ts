// Giving up a merge: what git has changed goes back, and so does what our own commands have made of it.

import { TaskLintError } from '../errors.js'
import { giveUp } from '../io/git/give-up.js'
import { type Start, startOf } from '../io/git/stopped.js'
import { entryAt } from '../io/write/entries.js'
import { Run } from '../io/write/journal.js'
import type { RunRecord } from '../io/write/record.js'
import { StateDir } from '../io/write/state-dir.js'
import type { AbortOutcome } from '../report/merge.js'
import { Draft } from '../snapshot/draft.js'
import { pathsOf, type Step } from '../snapshot/edits.js'
import { kindOf, type Snapshot } from '../snapshot/snapshot.js'
import { unique } from '../text/collect.js'
import { folderOf, isWithin, join, selfAndAncestors } from '../text/paths.js'
import { byCodeUnit, quoted } from '../text/words.js'
import { placeOfBoard } from './finish-merge.js'
import type { Context } from './operation.js'
import type { DiskWorkspace } from './workspace.js'
import { mapWrite, type Write } from './write.js'

/** The commands that work on a merge, whichever files they change. */
const RESOLVES = /^(?:merge|fix|--fix)\b/

export function abortMerge(workspace: DiskWorkspace, context: Context): Write<AbortOutcome> {
  const { checkout, folder } = placeOfBoard(workspace.root)
  const start = startOf(checkout)
  if (!start) throw new TaskLintError('refused', 'no merge, squash, rebase, cherry-pick or revert is in progress')
  const { dryRun } = context
  return mapWrite(
    context.write(() => planTakeBack(workspace, folder, start)),
    ({ plan }) => {
      const ours = plan.files.map((path) => join(folder, path))
      const { kept, stashed } = dryRun ? {} : giveUp(checkout.top, start, new Set(ours))
      if (stashed) context.warn(`the autostash ${stashed} could not be applied, and is in "git stash list"`)
      for (const write of plan.writes) context.warn(`this also takes back ${write}, whose card the merge had changed`)
      const restored = unique([...start.changed, ...ours]).sort(byCodeUnit)
      return { aborted: start.kind, restored, kept: kept ?? null, dryRun }
    },
  )
}

/** The journal alone knows the uncommitted work that a run has merged into, or moved. Other runs since git stopped stay. */
function planTakeBack(
  workspace: DiskWorkspace,
  folder: string,
  start: Start,
): { steps: Step[]; files: string[]; writes: string[]; isReversal: true } {
  const prefix = join(folder, '')
  const gits = new Set([...start.changed].flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : [])))
  const involved = [...gits]
  const steps: Step[] = []
  const writes: string[] = []
  for (const run of runsSince(workspace.root, start.time)) {
    const paths = run.steps.flatMap((step) => (step.kind === 'write' || step.kind === 'move' ? pathsOf(step) : []))
    const overlaps = paths.some((path) => involved.some((other) => isWithin(other, path) || isWithin(path, other)))
    if (!overlaps && !RESOLVES.test(run.label)) continue
    if (!RESOLVES.test(run.label)) writes.push(quoted(run.label))
    involved.push(...paths)
    steps.push(...run.steps)
  }
  const draft = new Draft(workspace.snapshot())
  for (const step of steps.toReversed()) if (step.kind !== 'write' || !gits.has(step.path)) takeBack(draft, step)
  return { steps: draft.steps, files: unique(involved.slice(gits.size)), writes, isReversal: true }
}

/** Oldest first. */
function runsSince(root: string, time: number): RunRecord[] {
  const runs = Run.all(new StateDir(root))
  const older = runs.findIndex(({ recordFile }) => Number(entryAt(recordFile)?.mtimeNs) / 1e6 <= time)
  return (older < 0 ? runs : runs.slice(0, older)).flatMap((run) => (run.exists && run.tryRead()) || []).reverse()
}

/** Whatever has happened to its file since. What that replaces is in the journal, as this is a run too. */
function takeBack(draft: Draft, step: Step): void {
  if (step.kind === 'move') {
    if (!kindOf(draft, step.to) || kindOf(draft, step.from)) return
    makeFolder(draft, folderOf(step.from))
    draft.take({ kind: 'move', from: step.to, to: step.from })
  } else if (step.kind === 'write') {
    const now = kindOf(draft, step.path) === 'file' ? draft.read(step.path) : undefined
    if (step.before ? step.before.equals(now) : !now) return
    makeFolder(draft, folderOf(step.path))
    draft.take({ kind: 'write', path: step.path, before: now, after: step.before })
  } else if (step.kind === 'make-folder' && isEmptyFolder(draft, step.path))
    draft.take({ kind: 'remove-folder', path: step.path })
}

function makeFolder(draft: Draft, folder: string): void {
  for (const path of [...selfAndAncestors(folder)].reverse())
    if (!kindOf(draft, path)) draft.take({ kind: 'make-folder', path })
}

function isEmptyFolder(snapshot: Snapshot, path: string): boolean {
  return kindOf(snapshot, path) === 'folder' && snapshot.list(path).size === 0
}
