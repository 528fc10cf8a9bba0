// The commands that an agent's hooks run. Each reads the agent's event on stdin, and may have a text for the model.

import { lintEdit } from '../../app/after-edit.js'
import { type EntryOptions, type Hook, type HookCall, hookCallOf } from '../../app/agent-hooks.js'
import { newsSinceLastLook } from '../../app/news.js'
import { execute } from '../../app/operation.js'
import { brief } from '../../app/operations/brief.js'
import type { ParameterTable } from '../../app/parameters.js'
import { exchangeQuietly } from '../../app/sync.js'
import { openWorkspace } from '../../app/workspace.js'
import { AGENT_NAMES } from '../../contract.js'
import { invalidInput, isTaskLintError } from '../../errors.js'
import { pathInside, realPath } from '../../io/paths.js'
import { errorText } from '../../report/failure.js'
import { printableText } from '../../report/output.js'
import { newsText } from '../../report/tasks/news.js'
import { noticeText, withSince } from '../../report/verdict.js'
import { type CommandSpec, type ExitCode, type Flags, onlyRoot } from '../command.js'
import { printError, readStdin } from '../stdio.js'
import { Terminal } from '../terminal.js'

export type EntryFlags = Flags & Omit<EntryOptions, 'root'>

/** What `install --agent` writes after a command. */
export const ENTRY_PARAMETERS: ParameterTable = {
  agent: { type: 'string', value: 'name', choices: AGENT_NAMES, description: 'the kind of agent that runs this' },
  board: { type: 'string', value: 'path', description: "the task root, from the top of the agent's worktree" },
}

export function entryOptionsOf(flags: EntryFlags): EntryOptions {
  if (flags.board !== undefined && flags.root) throw invalidInput('give --board or --root, not both')
  return { agent: flags.agent, board: flags.board, root: onlyRoot(flags) }
}

export const sessionStart: CommandSpec<EntryFlags> = {
  name: 'session-start',
  summary: "an agent's hook: give it the brief of the worktree that it is in",
  parameters: ENTRY_PARAMETERS,
  shared: ['root', 'as'],
  perform: (flags) =>
    answer('session-start', flags, async ({ root, folder }) => {
      const warnings = exchangeQuietly(openWorkspace({ root }).root).map((warning) => `warning: ${warning}`)
      const outcome = await execute(brief, {}, { board: { root }, as: flags.as, folder }).async()
      return outcome.text(new Terminal(flags, outcome.root)) + printableText(warnings)
    }),
}

export const afterEdit: CommandSpec<EntryFlags> = {
  name: 'after-edit',
  summary: "an agent's hook: tell it if the edit on stdin broke the board, and what is new on its cards",
  parameters: ENTRY_PARAMETERS,
  shared: ['root', 'as'],
  perform: (flags) =>
    answer('after-edit', flags, async ({ root: own, folder, edits }) => {
      let text = ''
      for (const [named, files] of edits) {
        const result = lintEdit(named, files)
        if (!result?.issues.length) continue
        const { root, issues, lostSince = new Map() } = result
        const terminal = new Terminal(flags, root, (call) => withSince(call, lostSince))
        text += `This edit broke the task board: ${noticeText(issues, terminal)}`
      }
      // Its own edit of a card is no news to it.
      const hasEditedBoard = [...edits.values()].flat().some((file) => pathInside(realPath(own), realPath(file)))
      const news = newsSinceLastLook(own, { as: flags.as, folder }).filter(
        ({ mayBeOwn }) => !(mayBeOwn && hasEditedBoard),
      )
      return news.length === 0 ? text : text + newsText(news, new Terminal(flags, own))
    }),
}

/** A failure exits 1, which the agents show to the user alone. To them, 2 is an answer. */
async function answer(hook: Hook, flags: EntryFlags, textFor: (call: HookCall) => Promise<string>): Promise<ExitCode> {
  try {
    const call = hookCallOf(hook, entryOptionsOf(flags), process.stdin.isTTY ? '{}' : await readStdin())
    if (!call) return 0
    // The paths and commands in the text are for the agent's shell.
    process.chdir(call.folder)
    const text = await textFor(call).catch(configurationFault)
    if (text === '') return 0
    if (call.agent || hook === 'session-start') process.stdout.write(call.reply(text))
    else {
      process.stderr.write(text)
      process.exitCode = 2
    }
    return 0
  } catch (error) {
    printError(errorText(error))
    return 1
  }
}

/** The model can repair a configuration, but not its own set-up. */
function configurationFault(error: unknown): string {
  if (!isTaskLintError(error, 'invalid-config')) throw error
  return printableText([`The task board cannot be read: ${errorText(error)}`])
}
