// Waits for the one board to change. It holds no lock, and polls a few file times, which works on any file system.

import { invalidInput } from '../errors.js'
import { ticks } from '../io/clock.js'
import { stampOf } from '../io/worktrees/cache.js'
import { signsOfChange } from '../io/worktrees/signs.js'
import type { Written } from '../io/write/apply.js'
import { sleep } from '../io/write/lock.js'
import { durationOf } from '../tasks/since.js'
import type { TaskPlan } from '../tasks/write/checked-plan.js'
import { quoted } from '../text/words.js'
import type { Context } from './operation.js'
import { EXCHANGE_EVERY_MS, exchangeQuietly, isShared } from './sync.js'
import { onDisk } from './workspace.js'
import type { Write } from './write.js'

const POLL_MS = 200
/** A schedule comes due with no change on disk, and an edit in place may leave no sign. */
const REREAD_MS = 15_000
/** With sync, the pauses between exchanges grow from this. */
const FIRST_EXCHANGE_MS = 2000

/** Work that yields each part that may have to wait. */
export type Steps<Result> = Generator<Write<unknown>, Result, unknown>

/** In milliseconds. A bare number is seconds. */
export function parseWait(text: string): number {
  const [, seconds] = /^(\d{1,9}(?:\.\d+)?) ?(?:s(?:ec(?:ond)?s?)?)?$/i.exec(text.trim()) ?? []
  const duration = seconds === undefined ? durationOf(text) : Number(seconds) * 1000
  if (duration === undefined) throw invalidInput(`wait ${quoted(text)} is no duration; expected 30s, 10m or 2h`)
  return duration
}

export function inSteps<Result>(begin: () => Steps<Result>): Write<Result> {
  return {
    sync() {
      const steps = begin()
      for (let next = steps.next(); ; next = steps.next(next.value.sync())) if (next.done) return next.value
    },
    async async() {
      const steps = begin()
      for (let next = steps.next(); ; next = steps.next(await next.value.async())) if (next.done) return next.value
    },
  }
}

export function* resultOf<Result>(write: Write<Result>): Steps<Result> {
  return (yield write) as Result
}

/**
 * Calls `look` at once, after each change, and a last time at the limit, until it has found something.
 * `paths` are the cards whose edits in place must be seen at once.
 */
export function* until<Found>(
  context: Context,
  { limit, what, paths = [] }: { readonly limit: number; readonly what: string; readonly paths?: readonly string[] },
  look: () => Steps<Found | undefined>,
): Steps<Found | undefined> {
  const { root } = onDisk(context.workspace())
  const end = ticks() + limit
  let exchange = { at: isShared(root) ? 0 : Infinity, pause: FIRST_EXCHANGE_MS, warnings: [] as string[] }
  for (;;) {
    if (ticks() >= exchange.at) {
      const warnings = exchangeQuietly(root)
      const at = Math.min(end, ticks() + exchange.pause)
      exchange = { at, pause: Math.min(2 * exchange.pause, EXCHANGE_EVERY_MS), warnings }
    }
    // Before the look, so that no change falls between the two.
    const signs = signsOfChange(root, paths)
    const { stamp } = stampOf('', signs)
    const started = ticks()
    const found = yield* look()
    if (found !== undefined || started >= end) {
      for (const warning of exchange.warnings) context.warn(warning)
      return found
    }
    context.progress?.waiting(`waiting for ${what}`)
    const next = Math.min(end, started + REREAD_MS, exchange.at)
    do {
      yield pause(Math.min(POLL_MS, end - ticks()))
      context.checkCancelled()
    } while (ticks() < next && Object.is(stampOf('', signs).stamp, stamp))
  }
}

/** At the limit it gives a plan with no card, which says why. Another may win the card that it has seen. */
export function claimWhenReady(context: Context, plan: () => TaskPlan, limit: number): Write<Written<TaskPlan>> {
  return inSteps(function* () {
    let last: Written<TaskPlan> | undefined
    yield* until(context, { limit, what: 'a ready card' }, function* () {
      const seen = context.read(plan)
      last = { plan: seen, run: undefined, recovered: undefined, warnings: [] }
      if (seen.cards.length > 0) last = yield* resultOf(context.write(plan, true))
      return last.plan.cards[0]
    })
    return last as Written<TaskPlan>
  })
}

function pause(milliseconds: number): Write<void> {
  return {
    sync: () => sleep(Math.max(0, milliseconds)),
    async: () => new Promise((resolve) => setTimeout(resolve, Math.max(0, milliseconds))),
  }
}
