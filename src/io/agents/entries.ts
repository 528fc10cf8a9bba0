// The commands that an agent is to run, and the shapes in which its files hold them.

import { quote } from 'shlex'
import type { AgentName } from '../../contract.js'
import type { JsonEntry } from './json-entries.js'

export const PROGRAM = 'ouro-task-lint'

export type Hook = 'session-start' | 'after-edit'

/** One agent, and the board that it is connected to. */
export interface Connection {
  readonly agent: AgentName
  /** The folder that has the agent's files. */
  readonly project: string
  /** The task root, from there. */
  readonly board: string
}

/** The product's names for the two events, and its matcher for the tools that edit a file. */
export interface HookEvents {
  readonly start: string
  readonly edit: string
  readonly matcher?: string
}

/** It has no variable, so sh, PowerShell and cmd read it alike. */
export function hookCommand(hook: Hook, { agent, board }: Connection): string {
  const path = /^[\w./-]+$/.test(board) ? board : /["“”„$`\\]/.test(board) ? quote(board) : `"${board}"`
  return `${PROGRAM} ${hook} --agent ${agent} --board ${path}`
}

/** `hooks.EVENT: [{ matcher, command }]` */
export function flatHooks(connection: Connection, { start, edit, matcher }: HookEvents): JsonEntry[] {
  const entry = (event: string, hook: Hook, more?: object): JsonEntry => {
    const command = hookCommand(hook, connection)
    return {
      path: ['hooks', event],
      value: { ...more, type: 'command', command },
      matches: (value) => hasCommand(JSON.stringify(value), command),
    }
  }
  // With no matcher, the start also fires on resume, and after the context is cleared or compacted.
  return [entry(start, 'session-start'), entry(edit, 'after-edit', { matcher })]
}

/** `hooks.EVENT: [{ matcher, hooks: [{ command }] }]`. `released` gives a hook's command as 0.2.0 wrote it. */
export function nestedHooks(
  connection: Connection,
  { start, edit, matcher }: HookEvents,
  released?: (hook: Hook) => string,
): JsonEntry[] {
  const entry = (event: string, hook: Hook, more?: object): JsonEntry => {
    const command = hookCommand(hook, connection)
    const old = released?.(hook) ?? command
    return {
      path: ['hooks', event],
      sharedList: 'hooks',
      value: { ...more, hooks: [{ type: 'command', command }] },
      matches: (value) => [command, old].some((one) => hasCommand(JSON.stringify(value), one)),
      upgrade: (text) => text.replaceAll(endingOf(old), () => endingOf(command)),
    }
  }
  return [entry(start, 'session-start'), entry(edit, 'after-edit', { matcher })]
}

/** The user may have put `npx` or a folder before it. */
export function hasCommand(json: string, command: string): boolean {
  return json.includes(endingOf(command))
}

function endingOf(command: string): string {
  return JSON.stringify(command).slice(1)
}

/** A project may have several boards. The name becomes part of each tool's, which clients restrict. */
export function serverName({ board }: Connection): string {
  const words = board.replace(/(?:^|\/)tasks$/, '').slice(-24)
  return [PROGRAM, ...(words.match(/[a-z\d]+/gi) ?? [])].join('-')
}

export function serverArgs({ agent, board }: Connection): string[] {
  return ['mcp', '--agent', agent, '--board', board]
}

/** Whether a server's entry, perhaps as the user has adjusted it, starts ours with these arguments. */
export function hasArgs(value: unknown, args: readonly string[]): boolean {
  return JSON.stringify(value).includes(JSON.stringify(args).slice(1, -1))
}

/** `PARENT.NAME: { command, args }`, or as `shape` has it. */
export function server(
  parent: string,
  connection: Connection,
  args = serverArgs(connection),
  shape: object = { command: PROGRAM, args },
): JsonEntry {
  return { path: [parent], key: serverName(connection), value: shape, matches: (value) => hasArgs(value, args) }
}

/** For an editor, which may start a server in any folder, and expands this variable. */
export function editorServer(parent: string, connection: Connection): JsonEntry {
  const args = ['mcp', '--root', `\${workspaceFolder}/${connection.board}`]
  return server(parent, connection, args, { type: 'stdio', command: PROGRAM, args })
}
