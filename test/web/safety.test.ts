import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { filesIn, isWindows, makeBundle, writeFiles } from '../support/files.js'
import { card, serve, stemOf } from '../support/web.js'

const BOARD = { ...card('login', { title: 'Private title' }), [`one-shots/${stemOf('login')}/plan.md`]: '# Plan\n' }
const FINISH = JSON.stringify({ cards: ['login'], fields: ['status=done'] })

test('it listens on loopback', async () => {
  const { url } = await serve(makeBundle(BOARD).root)
  expect(url.hostname).toBe('127.0.0.1')
})

test('without the secret, nothing is read or written', async () => {
  const { root } = makeBundle(BOARD)
  const { url, send } = await serve(root)
  const secret = url.pathname.slice(1, -1)
  for (const start of ['/', `/${'0'.repeat(32)}/`, `/${secret.slice(0, -1)}/`, `/${secret}0/`, `//${secret}/`]) {
    const replies = [
      ...['', 'board', 'api/events', 'assets/main.js'].map((path) => send(start + path)),
      send(`${start}api/set`, { body: FINISH }),
    ]
    for (const { status, text } of await Promise.all(replies)) {
      expect({ status, text }).toEqual({ status: 403, text: expect.stringContaining('lacks the secret') })
      expect(text).not.toContain(secret)
    }
  }
  expect(filesIn(root)).toEqual(BOARD)
})

test('a foreign Host or Origin is refused, also with the secret', async () => {
  const { root } = makeBundle(BOARD)
  const { url, send } = await serve(root)
  const finish = async (headers) => (await send(`${url.pathname}api/set`, { body: FINISH, headers })).status
  for (const host of [`other.test:${url.port}`, `localhost.other.test:${url.port}`, '127.0.0.1:1'])
    expect(await finish({ host })).toBe(403)
  for (const origin of ['http://other.test', 'null', 'http://127.0.0.1:1', `${url.origin}.other.test`])
    expect(await finish({ origin })).toBe(403)
  expect(filesIn(root)).toEqual(BOARD)
  expect(await finish({ host: `localhost:${url.port}`, origin: `http://localhost:${url.port}` })).toBe(200)
})

test('the page may load nothing from another host, and tells none its address', async () => {
  const { url, send } = await serve(makeBundle(BOARD).root)
  const { status, headers } = await send(`${url.pathname}board`)
  expect(status).toBe(200)
  expect(headers).toMatchObject({
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  })
  const directives = headers['content-security-policy'].split('; ')
  expect(directives).toEqual(
    expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
  )
  expect(new Set(directives.flatMap((directive) => directive.split(' ').slice(1)))).toEqual(
    new Set(["'none'", "'self'", 'data:', "'script'"]),
  )
})

test.skipIf(isWindows)('no file outside the task root is served', async () => {
  const { bundle, root } = makeBundle(BOARD)
  const outside = join(bundle, 'outside')
  writeFiles(outside, { 'notes.md': 'OUTSIDE', ...card('linked', { title: 'OUTSIDE' }) })
  const workDir = join(root, 'one-shots', stemOf('login'))
  symlinkSync(join(outside, 'notes.md'), join(workDir, 'link.md'))
  symlinkSync(outside, join(workDir, 'folder'))
  symlinkSync(join(outside, `one-shots/${stemOf('linked')}.md`), join(root, `one-shots/${stemOf('linked')}.md`))
  const { url, send, call, follow } = await serve(root)

  expect(await call('file', { card: 'login', file: 'plan.md' })).toMatchObject({ text: '# Plan\n' })
  for (const file of [
    'link.md',
    'folder/notes.md',
    '../../../outside/notes.md',
    join(outside, 'notes.md'),
    '../../.ouro-task-lint/page-key',
  ])
    expect((await call('file', { card: 'login', file })).error.code).toBe('not-found')
  for (const name of ['linked', `../outside/one-shots/${stemOf('linked')}.md`])
    expect(JSON.stringify(await call('card', { card: name }))).not.toContain('OUTSIDE')
  for (const path of ['../../server.js', '..%2Fserver.js', '%2e%2e/server.js'])
    expect((await send(`${url.pathname}assets/${path}`)).status).toBeGreaterThanOrEqual(400)

  const until = await follow()
  expect((await until()).rows.map(({ title }) => title)).toEqual(['Private title'])
  symlinkSync(join(outside, 'one-shots'), join(root, 'ongoing'))
  const refusal = { code: 'refused', message: expect.stringContaining('leads out of the task root') }
  expect((await until((state) => state.error || state.row('linked'))).error).toEqual(refusal)
  expect((await call('search', { query: 'outside' })).error).toEqual(refusal)
})

test('only the operations and arguments that the page needs are reachable', async () => {
  const { call } = await serve(makeBundle(BOARD).root)
  for (const name of ['import', 'explain', 'merge', 'constructor'])
    expect((await call(name)).error.code).toBe('not-found')
  for (const [name, args] of [
    ['new', { plan: 'plan.json' }],
    ['fix', { since: 'main' }],
    ['lint', { root: '.' }],
  ])
    expect((await call(name, args)).error.code).toBe('invalid-input')
})

test.skipIf(isWindows)('the secret outlives a restart, unless others could read its key', async () => {
  const { root } = makeBundle(BOARD)
  const first = await serve(root)
  const key = join(root, '.ouro-task-lint/page-key')
  const restart = async (last) => {
    last.close()
    return serve(root, { port: Number(last.url.port) })
  }
  expect(statSync(key).mode & 0o777).toBe(0o600)
  expect(readFileSync(join(root, '.ouro-task-lint/.gitignore'), 'utf8')).toBe('*\n')
  expect((await serve(root)).url.pathname).not.toBe(first.url.pathname)
  const second = await restart(first)
  expect(second.url.href).toBe(first.url.href)
  chmodSync(key, 0o644)
  expect((await restart(second)).url.href).not.toBe(first.url.href)
})
