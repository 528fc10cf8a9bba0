// The Ouroboros daemon drops a failed commit's output. It does show this file to the agent, at the start of a turn.

import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { replaceFile } from '../setup-change.js'
import { failure } from '../system-errors.js'

/** A repository with this file at its top is a bundle. */
export const BUNDLE_MARK = 'agent.json'
export const NOTICE_FILE = 'state/pending-sync.json'
/** The daemon writes the file too. Ours are those whose `error` starts with this. */
export const NOTICE_PREFIX = 'ouro-task-lint blocked a commit'

/** One line, with `error` first: the hook's script recognizes it by its start. */
export function noticeJson(error: string, failedAt: string): string {
  return JSON.stringify({ error, failedAt, classification: 'unknown', conflictFiles: [] })
}

/** A hook checks its boards one by one, so a board that passes leaves the notice of another. */
export function updateNotice(top: string, roots: readonly string[], reason: string | undefined): void {
  if (!existsSync(join(top, BUNDLE_MARK))) return
  const file = join(top, NOTICE_FILE)
  try {
    const old = errorIn(file)
    if (old !== undefined && !old.startsWith(NOTICE_PREFIX)) return
    if (reason !== undefined) {
      const json = noticeJson(`${headingOf(roots)}${reason}`, new Date().toISOString())
      replaceFile(file, Buffer.from(`${json}\n`), 0o644)
    } else if (old && (roots.length === 0 || [[], roots].some((some) => old.startsWith(headingOf(some))))) rmSync(file)
  } catch (error) {
    throw failure(`write ${NOTICE_FILE}`, error)
  }
}

export function headingOf(roots: readonly string[]): string {
  return `${NOTICE_PREFIX}${roots.length > 0 ? ` to ${roots.join(', ')}` : ''}, so nothing is synced until this is fixed: `
}

/** Nothing if there is no notice, and an empty text for a file that is no notice of ours. */
function errorIn(file: string): string | undefined {
  const stats = existsSync(dirname(file)) ? lstatSync(file, { throwIfNoEntry: false }) : undefined
  if (!stats) return undefined
  try {
    return stats.isFile() ? String(JSON.parse(readFileSync(file, 'utf8')).error) : ''
  } catch {
    return ''
  }
}
