// `merge-driver <base> <ours> <theirs> <marker size> <path>`, which are git's %O %A %B %L %P. git starts it once for
// each card, so it is a program of its own that loads nothing else. `scripts/launcher.cjs` picks it.

import { writeSync } from 'node:fs'
import { driveMerge, driveMergeAhead } from '../app/merge-driver.js'
import { invalidInput } from '../errors.js'
import { printable } from '../text/printable.js'

const say = (message: string): unknown => writeSync(2, `ouro-task-lint: ${printable(message)}\n`)

try {
  const [base, ours, theirs, size = '', path, extra] = process.argv.slice(3)
  if (!base || !ours || !theirs || !path || !/^[1-9]\d{0,3}$/.test(size) || extra !== undefined)
    throw invalidInput('expected merge-driver <base> <ours> <theirs> <marker size> <path>')
  const { isClean, warning } = driveMerge({ base, ours, theirs }, Number(size), path)
  driveMergeAhead(path)
  if (warning) say(`${warning}; run "ouro-task-lint merge"`)
  // The wrapper trusts only these words: a crash exits 1 too, and a program that is cut short may exit 0.
  writeSync(1, isClean ? 'clean\n' : 'conflict\n')
  process.exitCode = isClean ? 0 : 1
} catch (error) {
  say(error instanceof Error ? error.message : String(error))
  process.exitCode = 2
}
