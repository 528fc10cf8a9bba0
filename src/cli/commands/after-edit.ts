// Claude Code's PostToolUse hook. It shows stderr to the model on exit 2, and to the user alone on any other failure.

import { resolve } from 'node:path'
import { lintEdit } from '../../app/after-edit.js'
import { invalidInput, isTaskLintError } from '../../errors.js'
import { errorText } from '../../report/failure.js'
import { noticeText, withSince } from '../../report/verdict.js'
import { type CommandSpec, type ExitCode, onlyRoot } from '../command.js'
import { printError, readStdin } from '../stdio.js'
import { Terminal } from '../terminal.js'

export const afterEdit: CommandSpec = {
  name: 'after-edit',
  parameters: {},
  summary: "Claude Code's hook: say if the file edit on stdin broke the board",
  shared: ['root'],
  async perform(flags): Promise<ExitCode> {
    try {
      const file = editedFile(await readStdin())
      const result = file === undefined ? undefined : await lintEdit(onlyRoot(flags) ?? '.', file)
      if (!result?.issues.length) return 0
      const { root, issues, lostSince = new Map() } = result
      const terminal = new Terminal(flags, root, (call) => withSince(call, lostSince))
      process.stderr.write(`This edit broke the task board: ${noticeText(issues, terminal)}`)
      process.exitCode = 2
    } catch (error) {
      // The model can repair a configuration, but not its own set-up.
      if (isTaskLintError(error, 'invalid-config')) throw error
      printError(errorText(error))
    }
    return 1
  },
}

function editedFile(input: string): string | undefined {
  let event: { cwd?: unknown; tool_input?: { file_path?: unknown } } | null
  try {
    event = JSON.parse(input)
  } catch {
    throw invalidInput("expected a PostToolUse event's JSON on stdin")
  }
  const file = event?.tool_input?.file_path
  return typeof file === 'string' ? resolve(typeof event?.cwd === 'string' ? event.cwd : '.', file) : undefined
}
