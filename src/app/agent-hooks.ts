// What an installed entry's command is to work on, and how it answers.

import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { AgentName } from '../contract.js'
import { AGENTS, connectionOf } from '../io/agents/agents.js'
import { type Hook, hasCommand, hookCommand } from '../io/agents/entries.js'
import { projectBoard, worktreeBoard } from '../io/agents/find-board.js'
import { readHookEvent } from '../io/agents/hook-event.js'
import { realPath } from '../io/paths.js'
import { findRoot } from '../io/root.js'
import { groupBy } from '../text/collect.js'

export type { Hook }

/** As an entry names its board: by `root`, or by `board`, the path from the top of the agent's checkout. */
export interface EntryOptions {
  readonly agent?: AgentName | undefined
  readonly board?: string | undefined
  readonly root?: string | undefined
}

export interface HookCall {
  /** The product that runs it, if that is known. */
  readonly agent: AgentName | undefined
  /** Where the agent's shell is, and the board of that worktree. */
  readonly folder: string
  readonly root: string
  /** The edited files, by the board of the worktree that each is in. */
  readonly edits: ReadonlyMap<string, readonly string[]>
  /** What to print, so that the model gets this text. */
  reply(text: string): string
}

/** Nothing if the product also runs a hook that was installed for it, which then answers alone. */
export function hookCallOf(hook: Hook, options: EntryOptions, input: string): HookCall | undefined {
  const { folder, edited, sender } = readHookEvent(input)
  const isBorrowed = (options.agent ?? 'claude') === 'claude' && sender !== 'claude'
  const agent = isBorrowed ? sender : options.agent
  const root = resolve(namedBoard(options, folder) ?? findRoot(folder) ?? folder)
  if (isBorrowed && hasHook(sender, hook, root)) return undefined
  const reply = agent && AGENTS[agent].reply
  return {
    agent,
    folder,
    root: worktreeBoard(root, folder),
    edits: groupBy(edited, (file) => worktreeBoard(root, dirname(file))),
    reply: (text) => (reply ? `${JSON.stringify(reply(text, hook))}\n` : text),
  }
}

/** Nothing where the entry names no board. */
export function namedBoard({ agent, board, root }: EntryOptions, folder: string): string | undefined {
  if (root !== undefined) return root
  if (agent === undefined && board === undefined) return undefined
  const variable = agent && AGENTS[agent].projectVariable
  return projectBoard(board ?? 'tasks', (variable && process.env[variable]) || folder)
}

function hasHook(agent: AgentName, hook: Hook, root: string): boolean {
  const connection = connectionOf(agent, realPath(root))
  return AGENTS[agent]
    .files(connection)
    .map(({ path }) => join(connection.project, path))
    .some((file) => existsSync(file) && hasCommand(readFileSync(file, 'utf8'), hookCommand(hook, connection)))
}
