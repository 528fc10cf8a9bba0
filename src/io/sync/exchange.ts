// One clone's turn with the remote. A clone has one at a time, or one worktree could take back another's claim between
// its push and its write. That is a lock of its own, so a slow remote holds up no write.

import { join } from 'node:path'
import { stemAt } from '../../board/places.js'
import { TaskLintError } from '../../errors.js'
import type { Step } from '../../snapshot/edits.js'
import { filesOf } from '../../sync/files.js'
import { areSameLayers, type Layer, type Publication, type Published } from '../../sync/published.js'
import { unique } from '../../text/collect.js'
import { ticks } from '../clock.js'
import { askGit } from '../git/run.js'
import { type Lock, sleep, type Write, withLock } from '../write/lock.js'
import { StateDir } from '../write/state-dir.js'
import { readArrival } from './arrivals.js'
import { writeCommit } from './commits.js'
import { ownLayers } from './own-layers.js'
import { type PushFailure, Remote } from './remote.js'
import type { SharedBoard } from './setting.js'
import { isOwn, readState, type SyncState, trackedTip, trunkTip, writeState } from './state.js'
import { notOnTrunk } from './trunk.js'

/** Each lost race is another clone's win, so a team of this many gets through however slow its remote is. */
const MAX_RACES = 60
const MAX_PAUSE_MS = 10_000
const KEPT_STAMPS = 100
/** The first commit of a history is sent whole, so a write starts one only where nothing else has for this long. */
const MAX_DEPTH = 1000

export interface ExchangeOptions {
  /** For each call to the remote. */
  readonly seconds: number
  /** Whether a push leaves the earlier commits behind. */
  readonly startsAnew?: boolean
}

export function withExchange<Result>(
  board: SharedBoard,
  options: ExchangeOptions,
  work: (exchange: Exchange) => Result,
): Write<Result> {
  return withLock(new StateDir(board.refs.own.commonDir), (lock) => work(new Exchange(board, options, lock)))
}

interface Update {
  readonly stamp: string
  readonly next: Published
  /** The stems of this clone's cards that it changes. */
  readonly stems: string[]
}

export class Exchange {
  readonly warnings: string[] = []
  readonly #remote: Remote
  #state: SyncState
  #races = 0
  #pushedAt = 0

  constructor(
    private readonly board: SharedBoard,
    private readonly options: ExchangeOptions,
    private readonly lock: Lock,
  ) {
    this.#remote = new Remote(board, options.seconds)
    this.#state = readState(board)
  }

  /** Whether the remote's ref has moved. */
  fetch(): boolean {
    this.lock.renew()
    const last = this.#state
    const { tip, trunk } = this.#remote.fetch()
    const hasMoved = tip !== last.tip
    const arrival = hasMoved ? readArrival(this.board.refs.own.top, tip, last) : undefined
    const { known, isIntact } = arrival ?? last
    if (arrival?.hasUnreadable)
      this.warnings.push(`what a clone has published on ${this.board.remote} is damaged, and counts as it last arrived`)
    this.#save({ tip, known, isIntact, trunk, tracked: trackedTip(this.board), heardAt: Date.now() })
    return hasMoved
  }

  /** The stems of this clone's cards that `publish` would send, as far as is known without the remote. */
  unpublished(): string[] {
    return this.#update()?.stems ?? []
  }

