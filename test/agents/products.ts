// How each product finds and runs what `install` wrote, by its documentation. None of them is started.

import { spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join, relative } from 'node:path'
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser'
import { installAgents } from '../../src/app/agents.js'
import { cardWith, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN_CARD } from '../../src/engine/example.js'
import { CLI } from '../support/cli.js'
import { PROJECT, tempFolder } from '../support/files.js'
import { makeRepository } from '../support/git.js'

/** A file as a release wrote it. */
export const released = (name, version = '0.2.0') =>
  readFileSync(join(PROJECT, `test/fixtures/agents-${version}`, name), 'utf8')

/** A repository with a board of three cards, one with an old issue, and these agents' files, all committed. */
export async function project(agents, board = 'tasks') {
  const bin = tempFolder()
  symlinkSync(CLI, join(bin, 'ouro-task-lint'))
  const repository = makeRepository()
    .with({ PATH: bin + delimiter + process.env.PATH, CLAUDE_PROJECT_DIR: undefined, CURSOR_PROJECT_DIR: undefined })
    .write({
      [`${board}/${LOGIN_CARD}`]: cardWith('depends_on:', `- ${KEYS}`),
      [`${board}/${KEYS_CARD}`]: cardWith(),
      [`${board}/${DOMAIN_CARD}`]: cardWith('cadence: daily'),
      'src/a.js': '',
    })
  await installAgents(repository.path(board), agents, false)
  return repository.seed({})
}

/** Where Claude Code makes its own. */
export function nestedWorktree(repository) {
  repository.git('worktree', 'add', '--quiet', '.claude/worktrees/side')
  return repository.at('.claude/worktrees/side')
}

export const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n')

const contextOf = ({ hookSpecificOutput }, event) =>
  hookSpecificOutput.hookEventName === event ? hookSpecificOutput.additionalContext : undefined

export const PRODUCTS = {
  claude: {
    file: '.claude/settings.json',
    events: ['SessionStart', 'PostToolUse'],
    launch: (top, cwd) => ({ cwd, env: { CLAUDE_PROJECT_DIR: top }, event: { cwd } }),
    tool: (file) => ({ tool_name: 'Write', tool_input: { file_path: file, content: '' } }),
    textOf: contextOf,
  },
  codex: {
    file: '.codex/hooks.json',
    events: ['SessionStart', 'PostToolUse'],
    launch: (_, cwd) => ({ cwd, event: { cwd } }),
    tool: (file, cwd) => ({
      tool_name: 'apply_patch',
      tool_input: { command: patchOf('*** Add File: b.js', '+', `*** Update File: ${relative(cwd, file)}`, '@@') },
    }),
    // Its schema allows no other key.
    textOf: (reply, event) => Object.keys(reply).length === 1 && contextOf(reply, event),
  },
  cursor: {
    file: '.cursor/hooks.json',
    events: ['sessionStart', 'postToolUse'],
    launch: (top, cwd) => ({
      cwd: top,
      env: { CURSOR_PROJECT_DIR: top, CLAUDE_PROJECT_DIR: top },
      event: { cursor_version: '3.0.0', workspace_roots: [cwd] },
      bom: '\uFEFF',
    }),
    tool: (file) => ({ tool_name: 'Write', tool_input: { file_path: file } }),
    textOf: (reply) => reply.additional_context,
  },
  vscode: {
    file: '.github/hooks/ouro-task-lint.json',
    events: ['SessionStart', 'PostToolUse'],
    ignoresMatchers: true,
    launch: (_, cwd) => ({ cwd, event: { cwd, timestamp: '2026-04-01T09:00:00.000Z' } }),
    tool: (file) => ({ tool_name: 'replace_string_in_file', tool_input: { filePath: file } }),
    textOf: (reply, event) => reply.additionalContext === contextOf(reply, event) && reply.additionalContext,
  },
  gemini: {
    file: '.gemini/settings.json',
    events: ['SessionStart', 'AfterTool'],
    launch: (_, cwd) => ({
      cwd,
      env: { GEMINI_PROJECT_DIR: cwd, CLAUDE_PROJECT_DIR: cwd },
      event: { cwd, timestamp: '2026-04-01T09:00:00.000Z' },
    }),
    tool: (file, cwd) => ({ tool_name: 'replace', tool_input: { file_path: relative(cwd, file) } }),
    textOf: contextOf,
  },
}

/** A product that has loaded the hooks of `installs` from `repository`, and whose agent's shell is in `here`. */
export function session(name, repository, here = repository, installs = [name]) {
  const product = PRODUCTS[name]
  function run(index, more = {}) {
    const { cwd, env, event, bom = '' } = product.launch(repository.top, here.top)
    const input = bom + JSON.stringify({ hook_event_name: product.events[index], ...event, ...more })
    return installs
      .flatMap((install) => JSON.parse(repository.read(PRODUCTS[install].file)).hooks[PRODUCTS[install].events[index]])
      .filter(({ matcher }) => !matcher || product.ignoresMatchers || new RegExp(`^(${matcher})$`).test(more.tool_name))
      .flatMap((group) => group.hooks ?? group)
      .map(({ command }) =>
        spawnSync('sh', ['-c', command], { cwd, env: { ...repository.env, ...env }, input, encoding: 'utf8' }),
      )
  }
  /** What reaches the model: a text for each hook that answers. */
  const texts = (index, more) =>
    run(index, more).flatMap(({ status, stdout, stderr }) => {
      if (status !== 0 || stderr) throw new Error(`exit ${status}: ${stderr}`)
      return stdout ? [product.textOf(JSON.parse(stdout), product.events[index])] : []
    })
  const write = (path, content) => product.tool(here.write({ [path]: content }).path(path), here.top)
  return {
    start: () => texts(0),
    edit: (path, content) => texts(1, write(path, content)),
    afterTool: (tool_name, tool_input) => texts(1, { tool_name, tool_input }),
    raw: { start: () => run(0)[0], edit: (path, content) => run(1, write(path, content))[0] },
  }
}

const serversIn = (file, key) => (repository) => Object.values(JSON.parse(repository.read(file))[key])
const expanded = (servers) => (repository) =>
  servers(repository).map((server) => ({
    ...server,
    args: server.args.map((arg) => arg.replace(/\$\{workspaceFolder\}/, repository.top)),
  }))

/** Each gives the `command` and `args` of the servers in a repository. */
export const SERVERS = {
  'claude-mcp': serversIn('.mcp.json', 'mcpServers'),
  codex: (repository) =>
    Object.values(getStaticTOMLValue(parseTOML(repository.read('.codex/config.toml'))).mcp_servers),
  cursor: expanded(serversIn('.cursor/mcp.json', 'mcpServers')),
  vscode: expanded(serversIn('.vscode/mcp.json', 'servers')),
  gemini: serversIn('.gemini/settings.json', 'mcpServers'),
  opencode: (repository) =>
    serversIn('opencode.json', 'mcp')(repository).map(({ command: [command, ...args] }) => ({ command, args })),
}
