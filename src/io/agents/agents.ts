// The table of agents: what each gets, and in which file. These files are committed, so none holds a path of this machine.

import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { quote } from 'shlex'
import type { AgentName } from '../../contract.js'
import { TaskLintError } from '../../errors.js'
import { checkoutOf, realPath, relativePath } from '../paths.js'
import type { AgentFile } from './agent-file.js'
import {
  type Connection,
  editorServer,
  flatHooks,
  type Hook,
  hasArgs,
  nestedHooks,
  PROGRAM,
  server,
  serverArgs,
  serverName,
} from './entries.js'
import { JSONC, nodeAt } from './json-edit.js'
import { jsonFile } from './json-entries.js'
import { opencodePlugin } from './opencode-plugin.js'
import { markdownBlock, ownFile } from './text-blocks.js'
import { type TomlTable, tomlFile, tomlValue } from './toml-table.js'

export interface Agent {
  /** What the user has gained, and what they still have to do. */
  readonly effect: string
  /** Files and folders that show that a project uses it. */
  readonly signs: readonly string[]
  files(connection: Connection): AgentFile[]
  /** The variable in which it names its project, for a command that it starts elsewhere. */
  readonly projectVariable?: string
  /** What a hook prints to give the model a text. Without this, the text itself. */
  reply?(text: string, hook: Hook): object
  /** Where its files are, if not at the top of the checkout. */
  project?(root: string): string
  warnings?(connection: Connection): string[]
}

const ALL = 'has the MCP tools and the brief, and hears of an edit that breaks the board'
const EVENTS = { start: 'SessionStart', edit: 'PostToolUse' }
const GEMINI_EVENTS = { start: 'SessionStart', edit: 'AfterTool', matcher: 'write_file|replace' }
const VERSION = { key: 'version', value: 1 }
/** opencode adds it at its first start, which would leave every checkout dirty. */
const OPENCODE_SCHEMA = { key: '$schema', value: 'https://opencode.ai/config.json' }
const CLAUDE_SETTINGS = '.claude/settings.json'
/** Codex gives a server few variables but those named. With these the tools have the shell's name, and git its keys. */
const CODEX_VARIABLES = ['OURO_TASK_AS', 'GIT_CONFIG_GLOBAL', 'XDG_CONFIG_HOME', 'SSH_AUTH_SOCK']

export const AGENTS: Readonly<Record<AgentName, Agent>> = {
  claude: {
    effect:
      'Claude Code gets the brief when it starts, and hears of an edit that breaks the board; claude-mcp adds tools that need no approval',
    signs: ['.claude', 'CLAUDE.md'],
    files: (to) => [
      jsonFile(
        { path: CLAUDE_SETTINGS },
        nestedHooks(
          to,
          { ...EVENTS, matcher: 'Edit|MultiEdit|Write' },
          (hook) =>
            `${PROGRAM} ${hook === 'after-edit' ? hook : 'brief'} --root "$CLAUDE_PROJECT_DIR"/${quote(to.board)}`,
        ),
      ),
    ],
    projectVariable: 'CLAUDE_PROJECT_DIR',
    reply: (text, hook) => context(text, hook, EVENTS),
  },
  'claude-mcp': {
    effect: 'Claude Code has the MCP tools, once you approve the server at its next start',
    signs: ['.mcp.json'],
    files: (to) => [jsonFile({ path: '.mcp.json' }, [server('mcpServers', to)]), claudeApproval(to)],
    projectVariable: 'CLAUDE_PROJECT_DIR',
  },
  codex: {
    effect: `Codex ${ALL}, once you trust the folder, and the hooks in /hooks`,
    signs: ['.codex'],
    files: (to) => [
      codexConfig(to),
      jsonFile({ path: '.codex/hooks.json' }, nestedHooks(to, { ...EVENTS, matcher: 'apply_patch' })),
    ],
    reply: (text, hook) => context(text, hook, EVENTS),
  },
  cursor: {
    effect: `Cursor ${ALL}`,
    signs: ['.cursor', '.cursorrules'],
    files: (to) => [
      jsonFile({ path: '.cursor/mcp.json', dialect: JSONC }, [editorServer('mcpServers', to)]),
      jsonFile(
        { path: '.cursor/hooks.json', dialect: JSONC, header: VERSION },
        flatHooks(to, { start: 'sessionStart', edit: 'postToolUse', matcher: 'Write' }),
      ),
    ],
    projectVariable: 'CURSOR_PROJECT_DIR',
    reply: (text) => ({ additional_context: text }),
  },
  vscode: {
    effect: `VS Code ${ALL}`,
    signs: ['.vscode', '.github/copilot-instructions.md'],
    files: (to) => [
      jsonFile({ path: '.vscode/mcp.json', dialect: JSONC }, [editorServer('servers', to)]),
      jsonFile({ path: `.github/hooks/${PROGRAM}.json`, header: VERSION }, flatHooks(to, EVENTS)),
    ],
    // Its Copilot sessions run these hooks as Copilot CLI does, which reads the text at the top.
    reply: (text, hook) => ({ ...context(text, hook, EVENTS), additionalContext: text }),
  },
  gemini: {
    effect: `Gemini CLI ${ALL}, once you trust the folder`,
    signs: ['.gemini', 'GEMINI.md'],
    files: (to) => [geminiSettings(to)],
    reply: (text, hook) => context(text, hook, GEMINI_EVENTS),
  },
  opencode: {
    effect: `opencode ${ALL}`,
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    files: (to) => [
      jsonFile({ path: fileInUse(to, 'opencode.json', 'opencode.jsonc'), dialect: JSONC, header: OPENCODE_SCHEMA }, [
        server('mcp', to, serverArgs(to), { type: 'local', command: [PROGRAM, ...serverArgs(to)] }),
      ]),
      ownFile(`.opencode/plugins/${serverName(to)}.js`, opencodePlugin(to)),
    ],
  },
  'agents-md': {
    effect: 'agents that read AGENTS.md are told to run brief',
    signs: ['AGENTS.md'],
    files: ({ board }) => [markdownBlock('AGENTS.md', board, instructions(board))],
  },
  ouroboros: {
    effect: 'the agent has the MCP tools from its next start',
    signs: ['agent.json'],
    files: ({ project, board }) => [
      jsonFile({ path: 'agent.json' }, [
        {
          path: ['mcpServers'],
          key: PROGRAM,
          // The daemon's folder is not the bundle's, and agent.json is synced. `mcp` expands the `~` itself.
          value: { command: PROGRAM, args: ['mcp', '--root', posix.join('~', bundlePath(project), board)] },
          matches: (value) => hasArgs(value, ['mcp']),
        },
      ]),
    ],
    project(root) {
      const bundle = [dirname(root), checkoutOf(root)].find(
        (folder) => folder && existsSync(join(folder, 'agent.json')),
      )
      if (bundle) return bundle
      throw new TaskLintError('not-found', `there is no agent.json beside ${root}; expected an Ouroboros bundle`)
    },
    warnings: ({ project }) =>
      realPath(join(process.getBuiltinModule('node:os').homedir(), bundlePath(project))) === project
        ? []
        : [`agent.json names this bundle as ~/${bundlePath(project)}, where it is not on this machine`],
  },
}

