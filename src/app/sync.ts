// Several clones as one board: when a command talks to the remote, and what it says when it cannot.

import { isCardPath } from '../board/places.js'
import { isTaskLintError, type NextCall, TaskLintError } from '../errors.js'
import { type Exchange, withExchange } from '../io/sync/exchange.js'
import type { PushFailure } from '../io/sync/remote.js'
import { type SharedBoard, settingOn, sharedBoardOf } from '../io/sync/setting.js'
import { cloneAt } from '../io/worktrees/clone.js'
import { readRefs } from '../io/worktrees/refs.js'
import { bestEffort } from '../io/write/entries.js'
import { mapWrite, type Write, withoutLock } from '../io/write/lock.js'
import { pathsOf, type Step } from '../snapshot/edits.js'

/** For what stays open: `serve`, and a wait. */
export const EXCHANGE_EVERY_MS = 20_000
/** For each call to the remote that is only a part of a command. */
const SECONDS = 15
const SYNC_SECONDS = 60
const NOT_SHARED = "this checkout's branch tracks a pull request or another remote"

/** Nothing without the setting. It throws where this checkout has the setting and git cannot say more. */
export function sharedBoardAt(root: string | undefined): SharedBoard | undefined {
  const clone = root === undefined ? undefined : cloneAt(root)
  try {
    return clone && sharedBoardOf(readRefs(clone))
  } catch (error) {
    if (clone && settingOn({ ...clone.own, folder: clone.folder })) throw error
    return undefined
  }
}

/** For what asks again and again, and leaves a failure to the exchange to report. */
export function isShared(root: string): boolean {
  try {
    return sharedBoardAt(root) !== undefined
  } catch {
    return true
  }
}

/** For `sync`, which has nothing to do without the setting. */
export function inExchange<Result>(root: string, work: (exchange: Exchange, remote: string) => Result): Write<Result> {
  const board = sharedBoardAt(root)
  if (board) return withExchange(board, { seconds: SYNC_SECONDS, startsAnew: true }, (one) => work(one, board.remote))
  const advice = 'sync is off; to turn it on, put "sync: origin" in .ouro-task-lint.yaml on the default branch'
  throw new TaskLintError('invalid-config', whyOff(root) ?? advice)
}

/** A clone that may not push can still read. */
export function tryPublishing(exchange: Exchange): { published: string[]; failure?: string } {
  try {
    return { published: exchange.publish() }
  } catch (error) {
    return { published: [], failure: causeOf(error) }
  }
}

/** Fetches and publishes, for a command that goes on without the remote. It gives the warnings. Without the setting it does nothing. */
export function exchangeQuietly(root: string | undefined): string[] {
  const both = (exchange: Exchange): string[] => {
    exchange.fetch()
    exchange.publish()
    return exchange.warnings
  }
  const begin = (): Write<string[]> => {
    const board = sharedBoardAt(root)
    return board ? withExchange(board, { seconds: SECONDS, startsAnew: true }, both) : withoutLock(() => [])
  }
  return caught(begin, (error) => [`no exchange with the other clones: ${causeOf(error)}`]).sync()
}

/** The write, and then its publishing. It has succeeded whatever happens there. `rootOf` is asked once it is done. */
export function thenPublish<Result>(
  write: Write<Result>,
  rootOf: () => string | undefined,
  warn: (warning: string) => void,
): Write<Result> {
  const after = (result: Result, root = rootOf()): Write<Result> =>
    mapWrite(root === undefined ? withoutLock(() => []) : publishWrite(root), (warnings: readonly string[]) => {
      for (const warning of warnings) warn(warning)
      return result
    })
  return { sync: () => after(write.sync()).sync(), async: async () => after(await write.async()).async() }
}

function publishWrite(root: string): Write<string[]> {
  const publish = (exchange: Exchange): string[] => {
    exchange.publish()
    return exchange.warnings
  }
  const begin = (): Write<string[]> => {
    const board = sharedBoardAt(root)
    if (board?.refs.isOwnShared) return withExchange(board, { seconds: SECONDS }, publish)
    return withoutLock(() => [board ? `not published: ${NOT_SHARED}` : (whyOff(root) ?? [])].flat())
  }
  return caught(begin, (error) => [`written here, and not published until the next exchange: ${causeOf(error)}`])
}

class Outrun extends Error {
  constructor(readonly failure: PushFailure) {
    super(failure.cause)
  }
}

/**
 * `write` plans under the board's lock, gives its steps to `publish`, and only then writes them. If another clone gets
 * ahead, all of that is done again. `local` is the call that would claim without the remote.
 */
export function claimAmongClones<Result>(
  board: SharedBoard,
  write: (publish: (steps: readonly Step[]) => void) => Write<Result>,
  local: NextCall | undefined,
  warn: (warning: string) => void,
): Write<Result> {
  const refusal = (error: unknown): TaskLintError =>
    new TaskLintError('git', `nothing was written, as a claim needs ${board.remote}: ${causeOf(error)}`, {
      next: local,
    })
  const needed = <Value>(work: () => Value): Value => {
    try {
      return work()
    } catch (error) {
      throw refusal(error)
    }
  }
  const attempt = (exchange: Exchange): Result =>
    write((steps) => {
      const failure = steps.flatMap(pathsOf).some(isCardPath) && needed(() => exchange.claim(steps))
      if (failure) throw new Outrun(failure)
    }).sync()

  let hasBegun = false
  const claim = (exchange: Exchange): Result => {
    hasBegun = true
    if (!board.refs.isOwnShared) throw refusal(new TaskLintError('refused', NOT_SHARED))
    needed(() => exchange.fetch())
    try {
      for (;;) {
        try {
          const result = attempt(exchange)
          bestEffort(() => exchange.settleClaim())
          return result
        } catch (error) {
          if (!(error instanceof Outrun)) throw error
          needed(() => exchange.catchUp(error.failure))
        }
      }
    } catch (error) {
      // What was not written here must not stay published.
      if (exchange.hasOpenClaim) bestEffort(() => exchange.publish())
      throw error
    } finally {
      for (const warning of exchange.warnings) warn(warning)
    }
  }
  return caught(
    () => withExchange(board, { seconds: SECONDS }, claim),
    (error) => {
      throw hasBegun ? error : refusal(error)
    },
  )
}

/** Nothing unless this checkout's configuration has the setting. */
function whyOff(root: string): string | undefined {
  const clone = cloneAt(root)
  const remote = clone && settingOn({ ...clone.own, folder: clone.folder })
  if (!remote) return undefined
  const { trunk } = readRefs(clone)
  return trunk
    ? `sync is off until ${trunk.name} has that setting`
    : `sync is off, as the default branch is not known; "git remote set-head ${remote} --auto" tells git`
}

function caught<Result>(begin: () => Write<Result>, handle: (error: unknown) => Result): Write<Result> {
  return {
    sync() {
      try {
        return begin().sync()
      } catch (error) {
        return handle(error)
      }
    },
    async: () =>
      Promise.resolve()
        .then(() => begin().async())
        .catch(handle),
  }
}

/** A lock's message says that nothing was changed, which is true of the exchange alone. A bug is thrown on. */
function causeOf(error: unknown): string {
  if (!isTaskLintError(error) && !(error as NodeJS.ErrnoException).syscall) throw error
  return (error as Error).message.replace(/; nothing was changed.*/, '')
}
