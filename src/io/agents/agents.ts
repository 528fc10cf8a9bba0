// What each kind of agent gets, and in which file. These files are committed, so none holds a path of this machine.

import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, posix } from 'node:path'
import { quote } from 'shlex'
import type { AgentName } from '../../contract.js'
import { TaskLintError } from '../../errors.js'
import { checkoutOf, realPath, relativePath } from '../paths.js'
import type { JsonEntry } from './json-entries.js'

export const PROGRAM = 'ouro-task-lint'

export type AgentSetup = {
  /** The folder that the agent works in, and the file from there. */
  readonly project: string
  readonly file: string
  readonly warnings?: readonly string[]
} & ({ readonly entries: readonly JsonEntry[] } | { readonly block: string; readonly lines: readonly string[] })

export function setupOf(agent: AgentName, root: string): AgentSetup {
  if (agent === 'ouroboros') return ouroboros(root)
  const project = checkoutOf(root) ?? (basename(root) === 'tasks' ? dirname(root) : root)
  return (agent === 'claude' ? claude : agentsMd)(project, relativePath(project, root) || '.')
}

function claude(project: string, board: string): AgentSetup {
  const hook = (event: string, name: string, matcher?: string): JsonEntry => {
    const command = `${PROGRAM} ${name} --root "$CLAUDE_PROJECT_DIR"/${quote(board)}`
    return {
      path: ['hooks', event],
      sharedList: 'hooks',
      value: { matcher, hooks: [{ type: 'command', command }] },
      matches: (value) => JSON.stringify(value).includes(JSON.stringify(command)),
    }
  }
  // With no matcher, SessionStart also fires on resume, and after the context is cleared or compacted.
  const entries = [hook('SessionStart', 'brief'), hook('PostToolUse', 'after-edit', 'Edit|MultiEdit|Write')]
  return { project, file: '.claude/settings.json', entries }
}

function agentsMd(project: string, board: string): AgentSetup {
  const run = (words: string): string =>
    `\`${PROGRAM} ${words}${board === 'tasks' || board === '.' ? '' : ` --root ${quote(board)}`}\``
  const lines = [
    '## Task board',
    '',
    `Work is tracked as cards in \`${board}/\`. Run ${run('brief')} before you start: it prints the board, what is ready, and the commands.`,
    '',
    `- Change cards with ${run('new "Title"')} and ${run('set CARD field=value')}, not in an editor.`,
    `- Claim a task with ${run('set CARD status=processing --if status=drafting')}, and finish it with \`status=done\`.`,
    `- If a commit is blocked, or you edited a card by hand, run ${run('fix')} and follow its \`next:\` line. Do not use \`--no-verify\`.`,
  ]
  return { project, file: 'AGENTS.md', block: board, lines }
}

function ouroboros(root: string): AgentSetup {
  const project = [dirname(root), checkoutOf(root)].find((folder) => folder && existsSync(join(folder, 'agent.json')))
  if (!project)
    throw new TaskLintError('not-found', `there is no agent.json beside ${root}; expected an Ouroboros bundle`)
  // The daemon's folder is not the bundle's, and agent.json is synced. `mcp` expands the `~` itself.
  const bundle = `~/AgentBundles/${basename(project)}`
  const isThere = realPath(join(homedir(), bundle.slice(2))) === project
  const entry: JsonEntry = {
    path: ['mcpServers'],
    key: PROGRAM,
    value: { command: PROGRAM, args: ['mcp', '--root', posix.join(bundle, relativePath(project, root))] },
    matches: (value) => JSON.stringify(value).includes('"mcp"'),
  }
  return {
    project,
    file: 'agent.json',
    entries: [entry],
    warnings: isThere ? [] : [`agent.json names this bundle as ${bundle}, where it is not on this machine`],
  }
}
