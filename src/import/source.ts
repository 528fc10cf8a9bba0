// What a reader makes of another tool's files. Nothing here is checked or escaped yet.

import type { Status } from '../card/format.js'
import type { Format } from './formats.js'

export interface SourceFile {
  /** With `/`, as messages name it. */
  readonly path: string
  /** Its path from the folder that holds the task root, which is the same wherever the command is run. */
  readonly name?: string
  /** With LFs, and no BOM. */
  readonly text: string
}

export interface Source {
  readonly format: Format
  readonly files: readonly SourceFile[]
  /** What its cards call it, such as its path in the project. None for stdin. */
  readonly name?: string | undefined
}

export interface SourceComment {
  readonly at?: string | undefined
  readonly by?: string | undefined
  readonly text: string
}

export interface SourceStatus {
  readonly status: Status
  /** The source's word, where its tool does not define it, so that `status` is a guess. */
  readonly unknownStatus?: string | undefined
  readonly lacksStatus?: true
}

export interface SourceTask extends SourceStatus {
  readonly id: string
  /** Set where the source gave it none, and `id` is made of its text. */
  readonly lacksId?: boolean
  /** The source that it says it is from, whichever file it came in. */
  readonly sourceName?: string | undefined
  /** The id and title that 0.3.0 gave its card, where it read the task differently. */
  readonly formerly?: { readonly id: string; readonly title: string } | undefined
  /** The label that tells it from a task of the same words. */
  readonly heading?: string | undefined
  /** Its file, or a place in that. No other task has the same. */
  readonly where: string
  readonly title: string | undefined
  /** Parts of markdown. A code block that one leaves open ends with it. */
  readonly body: readonly (string | undefined)[]
  readonly comments?: readonly SourceComment[]
  readonly category?: string | undefined
  readonly priority?: string | undefined
  readonly labels?: readonly string[]
  readonly assignees?: readonly string[]
  readonly requester?: string | undefined
  readonly milestone?: string | undefined
  readonly artifacts?: readonly string[]
  readonly created?: string | undefined
  readonly updated?: string | undefined
  readonly deadline?: string | undefined
  readonly scheduledAt?: string | undefined
  /** The `where` of its older versions, which get no card. */
  readonly alsoAt?: readonly string[]
  /** The `where` of the task that it is nested in, whatever their ids say. */
  readonly nestedIn?: string | undefined
  /** The `where` of the tasks that the order of its file puts first. */
  readonly follows?: readonly string[]
  /** What it waits for, if that is no task that we can name. */
  readonly waitsFor?: string | undefined
  /** These four hold ids. */
  readonly parents?: readonly string[]
  readonly children?: readonly string[]
  readonly dependsOn?: readonly string[]
  readonly blocks?: readonly string[]
  /** The parent that its id suggests. It counts if that task exists and no other is named. */
  readonly impliedParent?: string | undefined
  /** Its id may have been given out again, and links then mean the other task. */
  readonly isRetired?: boolean
  /** The fields that we have none for. */
  readonly others?: readonly (readonly [key: string, value: unknown])[]
}

/** A file or record that cannot be read. */
export interface Damage {
  readonly where: string
  readonly cause: string
}

/** What a reader adds to. */
export class Reading {
  readonly tasks: SourceTask[] = []
  /** The records that their own tool does not count as work. */
  readonly skipped: { readonly id: string; readonly reason: string; readonly updated?: string | undefined }[] = []
  readonly damaged: Damage[] = []
  readonly warnings: string[] = []

  constructor(private readonly onTask?: (count: number) => void) {}

  add(task: SourceTask): void {
    this.tasks.push(task)
    this.onTask?.(this.tasks.length)
  }

  /** Reads one file or record, and says whether it could. If it is `Unreadable`, the others are still read. */
  attempt(where: string, read: () => void): boolean {
    try {
      read()
      return true
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error
      this.damaged.push({ where, cause: error.message })
      return false
    }
  }
}

export class Unreadable extends Error {}

export type Reader = (files: readonly SourceFile[], reading: Reading) => void

export function sourceFile(path: string, text: string): SourceFile {
  return { path, text: text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n') }
}

export function section(heading: string, text: string | undefined): (string | undefined)[] {
  return text === undefined ? [] : [`## ${heading}`, text]
}

/** `24` for `24.7`. */
export function dottedParent(id: string): string | undefined {
  return /^(.+)\.\d+$/.exec(id)?.[1]
}
