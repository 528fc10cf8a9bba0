// Each installed server, started by the SDK's client from the folders in which its product may start it.

import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { describe, expect, test } from 'vitest'
import { installAgents } from '../../src/app/agents.js'
import { cardWith } from '../../src/engine/example.js'
import { isWindows, makeBundle, writeFiles } from '../support/files.js'
import { Checkout } from '../support/git.js'
import { nestedWorktree, project, SERVERS } from './products.js'

const card = (board, slug) => ({ [`${board}/one-shots/2026-04-02-0900-${slug}.md`]: cardWith() })

/** What `list` says, from each server that the agent has in a repository. */
async function lists(agent, repository, cwd, env = {}) {
  const texts = []
  for (const { command, args } of SERVERS[agent](repository)) {
    const client = new Client({ name: 'test', version: '1' })
    await client.connect(new StdioClientTransport({ command, args, cwd, env: { PATH: repository.env.PATH, ...env } }))
    const { content } = await client.callTool({ name: 'list', arguments: {} }).finally(() => client.close())
    texts.push(content[0].text)
  }
  return texts
}

describe.skipIf(isWindows)('the server', () => {
  test.each(Object.keys(SERVERS))('of %s finds its board, and not the nearest one', async (agent) => {
    const repository = (await project([agent], 'ops/the board')).write(card('src/tasks', 'wrong'))
    const home = repository.env.HOME
    writeFiles(home, { ...card('tasks', 'wrong'), ...card('ops/the board', 'wrong') })
    const startsAtHome = ['claude-mcp', 'cursor', 'vscode'].includes(agent)
    // The others may have the variable from a shell that Claude Code started.
    const env = { CLAUDE_PROJECT_DIR: agent === 'claude-mcp' ? repository.path('src') : home }
    expect(await lists(agent, repository, startsAtHome ? home : repository.path('src'), env)).toEqual([
      expect.stringContaining('rotate-keys'),
    ])
  })

  test('that is started in a worktree serves that one', async () => {
    const repository = await project(['claude-mcp'])
    const worktree = nestedWorktree(repository).write(card('tasks', 'side'))
    for (const env of [{}, { CLAUDE_PROJECT_DIR: repository.top }])
      expect(await lists('claude-mcp', repository, worktree.path('src'), env)).toEqual([
        expect.stringContaining('side'),
      ])
  })

  test('is one for each board', async () => {
    const repository = (await project(['codex'])).write(card('packages/web_app/tasks', 'second'))
    await installAgents(repository.path('packages/web_app'), ['codex'], false)
    expect(repository.read('.codex/config.toml')).toContain('[mcp_servers.ouro-task-lint-packages-web-app]')
    expect(await lists('codex', repository, repository.path('packages/web_app'))).toEqual([
      expect.stringContaining('rotate-keys'),
      expect.stringContaining('second'),
    ])
  })

  test('finds its board outside git', async () => {
    const { bundle, root } = makeBundle({ ...card('.', 'alone'), '../src/a.js': '' })
    await installAgents(root, ['gemini'], false)
    const folder = new Checkout(bundle, (await project([])).env)
    expect(await lists('gemini', folder, folder.path('src'))).toEqual([expect.stringContaining('alone')])
  })
})
