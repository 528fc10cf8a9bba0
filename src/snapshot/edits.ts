import type { Document } from '../card/document.js'
import { TaskLintError } from '../errors.js'
import type { Splice } from '../text/splice.js'

/** What a fix asks for. Splices name files as they are before any move; the rest happens in order. */
export type Edit =
  | ({ readonly kind: 'splice'; readonly path: string } & Splice)
  | { readonly kind: 'write'; readonly path: string; readonly text: string }
  | { readonly kind: 'move'; readonly from: string; readonly to: string }

/** One change on disk, with what it expects to find there. Each has an inverse. */
export type Step = WriteStep | MoveStep | { readonly kind: 'make-folder' | 'remove-folder'; readonly path: string }

/** Without `before` it creates the file, and without `after` it removes it. */
export type WriteStep = {
  readonly kind: 'write'
  readonly path: string
  readonly before?: Document
  readonly after?: Document
}

/** `holds` is the content of a markdown file. */
export type MoveStep = { readonly kind: 'move'; readonly from: string; readonly to: string; readonly holds?: Document }

/** A step that does not fit the files as they are. */
export class Refusal extends TaskLintError {
  constructor(message: string) {
    super('refused', message)
  }
}

export function spliceEdits(path: string, splices: Splice | readonly Splice[]): Edit[] {
  return [splices].flat().map((splice) => ({ kind: 'splice', path, ...splice }))
}

export function invert(step: Step): Step {
  switch (step.kind) {
    case 'write':
      return { ...step, before: step.after, after: step.before }
    case 'move':
      return { ...step, from: step.to, to: step.from }
    default:
      return { ...step, kind: step.kind === 'make-folder' ? 'remove-folder' : 'make-folder' }
  }
}

export function pathsOf(change: Edit | Step): string[] {
  return change.kind === 'move' ? [change.from, change.to] : [change.path]
}
