// What the CLI and the Action both need of a GitHub workflow.

import { appendFileSync, statSync } from 'node:fs'
import { failure } from './system-errors.js'

/** A step's summary is dropped whole if it is larger. */
const MAX_SUMMARY_BYTES = 1024 * 1024

/** Where GitHub shows the files of a commit. */
export function filesUrlOf(commit: string | undefined): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env
  return server && repository && commit ? `${server}/${repository}/blob/${commit}` : undefined
}

/** Adds to the job summary, if there is one. `markdownOf` is told how much room is left. */
export function addToSummary(markdownOf: (maxBytes: number) => string): void {
  const file = process.env.GITHUB_STEP_SUMMARY
  if (!file) return
  try {
    const room = MAX_SUMMARY_BYTES - (statSync(file, { throwIfNoEntry: false })?.size ?? 0)
    const markdown = `\n${markdownOf(Math.max(0, room - 1))}`
    if (Buffer.byteLength(markdown) > room) throw new Error('it is full')
    appendFileSync(file, markdown)
  } catch (error) {
    throw failure('write the job summary', error)
  }
}

/** Prints whole lines, and the runner obeys nothing in them. */
export function printVerbatim(lines: string): void {
  const secret = crypto.randomUUID()
  process.stdout.write(`::stop-commands::${secret}\n${lines}::${secret}::\n`)
}
