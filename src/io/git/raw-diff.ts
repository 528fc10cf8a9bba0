// What `diff-index`, `diff-files`, `diff-tree` and `log` print with `RAW_DIFF`.

import type { GitEntry } from './objects.js'

export const RAW_DIFF: readonly string[] = ['--raw', '-z', '--no-abbrev', '--no-renames']

export interface RawChange {
  /** From the top. */
  readonly path: string
  /** None on the side that lacks the file. An id is all zeros for a file that differs in the working tree. */
  readonly before: GitEntry | undefined
  readonly after: GitEntry | undefined
  readonly isUnmerged: boolean
}

export interface RawCommit {
  /** From `log`, what its `--format` gives; from `diff-tree --stdin`, the commit's id. */
  readonly header: string
  readonly changes: RawChange[]
}

const CHANGE = /^\n?:(\d+) (\d+) (\w+) (\w+) (\w)$/

export function parseRawDiff(output: string): RawChange[] {
  return parseRawLog(output).flatMap(({ changes }) => changes)
}

/** Changes that no header precedes get an empty one. */
export function parseRawLog(output: string): RawCommit[] {
  const commits: RawCommit[] = []
  const fields = output.split('\0')
  for (let at = 0; at < fields.length - 1; at++) {
    const field = fields[at] as string
    const change = CHANGE.exec(field)
    if (!change || commits.length === 0) commits.push({ header: change ? '' : field, changes: [] })
    if (change)
      commits.at(-1)?.changes.push({
        path: fields[++at] as string,
        before: entryOf(change[1], change[3]),
        after: entryOf(change[2], change[4]),
        isUnmerged: change[5] === 'U',
      })
  }
  return commits
}

function entryOf(mode = '', id = ''): GitEntry | undefined {
  return mode === '000000' ? undefined : { mode, id }
}
