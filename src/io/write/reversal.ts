// Takes a run's steps back, on a board that other programs may have changed. Undo, its dry run, the rollback of a
// failed run and the recovery of a killed one are all this.

import type { BigIntStats } from 'node:fs'
import type { Document } from '../../card/document.js'
import { isTaskLintError } from '../../errors.js'
import { invert, type MoveStep, pathsOf, type Step, type WriteStep } from '../../snapshot/edits.js'
import { folderOf, isWithin, join, nameOf, selfAndAncestors } from '../../text/paths.js'
import { GITIGNORE } from '../git/ignored.js'
import { groupsOf, type Numbered, workDirOf } from './groups.js'
import { APPLIED, NOT_APPLIED, UNCERTAIN } from './journal.js'
import type { RecordedStep } from './record.js'
import type { Files } from './writer.js'

/** Something that keeps the board from being exactly as it was before the run. */
export interface Conflict {
  /** Where it is now. */
  path: string
  /** The rest of a sentence that starts with the path. */
  readonly reason: string
  /** Set if the disk failed. */
  readonly failure?: Error | undefined
  /** The path is a file that was put back from the journal's copy. */
  readonly restored?: true
}

/** What a reversal works on: the disk and the journal, or a rehearsal in memory. */
export interface Target {
  readonly files: Files
  /** Always asks the disk. */
  stat(path: string): BigIntStats | undefined
  mark(index: number, state: number): void
  saveCopy(index: number, path: string, content: Document): void
}

export interface Limits {
  /** No step of a finished run is expected to be undone already. */
  readonly isFinished: boolean
  /** The paths that must stay as the run left them, each with the reason. */
  readonly kept: ReadonlyMap<string, string>
}

export const ALREADY_BACK = 'is already as it was before the run, as after a checkout, a merge or a stash'

type Move = MoveStep & RecordedStep

export class Reversal {
  /** What it has changed. */
  readonly taken: Step[] = []
  readonly conflicts: Conflict[] = []
  /** For each move that stays: the path that earlier steps know its file by, and where that is now. */
  readonly #stayed = new Map<string, string>()
  readonly #files: Files
  readonly #ownPaths: ReadonlySet<string>

  constructor(
    private readonly target: Target,
    private readonly steps: readonly RecordedStep[],
    readonly progress: Uint8Array,
    private readonly limits: Limits,
  ) {
    this.#files = target.files
    this.#ownPaths = new Set(steps.flatMap(pathsOf))
  }

  /** Stops at the first conflict that `stopsAt` picks and returns it, but never between a card and its work directory. */
  run(stopsAt: (conflict: Conflict) => boolean, onStep?: (index: number) => void): Conflict | undefined {
    const groups = groupsOf(this.steps).reverse()
    for (const group of groups) {
      const known = this.conflicts.length
      const [index, step] = group[0] as Numbered<RecordedStep>
      if (step.kind === 'move') this.#undoMoves(group)
      else if (this.progress[index] !== NOT_APPLIED) {
        const conflict =
          step.kind === 'write' ? this.#undoWrite(index, step) : this.#setFolder(index, invert(step), NOT_APPLIED)
        if (conflict) this.conflicts.push(conflict)
      }
      const stop = this.conflicts.slice(known).find(stopsAt)
      if (stop) return stop
      onStep?.(index)
    }
    this.#saveLastCopies()
    return undefined
  }

  #undoWrite(index: number, step: WriteStep & RecordedStep): Conflict | undefined {
    const { path, before, after } = step
    const elsewhere = this.#elsewhere(path)
    if (elsewhere) return { path: elsewhere, reason: 'was not moved back' }
    const [kind, found] = [this.#files.kindOf(path), this.#files.read(path)]
    const holds = (content: Document | undefined): boolean => (content ? content.equals(found) : !kind)
    if (!holds(before)) {
      if (!holds(after)) return { path, reason: kind ? 'has changed' : 'is gone' }
      const conflict = this.#kept(path) ?? this.#newWorkDir(step, path) ?? this.#take(invert(step))
      if (conflict) return conflict
    } else if (this.limits.isFinished) this.conflicts.push({ path, reason: ALREADY_BACK })
    return this.#mark(index, NOT_APPLIED)
  }

