import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { onTestFinished, vi } from 'vitest'

/** Sets the clock and the time zone until the test ends. Timers stay real. */
export function setClock(time, zone = 'UTC') {
  vi.stubEnv('TZ', zone)
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) })
  onTestFinished(() => {
    vi.useRealTimers()
    vi.unstubAllEnvs()
  })
}

/** Two writes of one step are ordered by chance, which a failing history has to repeat. */
export function seedChance(seed) {
  const generator = xoroshiro128plus(seed + Number(process.env.PROPERTY_SEED ?? 0))
  const random = vi.spyOn(Math, 'random').mockImplementation(() => uniformInt(generator, 1, 2 ** 40 - 1) / 2 ** 40)
  onTestFinished(() => random.mockRestore())
}
