import { driveMerge } from '../../app/merge-driver.js'
import { invalidInput } from '../../errors.js'
import type { CommandSpec, ExitCode } from '../command.js'
import { printError } from '../stdio.js'

export const mergeDriver: CommandSpec = {
  name: 'merge-driver',
  summary: "git's merge driver for cards",
  hidden: true,
  parameters: { words: { type: 'strings', description: "git's %O %A %B %L %P" } },
  shared: [],
  perform(_flags, [base, ours, theirs, size = '', path, extra]): ExitCode {
    if (!base || !ours || !theirs || !path || !/^[1-9]\d{0,3}$/.test(size) || extra !== undefined)
      throw invalidInput('expected merge-driver <base> <ours> <theirs> <marker size> <path>')
    const { isClean, warning } = driveMerge({ base, ours, theirs }, Number(size), path)
    if (warning) printError(`${warning}; run "ouro-task-lint merge"`)
    // The wrapper trusts only these words: a crash exits 1 too, and a program that is cut short may exit 0.
    process.stdout.write(isClean ? 'clean\n' : 'conflict\n')
    return isClean ? 0 : 1
  },
}
