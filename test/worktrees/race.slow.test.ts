import { test } from 'vitest'
import { tempFolder } from '../support/files.js'
import { canMountReadOnly, race } from './race.js'

test.each([1, 2])('eight processes in four worktrees give each card one holder, with seed %i', (seed) =>
  race({ cards: 40, worktrees: 4, processes: 8, kills: 12, seed }),
)

test('so do they where the git directory is read-only', ({ skip }) => {
  if (!canMountReadOnly(tempFolder())) skip('this system does not let a process mount a folder read-only')
  return race({ cards: 16, worktrees: 4, processes: 6, kills: 0, seed: 3, isGitReadOnly: true })
})
