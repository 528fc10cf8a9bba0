import { lstatSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { installAgents, uninstallAgents } from '../../src/app/agents.js'
import { seeded } from '../support/arbitrary.js'
import { cli } from '../support/cli.js'
import { filesIn, isWindows, makeBundle, tempFolder, treeOf, writeFiles } from '../support/files.js'

const FILES = { claude: '.claude/settings.json', 'agents-md': 'AGENTS.md', ouroboros: 'agent.json' }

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

describe('claude', () => {
  test('gets two hooks', async () => {
    const command = (name) => [
      { type: 'command', command: `ouro-task-lint ${name} --root "$CLAUDE_PROJECT_DIR"/tasks` },
    ]
    expect(JSON.parse(await expectRoundTrip('claude', undefined))).toEqual({
      hooks: {
        SessionStart: [{ hooks: command('brief') }],
        PostToolUse: [{ matcher: 'Edit|MultiEdit|Write', hooks: command('after-edit') }],
      },
    })
  })

  test("keeps the file's indentation, line ends, BOM and big numbers", async () => {
    const installed = await expectRoundTrip('claude', '\uFEFF{\r\n\t"id": 12345678901234567890123 // ours\r\n}')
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
  ['agents-md', '<!-- ouro-task-lint: tasks -->\nMine.\n', 'has no closing'],
  ['agents-md', Buffer.from('Caf\xE9', 'latin1'), 'not UTF-8'],
  ['ouroboros', undefined, 'there is no agent.json'],
])('%s with %j is refused, and no other agent is installed', async (agent, content, message) => {
  const { bundle, root } = project(agent, content)
  const before = treeOf(bundle)
  await expect(installAgents(root, ['agents-md', 'claude', agent], false)).rejects.toThrow(message)
  expect(treeOf(bundle)).toEqual(before)
})

test('says when the command is not on PATH', () => {
  const { bundle } = makeBundle({})
  expect(cli(bundle, ['install', '--agent', 'claude'], { env: { PATH: tempFolder() } })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('ouro-task-lint is not on PATH'),
  })
})
