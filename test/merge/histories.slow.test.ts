import fc from 'fast-check'
import { test } from 'vitest'
import { seeded } from '../support/arbitrary.js'
import { checkHistory, histories } from './histories.js'

const { seed, numRuns } = seeded(10)

// One test for each history, so that a failure names its seed and its repository is removed at once.
test.each(
  fc.sample(histories, { seed: seed + 1, numRuns, unbiased: true }).flatMap((history, index) => [
    [index, 'with', history],
    [index, 'without', history],
  ]),
)('history %i, %s the driver', (_index, driver, history) => checkHistory(history, driver === 'with'))
