import { test } from 'vitest'
import { holdTheRule, RandomWork } from './rule.js'

const FIRST = Number(process.env.PROPERTY_SEED ?? 1)
/** Each has found a fault. */
const KEPT = process.env.PROPERTY_SEED ? [] : [14, 19, 36, 73]
const SEEDS = [...Array.from({ length: Number(process.env.PROPERTY_RUNS ?? 4) }, (_, n) => FIRST + n), ...KEPT]

test.each(SEEDS)('commands in several checkouts give what they give in one, with seed %i', (seed) =>
  holdTheRule(new RandomWork(seed, { driver: seed % 2 === 0 }), 45),
)
