// The installed plugin, called as the types of opencode's two plugin interfaces describe.

import { readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { cardIn, cardWith, KEYS, KEYS_CARD, LOGIN_CARD } from '../../src/engine/example.js'
import { isWindows, tempFolder } from '../support/files.js'
import { patchOf, project } from './products.js'

const CARD = `tasks/${LOGIN_CARD}`
const BRIEF = expect.stringMatching(/^\[Tasks\] .* ready: rotate-keys/s)

async function load() {
  const repository = (await project(['opencode'])).inProcess()
  vi.stubEnv('PATH', repository.env.PATH)
  onTestFinished(() => void vi.unstubAllEnvs())
  const source = readFileSync(repository.path('.opencode/plugins/ouro-task-lint.js'), 'base64')
  // The fragment gives each test a module of its own.
  const { default: plugin } = await import(`data:text/javascript;base64,${source}#${encodeURI(repository.top)}`)
  return { repository, plugin, directory: repository.path('src') }
}

describe.skipIf(isWindows)('the plugin', () => {
  test('gives opencode 1 the brief, anew after a compaction, and the answer to a bad edit', async () => {
    const { repository, plugin, directory } = await load()
    const hooks = await plugin.server({ directory })
    const system = async () => {
      const output = { system: [] }
      await hooks['experimental.chat.system.transform']({ sessionID: 'a' }, output)
      return output.system
    }
    const after = async (tool, args) => {
      const output = { output: 'Done.' }
      await hooks['tool.execute.after']({ tool, args }, output)
      return output.output
    }
    expect(await system()).toEqual([BRIEF])
    repository.write({ [`tasks/${KEYS_CARD}`]: cardIn('paused'), [CARD]: cardWith(`depends_on: [${KEYS}]`) })
    expect(await system()).toEqual([BRIEF])
    await hooks['experimental.session.compacting']({ sessionID: 'a' })
    expect(await system()).toEqual([expect.stringContaining('paused')])
    expect(await after('read', { filePath: repository.path(CARD) })).toBe('Done.')
    expect(await after('edit', { filePath: repository.path(CARD) })).toMatch(/^Done.\n\n.*live frontmatter-misread/s)

    vi.stubEnv('PATH', tempFolder())
    expect(await after('edit', { filePath: repository.path(CARD) })).toBe('Done.')
  })

  test('gives opencode 2 the same', async () => {
    const { repository, plugin, directory } = await load()
    const hooks = {}
    const hook = async (name, callback) => Object.assign(hooks, { [name]: callback })
    await plugin.setup({ location: { directory }, session: { hook }, tool: { hook } })
    const request = { sessionID: 'a', system: [] }
    await hooks.context(request)
    expect(request.system).toEqual([{ type: 'text', text: BRIEF }])
    repository.write({ [CARD]: cardWith(`depends_on: [${KEYS}]`) })
    for (const call of [
      { tool: 'write', input: { path: `../${CARD}` } },
      { tool: 'patch', input: { patchText: patchOf(`*** Update File: ../${CARD}`) } },
    ]) {
      const event = { ...call, status: 'completed', result: { content: 'Done.' } }
      await hooks['execute.after'](event)
      expect(event.result.content).toEqual([
        { type: 'text', text: 'Done.' },
        { type: 'text', text: expect.stringContaining('live frontmatter-misread') },
      ])
    }
  })
})
