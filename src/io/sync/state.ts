// What a clone has last heard from the remote. Reads take it from here, so they need neither the network nor git.

import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { NOTHING_PUBLISHED, type Publication, type Published } from '../../sync/published.js'
import { failure } from '../system-errors.js'
import { adopt, bestEffort } from '../write/entries.js'
import { StateDir } from '../write/state-dir.js'
import type { SharedBoard } from './setting.js'

const FORMAT = 1

export interface SyncState {
  /** Where the remote's ref was. */
  readonly tip: string | null
  readonly known: Published
  /** Whether that commit holds just what is known. Otherwise it has lost something, or holds damage. */
  readonly isIntact: boolean
  /** The remote's default branch as we fetched it, and as git's own remote-tracking branch had it then. */
  readonly trunk: string | null
  readonly tracked: string | null
  /** In milliseconds. */
  readonly heardAt: number | null
  /** Those of this clone's last pushes, whether they arrived or not. */
  readonly stamps: readonly string[]
  /** The push of a claim that was not written may still be on its way. */
  readonly hasOpenClaim: boolean
  /** The last attempt to publish has not got through. */
  readonly hasUnpublished?: boolean
}

const UNHEARD: SyncState = {
  tip: null,
  known: NOTHING_PUBLISHED,
  isIntact: true,
  trunk: null,
  tracked: null,
  heardAt: null,
  stamps: [],
  hasOpenClaim: false,
}

export function syncFolderOf(commonDir: string): string {
  return join(new StateDir(commonDir).folder, 'sync')
}

export function readState(board: SharedBoard): SyncState {
  const entry = bestEffort(() => JSON.parse(readFileSync(fileOf(board), 'utf8')))
  if (entry?.format !== FORMAT) return UNHEARD
  // A copy of a clone must not take the original's cards back.
  return entry.clone === identityOf(board) ? entry.state : { ...entry.state, stamps: [], hasOpenClaim: false }
}

/** Under the lock of the exchange. */
export function writeState(board: SharedBoard, state: SyncState): void {
  const { commonDir } = board.refs.own
  const file = fileOf(board)
  try {
    new StateDir(commonDir).makeFolder(syncFolderOf(commonDir))
    writeFileSync(`${file}.lock`, JSON.stringify({ format: FORMAT, clone: identityOf(board), state }))
    adopt(`${file}.lock`)
    renameSync(`${file}.lock`, file)
  } catch (error) {
    throw failure(`write ${file}`, error)
  }
}

export function isOwn({ stamps }: SyncState, { stamp }: Publication): boolean {
  return stamps.includes(stamp)
}

export function trackedTip({ refs, trunk }: SharedBoard): string | null {
  return refs.branches.find(({ isDefault, name }) => isDefault && name === `${trunk.remote}/${trunk.name}`)?.tip ?? null
}

/** The remote's default branch. A `git fetch` or `git push` since our own fetch knows better. */
export function trunkTip(board: SharedBoard, { trunk, tracked }: SyncState): string | null {
  const now = trackedTip(board)
  return now === tracked ? trunk : (now ?? trunk)
}

function fileOf({ refs: { own }, remote }: SharedBoard): string {
  return join(syncFolderOf(own.commonDir), `${encodeURIComponent(`${remote} ${own.folder}`)}.json`)
}

/** It stays when the clone is moved or mounted elsewhere. */
function identityOf({ refs }: SharedBoard): string {
  return String(statSync(refs.own.commonDir, { bigint: true }).ino)
}
