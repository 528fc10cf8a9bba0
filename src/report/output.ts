import type { Colors } from 'picocolors/types.js'
import type { Health } from '../contract.js'
import { printable } from '../text/printable.js'
import type { Call } from './calls.js'

/** What a report needs to know of the place where it is read. */
export interface OutputContext {
  /** Set where the JSON is only printed. It takes a long text as its pieces, and makes each as it prints it. */
  readonly printsPieces?: true
  readonly colors: Colors
  /** A path in the task root, as the reader would open it. */
  path(target: string): string
  /** A command of ours that works when pasted as it is. */
  command(call: Call): string
  /** Set where the reader calls tools, and has neither a shell nor its flags. */
  readonly usesTools?: true
  /** The folder that paths are from, where the reader cannot know it. */
  readonly pathsFrom?: string | undefined
}

/** For a reader who goes on to open files. */
export function rootLine({ pathsFrom }: OutputContext): string | undefined {
  return pathsFrom && `task root: ${pathsFrom}`
}

/** The warnings that a text does not give itself. The brief does, as a hook shows a model nothing else. */
export function warningsBeside(text: string, warnings: readonly string[]): string[] {
  return warnings.filter((warning) => !text.includes(`warning: ${printable(warning)}\n`))
}

export function healthText({ live, migration }: Health): string {
  return [live && `${live} live`, migration && `${migration} migration`].filter(Boolean).join(', ') || 'clean'
}

/** Joins lines, leaving out those that are false. Colour them after `printable`, not before. */
export function joinLines(lines: readonly (string | false | undefined)[]): string {
  return lines.map((line) => (typeof line === 'string' ? `${line}\n` : '')).join('')
}

export function printableText(lines: readonly (string | false | undefined)[]): string {
  return joinLines(lines.map((line) => line && printable(line)))
}
