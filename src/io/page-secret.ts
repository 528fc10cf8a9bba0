import { createHmac, randomBytes } from 'node:crypto'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bestEffort, entryAt } from './write/entries.js'
import { StateDir } from './write/state-dir.js'

const KEY_BYTES = 32

/**
 * The secret in the page's address. It is the same for one board and port, so an open page outlives a restart of the
 * server. On a board that cannot be written it lasts for this process.
 */
export function pageSecret(root: string, port: number): string {
  const key = bestEffort(() => storedKey(new StateDir(root))) ?? randomBytes(KEY_BYTES)
  return createHmac('sha256', key).update(String(port)).digest('hex').slice(0, 32)
}

function storedKey(state: StateDir): Buffer {
  const file = join(state.folder, 'page-key')
  state.create()
  if (!isPrivateKey(file)) {
    rmSync(file, { force: true })
    writeFileSync(file, randomBytes(KEY_BYTES), { mode: 0o600, flag: 'wx' })
  }
  return readFileSync(file)
}

/** A key that others could read, such as one that came with a commit, is no secret. Windows has no such modes. */
function isPrivateKey(file: string): boolean {
  const stats = entryAt(file)
  if (!stats?.isFile() || Number(stats.size) !== KEY_BYTES) return false
  return !process.getuid || (Number(stats.uid) === process.getuid() && (stats.mode & 0o077n) === 0n)
}
