import { lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { installAgents, uninstallAgents } from '../../src/app/agents.js'
import { initBoard } from '../../src/app/init.js'
import { AGENT_NAMES } from '../../src/contract.js'
import { seeded } from '../support/arbitrary.js'
import { cli } from '../support/cli.js'
import { filesIn, isWindows, makeBundle, tempFolder, treeOf, writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { released } from './products.js'

const FILES = {
  claude: '.claude/settings.json',
  'agents-md': 'AGENTS.md',
  ouroboros: 'agent.json',
  'claude-mcp': '.mcp.json',
  codex: '.codex/config.toml',
  cursor: '.cursor/hooks.json',
  vscode: '.vscode/mcp.json',
  gemini: '.gemini/settings.json',
  opencode: 'opencode.jsonc',
}
const PRODUCTS = AGENT_NAMES.filter((agent) => agent !== 'ouroboros')

function project(agent, content) {
  const { bundle, root } = makeBundle({})
  if (content !== undefined) writeFiles(bundle, { [FILES[agent]]: content })
  return { bundle, root, read: () => readFileSync(join(bundle, FILES[agent]), 'utf8') }
}

/** Gives the file as it is while the agent is installed. */
async function expectRoundTrip(agent, content) {
  const { bundle, root, read } = project(agent, content)
  const before = treeOf(bundle)
  await installAgents(root, [agent], true)
  expect(treeOf(bundle)).toEqual(before)
  await installAgents(root, [agent], false)
  const installed = read()
  expect(installed).not.toContain(bundle)
  expect((await installAgents(root, [agent], false))[0].changes).toEqual([])
  await uninstallAgents(root, [agent], false)
  const isOwn = (path) => !path.includes('.ouro-task-lint')
  expect(treeOf(bundle).entries.filter(isOwn)).toEqual(before.entries)
  expect(filesIn(bundle)).toMatchObject(before.files)
  return installed
}

test('every agent is installed at once, names no path of this machine, and leaves nothing behind', async () => {
  const { bundle, root } = makeBundle({ '../.github/workflows/ci.yml': '' })
  const before = treeOf(bundle)
  await installAgents(root, PRODUCTS, false)
  expect(Object.keys(filesIn(bundle))).toHaveLength(13)
  expect(JSON.stringify(filesIn(bundle))).not.toContain(JSON.stringify(bundle).slice(1, -1))
  expect((await installAgents(root, PRODUCTS, false)).flatMap((plan) => plan.changes)).toEqual([])
  await uninstallAgents(root, PRODUCTS, false)
  expect(treeOf(bundle)).toEqual(before)
})

test("a board's entries come and go, and another board's stay", async () => {
  const repository = makeRepository().write({ 'tasks/one-shots/.gitkeep': '', 'web/tasks/one-shots/.gitkeep': '' })
  const files = () => Object.entries(filesIn(repository.top)).filter(([path]) => !path.startsWith('.git/'))
  await installAgents(repository.path('web'), PRODUCTS, false)
  const alone = files()
  await uninstallAgents(repository.path('web'), PRODUCTS, false)
  for (const board of ['tasks', 'web']) await installAgents(repository.path(board), PRODUCTS, false)
  await uninstallAgents(repository.path('tasks'), PRODUCTS, false)
  expect(files()).toEqual(alone)
})

test.each([
  ['vscode', '// Ours.\n{\n  "servers": {\n    "db": { "command": "db" }, // Keep.\n  },\n  "inputs": [],\n}\n'],
  ['gemini', '{\r\n  /* Keep. */\r\n  "hooks": {},\r\n  "mcpServers": {\r\n    // Keep.\r\n  }\r\n}'],
  ['opencode', '{\n  "mcp": { "db": { "type": "local", "command": ["db"] } } // Keep.\n}\n'],
  ['gemini', '{\r\n  "theme": "x" // Keep. \r\n}'],
  ['gemini', '{\n  "mcpServers": { // Keep.\n  },\n  "theme": "x" /* Keep. */\n}'],
  ['codex', '# Keep.\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db" # Keep.\n'],
  ['codex', '\uFEFFnote = """\r\n[mcp_servers.ouro-task-lint]\r\n"""\r\n# Keep.'],
])('%s keeps the comments of %j', async (agent, content) => {
  const installed = await expectRoundTrip(agent, content)
  expect(installed).toContain('"mcp",')
  const commented = (text) => text.replaceAll(',', '').match(/\S*[ \t]*(?:\/[/*]|#) Keep\./g)
  expect(commented(installed)).toEqual(commented(content))
})

test.each([
  ['{"servers": {\n"a": {}, // Mine.\nOURS,\n"b": {}\n}}', '{"servers": {\n"a": {}, // Mine.\n"b": {}\n}}'],
  ['{"servers": {\n"a": {},\n// The "board"\nOURS}}', '{"servers": {\n"a": {}\n// The "board"\n}}'],
])('uninstall leaves valid JSON where the user has put a comment above our entry: %j', async (content, expected) => {
  const installed = JSON.parse(await expectRoundTrip('vscode', undefined))
  const { root, read } = project('vscode', content.replace('OURS', JSON.stringify(installed.servers).slice(1, -1)))
  await uninstallAgents(root, ['vscode'], false)
  expect(read()).toBe(expected)
})

test.each([
  undefined,
  '',
  '{}',
  '{ "version": 1 }',
  '{"version":1,"hooks":{}}',
  '{"hooks":{"stop":[{"command":"x"}]}}',
])("Cursor's hooks in %j have a version, which goes only if it is ours", async (content) => {
  expect(JSON.parse(await expectRoundTrip('cursor', content)).version).toBe(1)
})

test("uninstall leaves the user's folders that were empty", async () => {
  const { bundle, root } = makeBundle({})
  for (const folder of ['.cursor', '.opencode']) mkdirSync(join(bundle, folder))
  const before = treeOf(bundle).entries
  await installAgents(root, PRODUCTS, false)
  await uninstallAgents(root, PRODUCTS, false)
  expect(treeOf(bundle).entries.filter((path) => !path.includes('.ouro-task-lint'))).toEqual(before)
})

test('uninstall changes no file that has nothing of ours', async () => {
  const { bundle, root } = project('cursor', '{ "version": 1 }')
  writeFiles(bundle, { '.codex/config.toml': '', '.opencode/plugins/ouro-task-lint.js': 'mine()', '.mcp.json': '{}' })
  expect((await uninstallAgents(root, PRODUCTS, false)).flatMap((plan) => plan.changes)).toEqual([])
})

test("Codex's table may be adjusted and followed by others, and goes with the tables below it", async () => {
  const { bundle, root, read } = project('codex', 'model = "x"\n')
  await installAgents(root, ['codex'], false)
  const other = '\n# Mine.\n[features]\nhooks = true\n'
  writeFiles(bundle, { [FILES.codex]: `${read()}cwd = "."\n${other}\n[mcp_servers."ouro-task-lint".env]\nA = "1"\n` })
  expect((await installAgents(root, ['codex'], false))[0].changes).toEqual([])
  await uninstallAgents(root, ['codex'], false)
  expect(read()).toBe(`model = "x"\n${other}`)
})

describe('what release 0.2.0 wrote', () => {
  const CASES = [
    ['claude', 'settings.json', undefined],
    ['agents-md', 'instructions.md', undefined],
    ['ouroboros', 'agent.json', '{\n  "version": 2\n}\n'],
  ]

  test.each(CASES)('for %s becomes what install writes today', async (agent, name, original) => {
    const { root, read } = project(agent, released(name))
    await installAgents(root, [agent], false)
    expect(read()).toBe(await expectRoundTrip(agent, original))
  })

  test.each(CASES)('for %s comes out', async (agent, name, original) => {
    const { bundle, root } = project(agent, released(name))
    await uninstallAgents(root, [agent], false)
    expect(filesIn(bundle)[FILES[agent]]).toBe(original)
  })

  test.each([true, false])("comes out of the user's own file, upgraded: %s", async (isUpgraded) => {
    const repository = makeRepository().write({
      [FILES.claude]: released('settings-edited.json'),
      'ops/my board/.ouro-task-lint/claude.json': released('settings-edited-record.json'),
      'ops/my board/one-shots/.gitkeep': '',
    })
    if (isUpgraded) await installAgents(repository.path('ops/my board'), ['claude'], false)
    await uninstallAgents(repository.path('ops/my board'), ['claude'], false)
    expect(repository.read(FILES.claude)).toBe('{\n  "hooks": {}\n}\n')
  })

  test("keeps the user's adjustments", async () => {
    const adjusted = released('settings.json').replaceAll('"command": "', '"timeout": 5, "command": "npx ')
    const { root, read } = project('claude', adjusted)
    await installAgents(root, ['claude'], false)
    expect(JSON.parse(read()).hooks.SessionStart).toEqual([
      {
        hooks: [
          { type: 'command', timeout: 5, command: 'npx ouro-task-lint session-start --agent claude --board tasks' },
        ],
      },
    ])
  })

  test('comes out of settings that have a comment', async () => {
    const { root, read } = project('claude', released('settings.json').replace('{', '{\n  // Mine.'))
    await uninstallAgents(root, ['claude'], false)
    expect(read()).toBe('{\n  // Mine.\n}\n')
  })
})

describe('what release 0.3.0 wrote', () => {
  test.each([
    ['codex', 'codex.toml', (text) => text],
    ['gemini', 'gemini.json', JSON.parse],
    ['opencode', 'opencode.json', JSON.parse],
    ['claude-mcp', 'mcp.json', JSON.parse],
  ])('for %s becomes what install writes today, and comes out either way', async (agent, name, parse) => {
    for (const isUpgraded of [true, false]) {
      const { bundle, root, read } = project(agent, released(name, '0.3.0'))
      if (isUpgraded) {
        await installAgents(root, [agent], false)
        expect(parse(read())).toEqual(parse(await expectRoundTrip(agent, agent === 'opencode' ? '' : undefined)))
      }
      await uninstallAgents(root, [agent], false)
      expect(Object.keys(filesIn(bundle)).filter((path) => !path.startsWith('tasks/'))).toEqual([])
    }
  })

  test("keeps the user's own variables, comments and refusal of approval", async () => {
    const own = 'env_vars = ["A"]\r\ndefault_tools_approval_mode = "prompt" # Mine.\r\n'
    const codex = project('codex', released('codex.toml', '0.3.0').replaceAll('\n', '\r\n') + own)
    const gemini = project('gemini', released('gemini.json', '0.3.0').replace('"args"', '"trust": false, "args"'))
    const plans = [
      ...(await installAgents(codex.root, ['codex'], false)),
      ...(await installAgents(gemini.root, ['gemini'], false)),
    ]
    expect(plans.map(({ approvedServer }) => approvedServer)).toEqual([undefined, undefined])
    expect(codex.read()).toMatch(/\r\nenv_vars = \["OURO_TASK_AS", .*, "A"\]\r\n.*"prompt" # Mine.\r\n$/)
    expect(gemini.read()).not.toContain('true')
  })
})

test('install says what it pre-approves, which is a server and no shell command', () => {
  const { bundle } = makeBundle({})
  const { stdout } = cli(bundle, ['install', ...PRODUCTS.flatMap((agent) => ['--agent', agent])])
  const said = stdout.matchAll(/^(.*): pre-approves this board's own tools .*, and nothing else$/gm)
  expect(Array.from(said, ([, agent]) => agent).sort()).toEqual(['claude-mcp', 'codex', 'gemini'])
  expect(JSON.parse(filesIn(bundle)[FILES.claude])).toEqual({
    hooks: expect.anything(),
    permissions: { allow: ['mcp__ouro-task-lint'] },
  })
})

test.each(['', '{}', '{ "$schema": "https://opencode.ai/config.json" }', '{ "$schema": "mine", "a": 1 }'])(
  "opencode's %j has a schema, which goes only if it is ours",
  async (content) => {
    const { $schema } = JSON.parse(await expectRoundTrip('opencode', content))
    expect($schema).toBe(JSON.parse(content || '{}').$schema ?? 'https://opencode.ai/config.json')
  },
)

test('the two agents that share a file come out in either order', async () => {
  for (const agents of [
    ['claude', 'claude-mcp'],
    ['claude-mcp', 'claude'],
  ]) {
    const { root, read } = project('claude', '{ }')
    await installAgents(root, ['claude', 'claude-mcp'], false)
    for (const agent of agents) await uninstallAgents(root, [agent], false)
    expect(read()).toBe('{ }')
  }
})

describe('init', () => {
  test('offers the agents whose files it finds, with a command that connects them', () => {
    const repository = makeRepository().write({ 'CLAUDE.md': '', '.cursor/rules/a.mdc': '', 'opencode.json': '{}' })
    const { stdout } = repository.cli('init', '--agent', 'opencode')
    const [, command] = /^to connect .*?: (.*)/m.exec(stdout)
    expect(command).toMatch(/ install --agent claude --agent cursor$/)
    expect(repository.run('sh', '-c', command).status).toBe(0)
    expect(repository.cli('init').stdout).not.toContain('to connect')
  })

  test('offers one whose entries are outdated or whose file is damaged, and writes to neither', async () => {
    const { bundle, read } = project('claude', released('settings.json'))
    writeFiles(bundle, { '.mcp.json': '{' })
    expect((await initBoard({ folder: bundle })).offers).toEqual(['claude', 'claude-mcp'])
    expect(read()).toBe(released('settings.json'))
    rmSync(join(bundle, '.mcp.json'))
    expect((await initBoard({ folder: bundle, agents: ['claude'] })).offers).toEqual([])
  })
})

describe('claude', () => {
  test('gets two hooks', async () => {
    const command = (name) => [{ type: 'command', command: `ouro-task-lint ${name} --agent claude --board tasks` }]
    expect(JSON.parse(await expectRoundTrip('claude', undefined))).toEqual({
      hooks: {
        SessionStart: [{ hooks: command('session-start') }],
        PostToolUse: [{ matcher: 'Edit|MultiEdit|Write', hooks: command('after-edit') }],
      },
    })
  })

  test("keeps the file's indentation, line ends, BOM and big numbers", async () => {
    const installed = await expectRoundTrip('claude', '\uFEFF{\r\n\t"id": 12345678901234567890123 \r\n}')
    expect(installed).toContain('\uFEFF{\r\n\t"id": 12345678901234567890123,\r\n\t"hooks": {\r\n\t\t"SessionStart": [')
    expect(installed).not.toMatch(/[^\r]\n/)
  })

  test.each(['', '\n'])('takes the blank file %j for no settings', async (content) => {
    expect(JSON.parse(await expectRoundTrip('claude', content)).hooks.SessionStart).toHaveLength(1)
  })

  test('leaves any settings as they were, empty containers too', async () => {
    const own = fc.array(fc.constant({ hooks: [{ type: 'command', command: 'true' }] }), { maxLength: 2 })
    const hooks = fc.record({ SessionStart: own, Stop: own, PostToolUse: own }, { requiredKeys: [] })
    const settings = fc.record({ model: fc.constant('x'), hooks, env: fc.constant({}) }, { requiredKeys: [] })
    await fc.assert(
      fc.asyncProperty(
        settings,
        fc.constantFrom('', '  ', '    ', '\t'),
        fc.constantFrom('', '\n'),
        async (value, indent, end) => {
          const installed = JSON.parse(await expectRoundTrip('claude', JSON.stringify(value, undefined, indent) + end))
          const { SessionStart = [], PostToolUse = [] } = value.hooks ?? {}
          const added = {
            SessionStart: [...SessionStart, expect.anything()],
            PostToolUse: [...PostToolUse, expect.anything()],
          }
          expect(installed).toEqual({ ...value, hooks: { ...value.hooks, ...added } })
        },
      ),
      seeded(60),
    )
  })

  test("uninstall keeps a hook of the user's that was added to our group", async () => {
    const { bundle, root, read } = project('claude', undefined)
    await installAgents(root, ['claude'], false)
    const settings = JSON.parse(read())
    const own = { type: 'command', command: 'true' }
    settings.hooks.SessionStart[0].hooks.push(own)
    writeFiles(bundle, { [FILES.claude]: JSON.stringify(settings) })
    await uninstallAgents(root, ['claude'], false)
    expect(JSON.parse(read())).toEqual({ hooks: { SessionStart: [{ hooks: [own] }] } })
  })
})

describe('agents-md', () => {
  test.each([undefined, '', '\n', '# Rules', '# Rules\n', '\uFEFF# Rules\r\n\r\n'])(
    '%j gets a block, and loses exactly that',
    async (content) => {
      expect(await expectRoundTrip('agents-md', content)).toContain('`ouro-task-lint brief`')
    },
  )

  test.skipIf(isWindows)('follows a link inside the project, and no other', async () => {
    for (const isInside of [true, false]) {
      const { bundle, root, read } = project('agents-md', undefined)
      const folder = isInside ? bundle : tempFolder()
      writeFiles(folder, { 'CLAUDE.md': '# Rules\n' })
      symlinkSync(join(folder, 'CLAUDE.md'), join(bundle, 'AGENTS.md'))
      const outcome = await installAgents(root, ['agents-md'], false).then(
        () => 'installed',
        ({ code }) => code,
      )
      expect([outcome, read().includes('brief'), lstatSync(join(bundle, 'AGENTS.md')).isSymbolicLink()]).toEqual([
        isInside ? 'installed' : 'refused',
        isInside,
        true,
      ])
    }
  })
})

test.each(['{\n  "version": 2\n}\n', '{ "mcpServers": { } }', '{"mcpServers":{"other":{"command":"x"}}}'])(
  'ouroboros gets a server in %j',
  async (content) => {
    expect(JSON.parse(await expectRoundTrip('ouroboros', content)).mcpServers['ouro-task-lint']).toEqual({
      command: 'ouro-task-lint',
      args: ['mcp', '--root', '~/AgentBundles/agent.ouro/tasks'],
    })
  },
)

test.each([
  ['claude', '{\n"hooks": {', 'not valid JSON'],
  ['claude', '{ "hooks": [] }', 'hooks holds a value of type array; expected an object'],
  ['claude', '{\n// Mine.\n}', 'rejects the whole file for the comment on line 2'],
  ['claude', '{\n"model": "x",\n}', 'rejects the whole file for the trailing comma by line 3'],
  ['claude-mcp', '{ /* Mine. */ }', 'for the comment on line 1'],
  ['claude-mcp', '{ "mcpServers": { "ouro-task-lint": { "command": "x" } } }', 'is there already, and is not ours'],
  ['gemini', '{ "a": [1,] }', 'for the trailing comma'],
  ['codex', 'model = \n', 'not valid TOML'],
  ['codex', 'mcp_servers = { db = { command = "db" } }', 'mcp_servers is written as a value'],
  ['codex', '[mcp_servers.ouro-task-lint]\ncommand = "x"', 'is there already, and is not ours'],
  ['agents-md', '<!-- ouro-task-lint: tasks -->\nMine.\n', 'has no closing'],
  ['agents-md', Buffer.from('Caf\xE9', 'latin1'), 'not UTF-8'],
  ['ouroboros', undefined, 'there is no agent.json'],
])('%s with %j is refused, and no other agent is installed', async (agent, content, message) => {
  const { bundle, root } = project(agent, content)
  const before = treeOf(bundle)
  await expect(installAgents(root, ['agents-md', 'claude', agent], false)).rejects.toThrow(message)
  expect(treeOf(bundle)).toEqual(before)
})

test.each([
  ['cursor', '.cursor', 'is a file; expected a folder'],
  ['claude-mcp', '.mcp.json/a', 'is a folder; expected a file'],
  ['opencode', '.opencode/plugins/ouro-task-lint.js', 'is not ours'],
])('%s is refused where %s is in its way', async (agent, path, message) => {
  const { root } = makeBundle({ [`../${path}`]: '' })
  await expect(installAgents(root, [agent], false)).rejects.toThrow(message)
})

test('says when the command is not on PATH', () => {
  const { bundle } = makeBundle({})
  expect(cli(bundle, ['install', '--agent', 'claude'], { env: { PATH: tempFolder() } })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('ouro-task-lint is not on PATH'),
  })
})