  /** Pushes what the remote lacks, if there is any. Gives the stems of this clone's cards among it. */
  publish(): string[] {
    for (let update = this.#update(); update; update = this.#update()) {
      this.#save({ hasUnpublished: true })
      if (this.#state.heardAt === null) this.fetch()
      else {
        const failure = this.#push(update, false)
        if (!failure) return update.stems
        if (!failure.isRefused) throw new TaskLintError('git', failure.cause)
        this.catchUp(failure)
      }
    }
    if (this.#state.hasUnpublished) this.#save({ hasUnpublished: false })
    return []
  }

  /**
   * Publishes a plan before it is written. It fails if any clone has published since the fetch that the plan was made
   * from. `settleClaim` follows the write.
   */
  claim(planned: readonly Step[]): PushFailure | undefined {
    const update = this.#update(planned)
    const failure = update && this.#push(update, true)
    if (!update || !failure || failure.isRefused) return failure
    try {
      // The push may have arrived all the same. Once the ref has moved without it, it never will.
      const hasMoved = this.fetch()
      if (this.#state.known.clones.some(({ stamp }) => stamp === update.stamp)) return undefined
      return { ...failure, isRefused: hasMoved }
    } catch {
      throw new TaskLintError('git', `${failure.cause}; if the claim has arrived, the next exchange takes it back`)
    }
  }

  get hasOpenClaim(): boolean {
    return this.#state.hasOpenClaim
  }

  settleClaim(): void {
    if (this.hasOpenClaim) this.#save({ hasOpenClaim: false })
  }

  /** After a push that has failed. It returns only if another clone has got ahead, so that another try makes sense. */
  catchUp({ cause, isRefused, expected }: PushFailure): void {
    if (!isRefused) throw new TaskLintError('git', cause)
    // By chance, or the same clones would meet again.
    sleep(Math.random() * Math.min(MAX_PAUSE_MS, (2 ** this.#races++ - 1) * 2 * (ticks() - this.#pushedAt)))
    this.fetch()
    if (this.#state.tip === expected) throw new TaskLintError('git', cause)
    if (this.#races > MAX_RACES)
      throw new TaskLintError('git', `other clones keep getting ahead on ${this.board.remote}; try again`)
  }

  /** Nothing if the remote has it all. */
  #update(planned: readonly Step[] = []): Update | undefined {
    this.#pushedAt = ticks()
    const state = this.#state
    const { known } = state
    const { own } = this.board.refs
    const trunk = trunkTip(this.board, state)
    const earlier = known.clones.filter((one) => isOwn(state, one))
    const others = known.clones.filter((one) => !earlier.includes(one))
    const before = earlier.flatMap((one) => one.layers)
    const layers = ownLayers(join(own.top, own.folder), { trunk, earlier: before, planned })
    const stamp = Buffer.from(crypto.getRandomValues(new Uint8Array(8))).toString('hex')
    const { id = stamp, count = -1 } = earlier[0] ?? {}
    const clones = notOnTrunk(own, trunk, [...others, { id, stamp, count: count + 1, user: '', trunk, layers }])
    const after = clones.find((one) => one.stamp === stamp)?.layers ?? []

    const isAsKnown = (one: Publication): boolean =>
      areSameLayers(one.layers, clones.find((other) => other.id === one.id)?.layers ?? [])
    const isSame = areSameLayers(before, after) && others.every(isAsKnown)
    // Any push makes a late one fail.
    if (isSame && state.isIntact && (planned.length > 0 || !state.hasOpenClaim)) return undefined
    const user = askGit(own.top, ['config', 'user.name']) ?? ''
    const isFirst = this.options.startsAnew || !state.isIntact || state.tip === null || known.depth >= MAX_DEPTH
    const next = {
      series: known.series || stamp,
      number: known.number + 1,
      depth: isFirst ? 0 : known.depth + 1,
      clones: clones.map((one) => (one.stamp === stamp ? { ...one, user } : one)),
    }
    return { stamp, next, stems: changedStems(state.isIntact ? before : [], after) }
  }

  #push({ stamp, next }: Update, isClaim: boolean): PushFailure | undefined {
    this.lock.renew()
    const { tip, known, stamps, hasOpenClaim } = this.#state
    const parent = tip === null || next.depth === 0 ? undefined : { id: tip, files: filesOf(known) }
    const message = `Publish cards\n\n${stamp}\n`
    const commit = writeCommit(this.board.refs.own.top, this.#remote.sentRef, message, filesOf(next), parent)
    const isKept = (one: string, at: number): boolean =>
      at > stamps.length - KEPT_STAMPS || known.clones.some((clone) => clone.stamp === one)
    // Before the push, so that whatever arrives is known as ours after a crash.
    this.#save({ stamps: [...stamps.filter(isKept), stamp], hasOpenClaim: hasOpenClaim || isClaim })
    const failure = this.#remote.push(commit, tip)
    const arrived = { tip: commit, known: next, isIntact: true, hasUnpublished: false }
    if (!failure) this.#save({ ...arrived, heardAt: Date.now(), hasOpenClaim: isClaim })
    else if (failure.isRefused) this.#save({ hasOpenClaim })
    return failure
  }

  #save(changes: Partial<SyncState>): void {
    this.#state = { ...this.#state, ...changes }
    writeState(this.board, this.#state)
  }
}

function changedStems(before: readonly Layer[], after: readonly Layer[]): string[] {
  const filesIn = (layers: readonly Layer[]): Map<string, string> =>
    new Map(layers.flatMap((one) => [...one.before, ...one.after].map((file) => [file.join('\n'), stemAt(file[0])])))
  const [old, now] = [filesIn(before), filesIn(after)]
  return unique([...old, ...now].flatMap(([file, stem]) => (old.has(file) && now.has(file) ? [] : stem))).sort()
}
