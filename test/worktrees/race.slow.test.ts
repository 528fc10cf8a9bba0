import { test } from 'vitest'
import { race } from './race.js'

test.each([1, 2])('eight processes in four worktrees give each card one holder, with seed %i', (seed) =>
  race({ cards: 40, worktrees: 4, processes: 8, kills: 12, seed }),
)
