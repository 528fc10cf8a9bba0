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
