import { importTasks as operation } from '../../app/operations/import.js'
import { isTaskLintError } from '../../errors.js'
import { printable } from '../../text/printable.js'
import type { CommandSpec } from '../command.js'
import { commandOf } from '../operation-command.js'
import { choose } from '../prompts.lazy.js'

const plain = commandOf(operation)
const ANSWERS = [
  { label: 'No', goesOn: false },
  { label: 'Yes, import it', goesOn: true },
]

/** On a terminal, it asks before it imports a source that git ignores. */
export const importTasks: CommandSpec = {
  ...plain,
  async perform(flags, words) {
    try {
      return await plain.perform(flags, words)
    } catch (error) {
      const mayAsk = process.stdin.isTTY && process.stdout.isTTY && flags.format === 'text'
      if (!mayAsk || !isTaskLintError(error, 'refused') || !error.message.includes('--allow-ignored')) throw error
      const question = `git ignores ${printable(words.join(' '))}. Copy its text into cards that git will see?`
      if (!(await choose(question, ANSWERS))?.goesOn) throw error
      const confirmed = { ...flags, allowIgnored: true }
      return plain.perform(confirmed, words)
    }
  },
}
