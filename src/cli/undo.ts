import { Option } from 'commander'
import { undo as undoLastRun, undoRootOf } from '../app/write.js'
import { undoJson, undoText } from '../report/undo.js'
import { type CommandSpec, type Flags, onlyRoot, wholeNumber } from './command.js'
import { withProgress } from './stdio.js'
import { Terminal } from './terminal.js'

export const undo: CommandSpec<Flags & { readonly run?: number; readonly keepChanged?: true }> = {
  usage: 'undo',
  summary: 'take back the last write; again for the one before',
  shared: ['root', 'dryRun', 'format'],
  options: () => [
    new Option('--run <n>', 'refuse unless run n is the last one').argParser(wholeNumber),
    new Option('--keep-changed', 'leave the files that changed since, and undo the rest'),
  ],
  run(flags) {
    const terminal = new Terminal(flags, undoRootOf(onlyRoot(flags)))
    const dryRun = flags.dryRun === true
    const undone = withProgress(({ writing }) => undoLastRun(terminal.root, { ...flags, onProgress: writing }).sync())
    terminal.print({
      text: () => undoText(undone, dryRun, terminal),
      json: () => undoJson(undone, dryRun, terminal.path),
    })
    return 0
  },
}
