import fc from 'fast-check'
import { test } from 'vitest'
import { seeded } from '../support/arbitrary.js'
import { checkHistory, GITS, histories } from './histories.js'

const { seed, numRuns } = seeded(12)
const sample = fc.sample(histories, { seed, numRuns, unbiased: true })

// One test for each history, so that a failure names it and its repositories are removed at once.
for (const git of GITS)
  test.each(sample.map((history, index) => [index, history]))(
    `history %i${git ? ' on the other git' : ''}`,
    (_, history) => checkHistory(history, git),
  )
