import { cpSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { CLI, cli } from '../support/cli.js'
import { isWindows, makeBundle, tempFolder } from '../support/files.js'
import { Checkout } from '../support/git.js'
import { spawnServer } from '../support/serve.mjs'
import { card, serve } from '../support/web.js'

test.skipIf(isWindows)('it prints its address, opens it, and stops cleanly', async () => {
  const programs = new Checkout(tempFolder(), {})
  for (const name of ['open', 'xdg-open'])
    programs.writeProgram(name, `#!/bin/sh\necho "$1" > '${programs.path('url')}'\n`)
  const env = { ...process.env, PATH: programs.top }
  const { url, stop } = await spawnServer(makeBundle(card('login')).bundle, { args: ['--port', '0', '--open'], env })
  onTestFinished(stop)
  expect(await (await fetch(url)).text()).toContain('assets/main.js')
  await expect.poll(() => readFileSync(programs.path('url'), 'utf8'), { timeout: 20_000 }).toBe(`${url}\n`)
  expect(await stop()).toEqual([0, null])
})

test('a taken port and a missing board are named', async () => {
  const { bundle } = makeBundle(card('login'))
  const { url } = await serve(bundle)
  expect(cli(bundle, ['serve', '--port', url.port])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`port ${url.port} is in use`),
  })
  await expect(serve(bundle, { port: 70_000 })).rejects.toThrow('expected a port from 0 to 65535')
  await expect(serve(tempFolder())).rejects.toMatchObject({ code: 'no-board' })
})

test("the hook's copy has no page, and says so", () => {
  const copy = new Checkout(makeBundle(card('login')).bundle, process.env)
  cpSync(dirname(CLI), copy.path('bin'), { recursive: true })
  expect(copy.run(process.execPath, join('bin', 'ouro-task-lint.js'), 'serve')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has no page'),
  })
})

test('a request that is too large, or no JSON, gets its cause', async () => {
  const { url, send } = await serve(makeBundle(card('login')).root)
  const post = (body, headers?) => send(`${url.pathname}api/new`, { body, headers })
  expect(await post('{', { 'content-length': 4 * 2 ** 20 })).toMatchObject({
    status: 413,
    text: expect.stringContaining('larger than 3 MiB'),
  })
  expect(await post('{')).toMatchObject({ status: 400, text: expect.stringContaining('not JSON') })
  expect(await post('null')).toMatchObject({ status: 400, text: expect.stringContaining('expected an object') })
})
