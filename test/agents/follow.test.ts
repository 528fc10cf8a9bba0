// An MCP server follows its agent into another worktree.

import { pathToFileURL } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished, test } from 'vitest'
import { cardWith, KEYS_CARD, LOGIN_CARD } from '../../src/engine/example.js'
import { CLI, cli } from '../support/cli.js'
import { makeBundle } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const CARDS = { [`tasks/${LOGIN_CARD}`]: cardWith(), [`tasks/${KEYS_CARD}`]: cardWith() }

/** A server as `install` has it started. With `roots`, its client tells of those checkouts. */
async function start({ top, env }, { roots, args = ['--board', 'tasks'] } = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    { capabilities: roots ? { roots: { listChanged: true } } : {} },
  )
  let open = roots
  if (roots)
    client.setRequestHandler('roots/list', () => ({ roots: open.map((one) => ({ uri: pathToFileURL(one.top).href })) }))
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...args], cwd: top, env }),
  )
  onTestFinished(() => client.close())
  return {
    call: async (name, given) => (await client.callTool({ name, arguments: given })).content[0].text,
    open(...checkouts) {
      open = checkouts
      return client.sendRootsListChanged()
    },
  }
}

function addWorktree(repository, folder, branch) {
  repository.git('worktree', 'add', '--quiet', '-b', branch, folder)
  return repository.at(folder)
}

const isChanged = (checkout) => checkout.git('status', '--porcelain', '--', 'tasks') !== ''

test('cwd chooses the worktree and the name, and a write says its branch once there are several', async () => {
  const main = makeRepository().seed({ ...CARDS, 'src/a.js': '' })
  const { call } = await start(main)
  expect(await call('new', { title: 'A', dry_run: true })).not.toContain('branch')
  const side = addWorktree(main, '../side', 'agent/one')
  expect(await call('claim', { card: 'fix-login', cwd: side.path('src') })).toMatch(
    /^claimed fix-login as agent\/one\n.*\non branch agent\/one\n$/s,
  )
  expect([isChanged(main), isChanged(side)]).toEqual([false, true])
  expect(await call('brief', { cwd: '../side' })).toContain('[Yours, agent/one] fix-login')
  expect(await call('claim', { cwd: '../side' })).toContain('claim {"next":true,"cwd":"../side"}')
  expect(await call('claim', { card: 'rotate-keys' })).toMatch(/as Test\n.*\non branch main; .* cwd\n$/s)
})

test('a cwd that is in no worktree of the clone is refused', async () => {
  const [main, other] = [makeRepository().seed(CARDS), makeRepository().seed(CARDS)]
  main.git(
    'branch',
    'old',
    main.git('commit-tree', '-m', 'empty', main.git('hash-object', '-wt', 'tree', '--stdin').trim()).trim(),
  )
  main.git('worktree', 'add', '--quiet', '../old', 'old')
  const { call } = await start(main)
  const causes = { [other.top]: 'no worktree of', '..': 'no worktree of', gone: 'no folder', '../old': 'no board in' }
  for (const [cwd, cause] of Object.entries(causes))
    expect(await call('claim', { card: 'fix-login', cwd })).toMatch(new RegExp(`^error: .*${cause}`))
  expect([main, other].map(isChanged)).toEqual([false, false])
})

test('outside git, cwd is any folder that has this board as its nearest', async () => {
  const { bundle } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const { call } = await start({ top: bundle })
  expect(await call('list', { cwd: bundle })).toContain('fix-login')
  expect(await call('list', { cwd: makeBundle({}).bundle })).toMatch(/^error: /)
})

test("the client's roots stand in for cwd, as they change", async () => {
  const main = makeRepository().seed(CARDS)
  const [one, two] = ['one', 'two'].map((name) => addWorktree(main, `../${name}`, name))
  const { call, open } = await start(main, { roots: [one, makeRepository()] })
  const claim = (more) => call('claim', { card: 'fix-login', dry_run: true, ...more })
  expect(await claim()).toContain('as one\n')
  expect(await claim({ cwd: two.top })).toContain('as two\n')
  await open(one, main)
  expect(await claim()).toContain('as Test\n')
  await open(one, two)
  expect(await claim()).toMatch(/^error: .*several worktrees are open; give yours as cwd/)
  expect(await call('list')).toContain('2 cards')
})

test('a server that starts outside the project finds it among the roots', async () => {
  const main = makeRepository().seed(CARDS)
  const { call } = await start(main.at('..'), { roots: [addWorktree(main, '../one', 'one')] })
  expect(await call('claim', { card: 'fix-login' })).toContain('as one\n')
})

test("a server that is pointed at an agent's board acts as whoever started it", async () => {
  const main = makeRepository().seed(CARDS)
  const agent = addWorktree(main, '../agent', 'agent')
  const { call } = await start(main, { roots: [main], args: ['--root', agent.path('tasks')] })
  expect(await call('claim', { card: 'fix-login' })).toContain('as Test\n')
  expect([main, agent].map(isChanged)).toEqual([false, true])
})

test('worktrees that share an ignored board each have their own name on it', async () => {
  const main = makeRepository().seed({ '.gitignore': 'tasks/\n.claude/\n' }).write(CARDS)
  const [a, b] = ['a', 'b'].map((name) => addWorktree(main, `.claude/worktrees/${name}`, name))
  const { call } = await start(a, { roots: [main] })
  expect(await call('claim', { card: 'fix-login' })).toContain('as a\n')
  expect(await call('claim', { card: 'fix-login', cwd: b.top })).toMatch(/^error: .* by a\b/)
  expect(b.cli('claim', 'fix-login').status).toBe(2)
  expect(cli(a.top, ['session-start', '--board=tasks'], { env: a.env, input: '{}' }).stdout).toContain('[Yours, a]')
})
