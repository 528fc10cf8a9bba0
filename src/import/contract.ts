// The shapes that programs rely on.

import type { UpdateJson } from '../tasks/contract.js'

/** A task, record or file of the source that got no card. */
export interface SkippedTask {
  /** `<format>:<its old id>`, or the place of one that is damaged. */
  readonly source: string
  readonly reason: string
  /** Its card from an earlier import. */
  readonly stem: string | null
}

/** `cards` are those that it made. */
export interface ImportJson extends Omit<UpdateJson, 'ready'> {
  readonly skipped: SkippedTask[]
  /** What could not be kept, or was guessed. */
  readonly warnings: string[]
}