  /** Moves a card and its work directory back, or else leaves both where the run put them. */
  #undoMoves(group: readonly Numbered<RecordedStep>[]): void {
    for (const [index, step] of group) this.#resolve(index, step)
    const obstacle = this.#back(group, true)
    const isMoved = ([index, step]: Numbered<Step>): boolean => step.kind === 'move' && this.progress[index] === APPLIED
    if (obstacle) this.conflicts.push(obstacle)
    if (!obstacle || !group.some(isMoved)) return
    // If they can go neither way, being together matters more than leaving a changed card where it is.
    const isSplit = this.#forward(group) && this.#back(group, false)
    for (const [, { from, to }] of (group.filter(isMoved) as Numbered<Move>[]).reverse()) {
      const path = this.#elsewhere(to) ?? to
      this.#stayed.set(from, path)
      this.conflicts.push({ path, reason: 'was not moved back' })
    }
    if (!isSplit) return
    for (const [index, step] of group)
      if (step.kind === 'move' && this.progress[index] === NOT_APPLIED)
        this.conflicts.push({ path: step.from, reason: `belongs at ${step.to}, and cannot be moved there` })
  }

  #back(group: readonly Numbered<RecordedStep>[], onlyUnchanged: boolean): Conflict | undefined {
    for (const [index, step] of group.toReversed()) {
      if (this.progress[index] === NOT_APPLIED) continue
      const conflict =
        step.kind === 'move'
          ? this.#moveBack(index, step, onlyUnchanged)
          : this.#setFolder(index, invert(step), NOT_APPLIED)
      if (conflict) return conflict
    }
    return undefined
  }

  #forward(group: readonly Numbered<RecordedStep>[]): Conflict | undefined {
    for (const [index, step] of group) {
      if (this.progress[index] !== NOT_APPLIED) continue
      if (step.kind !== 'move') this.#setFolder(index, step, APPLIED)
      else if (this.#files.kindOf(step.from)) {
        const conflict = this.#move(index, { ...step, holds: undefined }, APPLIED)
        if (conflict) return conflict
      }
    }
    return undefined
  }

  #moveBack(index: number, step: Move, onlyUnchanged: boolean): Conflict | undefined {
    const { from, to, holds } = step
    const elsewhere = this.#elsewhere(to)
    if (elsewhere) return { path: elsewhere, reason: 'was not moved back' }
    if (!this.#files.kindOf(to)) return this.#restore(index, step)
    const hasChanged = holds && !holds.equals(this.#files.read(to))
    if (hasChanged && onlyUnchanged) return { path: to, reason: 'has changed' }
    if (this.#files.kindOf(from)) return { path: from, reason: 'is in the way' }
    if (hasChanged) this.target.saveCopy(index, from, holds)
    const conflict =
      this.#kept(to) ??
      this.#newWorkDir(step, to) ??
      this.#move(index, { kind: 'move', from: to, to: from, holds: hasChanged ? undefined : holds }, NOT_APPLIED)
    if (!conflict) this.#stayed.delete(from)
    return conflict
  }

  /** For a moved entry that is no longer where the run put it. */
  #restore(index: number, { from, to, holds }: Move): Conflict | undefined {
    if (this.#files.kindOf(from)) {
      if (holds && !holds.equals(this.#files.read(from))) {
        this.target.saveCopy(index, from, holds)
        this.conflicts.push({ path: from, reason: 'has changed' })
      } else if (this.limits.isFinished) this.conflicts.push({ path: from, reason: ALREADY_BACK })
    } else if (holds) {
      const conflict = this.#take({ kind: 'write', path: from, after: holds })
      if (conflict) return conflict
      this.conflicts.push({
        path: from,
        reason: `was moved to ${to}, which is gone, and can be restored from the journal`,
        restored: true,
      })
    } else this.conflicts.push({ path: to, reason: 'is gone' })
    return this.#mark(index, NOT_APPLIED)
  }

  #move(index: number, move: MoveStep, state: number): Conflict | undefined {
    const previous = this.progress[index] as number
    this.#mark(index, UNCERTAIN)
    const conflict = this.#take(move)
    if (conflict) {
      this.#removeSecondName(move)
      this.#mark(index, previous)
      return conflict
    }
    for (const other of this.conflicts)
      if (isWithin(other.path, move.from)) other.path = move.to + other.path.slice(move.from.length)
    return this.#mark(index, state)
  }

  /** Finds out whether a move that was cut off took place. */
  #resolve(index: number, step: RecordedStep): void {
    if (step.kind !== 'move' || this.progress[index] !== UNCERTAIN) return
    this.#removeSecondName(step)
    const { from, to, holds, inode } = step
    const isOurs = (path: string): boolean =>
      holds ? holds.equals(this.#files.read(path)) : this.target.stat(path)?.ino.toString() === inode
    const isTaken = this.#files.kindOf(to) !== undefined
    const hasStayed = this.#files.kindOf(from) && (!isTaken || isOurs(from))
    if (hasStayed && isTaken) this.conflicts.push({ path: to, reason: 'was written by another program' })
    this.#mark(index, hasStayed ? NOT_APPLIED : APPLIED)
  }

  /** A file is moved in two calls, between which it has both names. */
  #removeSecondName({ from, to }: MoveStep): void {
    if (this.#files.kindOf(from) !== 'file' || this.#files.kindOf(to) !== 'file') return
    const entry = this.target.stat(from)
    if (entry && entry.nlink > 1 && entry.ino === this.target.stat(to)?.ino)
      this.#apply({ kind: 'write', path: to, before: this.#files.read(to) })
  }

  /** A folder that has gained files stays, and that is no conflict. */
  #setFolder(index: number, step: Step, state: number): Conflict | undefined {
    const [path = ''] = pathsOf(step)
    const kind = this.#files.kindOf(path)
    const isNeeded = step.kind === 'make-folder' ? !kind : kind === 'folder' && this.#files.namesIn(path).length === 0
    const conflict = isNeeded && !this.#elsewhere(path) ? this.#take(step) : undefined
    return conflict?.failure ? conflict : this.#mark(index, state)
  }

  #kept(path: string): Conflict | undefined {
    const guardsMove = nameOf(path) === GITIGNORE && this.#stayed.size > 0
    const reason = guardsMove ? 'is still needed for what was not moved back' : this.limits.kept.get(path)
    return reason === undefined ? undefined : { path, reason }
  }

  /** A card must not leave a work directory that it has gained since the run. */
  #newWorkDir({ alone }: RecordedStep, card: string): Conflict | undefined {
    const path = workDirOf(card)
    if (!alone || this.#files.kindOf(path) !== 'folder') return undefined
    const isOwn = [path, ...this.#files.namesIn(path).map((name) => join(path, name))].every((entry) =>
      this.#ownPaths.has(entry),
    )
    return isOwn ? undefined : { path: card, reason: `has new files in its work directory, ${path}` }
  }

  /** Takes a step, and first makes the folders that it needs: git removes one that a run left empty. */
  #take(step: Step): Conflict | undefined {
    const [path = '', destination = path] = pathsOf(step)
    try {
      if (this.#files.kindOf(folderOf(destination)) !== 'folder') {
        for (const folder of [...selfAndAncestors(folderOf(destination))].reverse())
          if (!this.#files.kindOf(folder)) this.#apply({ kind: 'make-folder', path: folder })
      }
      this.#apply(step)
      return undefined
    } catch (error) {
      if (!isTaskLintError(error) || error.code === 'locked') throw error
      return { path, reason: `was not restored (${error.message})`, failure: error.code === 'io' ? error : undefined }
    }
  }

  #apply(step: Step): void {
    this.#files.take(step)
    const last = this.taken.at(-1)
    const cancels =
      step.kind !== 'write' && last?.kind === invert(step).kind && `${pathsOf(last)}` === `${pathsOf(invert(step))}`
    if (cancels) this.taken.pop()
    else this.taken.push(step)
  }

  #mark(index: number, state: number): undefined {
    this.progress[index] = state
    this.target.mark(index, state)
  }

  /** Where the entry that a step knows by this path is now, if a later move of it stays. */
  #elsewhere(path: string): string | undefined {
    for (const place of selfAndAncestors(path)) {
      const now = this.#stayed.get(place)
      if (now) return now + path.slice(place.length)
    }
    return undefined
  }

  /** The run is about to leave the journal, which may have the only copy of what its remaining steps replaced. */
  #saveLastCopies(): void {
    for (const [index, step] of this.steps.entries()) {
      if (this.progress[index] === NOT_APPLIED) continue
      if (step.kind === 'write' && step.before) this.target.saveCopy(index, step.path, step.before)
      if (step.kind === 'move' && step.holds) this.target.saveCopy(index, step.from, step.holds)
    }
  }
}