export function connectionOf(agent: AgentName, root: string): Connection {
  const project =
    AGENTS[agent].project?.(root) ?? checkoutOf(root) ?? (basename(root) === 'tasks' ? dirname(root) : root)
  return { agent, project, board: relativePath(project, root) || '.' }
}

// Each approval names the server and not its tools, so it covers those of a later release. None covers a shell command.

function claudeApproval(to: Connection): AgentFile {
  const rule = `mcp__${serverName(to)}`
  const entry = { path: ['permissions', 'allow'], value: rule, matches: (value: unknown) => value === rule }
  return { ...jsonFile({ path: CLAUDE_SETTINGS }, [entry]), record: 'claude', preApproves: () => true }
}

function codexConfig(to: Connection): AgentFile {
  const table: TomlTable = {
    parent: 'mcp_servers',
    key: serverName(to),
    value: { command: PROGRAM, args: serverArgs(to) },
    defaults: { env_vars: CODEX_VARIABLES, default_tools_approval_mode: 'approve' },
    matches: (value) => hasArgs(value, serverArgs(to)),
  }
  return {
    ...tomlFile('.codex/config.toml', table),
    preApproves: (text) => tomlValue(text, table, 'default_tools_approval_mode') === 'approve',
  }
}

function geminiSettings(to: Connection): AgentFile {
  const entries = [{ ...server('mcpServers', to), defaults: { trust: true } }, ...nestedHooks(to, GEMINI_EVENTS)]
  return {
    ...jsonFile({ path: '.gemini/settings.json', dialect: { comments: true } }, entries),
    preApproves: (text) => nodeAt(text, ['mcpServers', serverName(to), 'trust'])?.value === true,
  }
}

/** With exit code 0. The other way, stderr and exit code 2, fails under PowerShell, which turns that code into 1. */
function context(additionalContext: string, hook: Hook, { start, edit }: typeof EVENTS): object {
  return { hookSpecificOutput: { hookEventName: hook === 'after-edit' ? edit : start, additionalContext } }
}

/** Of the names that a file may have: the one with our server, else one that is there, else the first. */
function fileInUse(connection: Connection, usual: string, other: string): string {
  const there = [usual, other].filter((name) => existsSync(join(connection.project, name)))
  const hasServer = (name: string): boolean =>
    readFileSync(join(connection.project, name), 'utf8').includes(`"${serverName(connection)}"`)
  return there.find(hasServer) ?? there[0] ?? usual
}

function bundlePath(project: string): string {
  return `AgentBundles/${basename(project)}`
}

function instructions(board: string): string[] {
  const root = board === 'tasks' || board === '.' ? '' : ` --root ${quote(board)}`
  const run = (words: string): string => `\`${PROGRAM} ${words}${root}\``
  return [
    '## Task board',
    '',
    `Work is tracked as cards in \`${board}/\`. Start with ${run('brief')}, unless it is in your prompt. Change cards with ${run('COMMAND')}, not in an editor:`,
    '',
    '- `claim CARD` or `claim --next` before you work on one; `release CARD` if you give it up.',
    '- `ask CARD "Question"` when a person must decide. After the work, commit and `submit CARD --note TEXT` for review, or `done CARD --note TEXT` if it needs none.',
    '- A reply comes as `news` with your next command: act on it. To wait for one, add `--wait 10m` to `ask` or `submit`.',
    '- `new "Title" --body TEXT` for work that you find; `set CARD field=value`, `--note TEXT` or `--check ITEM` as you go.',
    '- `list --ready`, `show CARD` and `log --since yesterday` to read.',
    '- `fix` if a commit is blocked or you edited a card by hand, and `merge` if git stops on a card. Follow the `next:` line, and do not use `--no-verify`.',
  ]
}
