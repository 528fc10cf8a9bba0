// Where a tool call belongs. An agent may enter another worktree after its server has started.

import { resolve } from 'node:path'
import { invalidInput } from '../errors.js'
import { worktreeAround, worktreeBoard } from '../io/agents/find-board.js'
import { branchOf, checkoutAt, hasSeveralWorktrees, isInLinkedWorktree } from '../io/git/checkout.js'
import { isFolder, pathInside, realPath } from '../io/paths.js'
import { findRoot, requireRoot, rootAt } from '../io/root.js'
import { unique } from '../text/collect.js'
import { type EntryOptions, namedBoard } from './agent-hooks.js'

export interface CallPlace {
  readonly root: string | undefined
  /** Where the agent is, which gives it its name. */
  readonly folder: string | undefined
}

/** What a call tells of where its agent is. */
export interface Whereabouts {
  readonly cwd: string | undefined
  /** The folders that the client has open. */
  readonly roots: readonly string[]
}

export function placeOfCall(entry: EntryOptions, { cwd, roots }: Whereabouts, isWrite: boolean): CallPlace {
  // A client may start its servers outside the project.
  const places = [process.cwd(), ...roots].map((start) => startingPlace(entry, start))
  const own = places.find(({ root }) => root !== undefined && rootAt(root)) ?? (places[0] as CallPlace)
  if (own.root === undefined) return own
  const isNamedWorktree = entry.root !== undefined && isInLinkedWorktree(own.root)
  const folder =
    cwd === undefined
      ? openedWorktree(own.root, own.folder ?? own.root, isNamedWorktree ? [] : roots, isWrite)
      : checkedFolder(own.root, resolve(own.folder ?? '.', cwd))
  return folder === undefined ? own : { root: worktreeBoard(own.root, folder), folder }
}

/** The branch of a board, or else its checkout's folder. Nothing where the clone has no other worktree. */
export function destinationOf(root: string): { readonly branch: string | undefined; readonly top: string } | undefined {
  const checkout = checkoutAt(root)
  return checkout && hasSeveralWorktrees(checkout) ? { branch: branchOf(checkout), top: checkout.top } : undefined
}

function startingPlace(entry: EntryOptions, start: string): CallPlace {
  const named = namedBoard(entry, start)
  if (named === undefined) return { root: findRoot(start), folder: start }
  const isInClone = worktreeAround(named, start) !== undefined
  const root = worktreeBoard(named, entry.root === undefined && isInClone ? start : named)
  return { root, folder: isInClone || isInLinkedWorktree(start) ? start : checkoutAt(realPath(named))?.top }
}

/** The worktree that the client has open in place of the one in which the server started. */
function openedWorktree(root: string, start: string, roots: readonly string[], isWrite: boolean): string | undefined {
  const own = worktreeAround(root, start)?.top ?? realPath(root)
  const opened = unique(roots.map((folder) => worktreeAround(root, folder)?.top).filter((top) => top !== undefined))
  if (opened.some((top) => pathInside(top, own) !== undefined)) return undefined
  if (opened.length > 1 && isWrite)
    throw invalidInput(`several worktrees are open; give yours as cwd: ${opened.join(', ')}`)
  return opened[0]
}

function checkedFolder(root: string, cwd: string): string {
  if (!isFolder(cwd)) throw invalidInput(`cwd is ${cwd}, which is no folder`)
  const [folder, board] = [realPath(cwd), realPath(root)]
  if (worktreeAround(root, folder) || (rootAt(board) && findRoot(folder) === rootAt(board))) return folder
  throw invalidInput(
    `cwd is ${cwd}, which is in no worktree of this board's clone; without cwd, the board is ${requireRoot(root)}`,
  )
}
