import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { renameSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { cardIn, cardWith, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { listCards, showCard } from '../../src/library/index.js'
import { FAULTY, STATUS_ID } from '../support/boards.js'
import { cliAsync } from '../support/cli.js'
import { makeBundle, PROJECT, tempFolder, treeOf, writeFiles } from '../support/files.js'
import { connect, connectBare } from '../support/mcp.js'

/** Another process that holds the board's lock until it is killed. */
async function holdLock(root) {
  const writer = pathToFileURL(join(PROJECT, 'dist/lib/src/io/write/apply.js'))
  const code = `import { writeSync } from 'node:fs'
    import { applyPlan } from '${writer}'
    applyPlan(process.argv[1], 'test', () => {
      writeSync(1, 'held')
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
    }).sync()`
  const child = spawn(process.execPath, ['--input-type=module', '--eval', code, root])
  const release = () => void child.kill()
  onTestFinished(release)
  await once(child.stdout, 'data')
  return release
}

test('lists small tools, and marks those that only read', async () => {
  const { client } = await connect(makeBundle({}).root)
  const { tools } = await client.listTools()
  const names = (readsOnly) =>
    tools.flatMap(({ name, annotations }) => (Boolean(annotations.readOnlyHint) === readsOnly ? name : [])).join(' ')
  expect(names(true)).toBe('brief list show log inbox report lint')
  expect(names(false)).toBe('new claim set ask submit release reply done fix undo')
  expect(tools.filter(({ inputSchema }) => !inputSchema.properties.cwd)).toEqual([])
  expect(tools.filter((tool) => tool.annotations.destructiveHint === false).map(({ name }) => name)).toEqual(['new'])
  expect(tools.filter((tool) => tool.annotations.openWorldHint !== false)).toEqual([])
  expect(client.getInstructions()).toContain('brief')
  expect(JSON.stringify({ tools }).length).toBeLessThanOrEqual(6500)
  expect(JSON.stringify(tools)).not.toMatch(/"null"|anyOf|patternProperties/)
})

test('keeps a board, and takes it all back', async () => {
  const { root } = makeBundle({})
  const before = treeOf(root)
  const { call } = await connect(root)
  await call('new', { title: 'Order parts', work_dir: true })
  await call('new', { title: 'Fit pump', fields: ['depends_on=order-parts'], body: 'Mind the seal.' })
  expect((await call('set', { cards: 'order-parts', fields: ['status=done'], dry_run: true })).text).toContain(
    '+status: done',
  )
  expect((await call('list', { ready: true, words: null })).text).toBe('order-parts [drafting; ready]\n1 card\n')
  expect(
    (await call('set', { cards: ['order-parts'], fields: ['status=done'], if: ['status=drafting'] })).text,
  ).toMatch(/now ready: fit-pump\nrun 3: .*\nnext: show {"card":"fit-pump"}\n$/)
  expect((await call('show', { card: 'fit-pump' })).text).toContain(
    'depends on: order-parts (done)\n\nMind the seal.\n',
  )
  expect(await call('undo', { run: 2 })).toMatchObject({ isError: true })
  for (const run of [3, 2, 1]) expect((await call('undo', { run })).text).toContain(`undid run ${run}`)
  expect(treeOf(root)).toEqual(before)
})

test('an agent that makes each suggested call reaches a clean board, and is never told of a shell', async () => {
  const { call } = await connect(makeBundle(FAULTY).root)
  let { text } = await call('brief')
  for (let turn = 0; turn < 6 && !text.includes('health: clean'); turn++) {
    expect(text).not.toMatch(/ouro-task-lint| --[a-z]/)
    const [, name, args = '{}'] = /^(?:next|apply): (\w+)(?: (.*))?/m.exec(text)
    ;({ text } = await call(name, JSON.parse(args)))
  }
  expect(text).toContain(`fixed ${STATUS_ID}`)
  expect(text).toContain('health: clean')
})

test('one call repairs several faults, as one run, or none of them', async () => {
  const { root } = makeBundle({ ...FAULTY, [`one-shots/${LOGIN}-ui.md`]: cardWith('parent_task: rotate-kes') })
  const before = treeOf(root)
  const { call } = await connect(root)
  const choices = [`${STATUS_ID} set-processing`, 'link-broken-parent use-rotate-keys']
  expect(await call('fix', { safe: true, choices: [...choices, 'rotate-keys archive'] })).toMatchObject({
    isError: true,
  })
  expect(treeOf(root)).toEqual(before)
  expect((await call('fix', { safe: true, choices })).text).toMatch(
    /^fixed 4 issues \(run 1: 4 edited\)\n.*health: clean\n$/s,
  )
  expect((await call('undo', {})).text).toMatch(/^undid run 1, "fix --choices .* --safe"/)
})

test('every failure is a result that says so, and the server lives on', async () => {
  const { bundle, root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  writeFiles(bundle, { 'secret.md': cardWith('title: Secret') })
  const before = treeOf(bundle).files
  const { call } = await connect(root)
  const failures = [
    ['sho', {}, 'did you mean show?'],
    ['show', {}, 'card is missing'],
    ['show', { card: '../secret.md' }, 'no card is named'],
    ['set', { cards: [join(bundle, 'secret.md')], note: 'x' }, 'no card is named'],
    ['list', { limit: -1 }, 'expected a whole number'],
    ['new', { title: 'A', dry_run: 'perhaps' }, 'dry_run is "perhaps"; expected true or false'],
    ['claim', { nxt: true }, 'did you mean next?'],
    ['new', { title: 'A', fields: { priority: 'high' } }, 'expected a list of strings'],
    ['set', { cards: ['fix-login'], fields: ['parent_task=fix-login'] }, 'nothing was written'],
    ['fix', { option: 'remove' }, 'needs an id or a rule'],
    ['undo', {}, 'no run'],
  ]
  for (const [name, args, cause] of failures) {
    const { text, isError } = await call(name, args)
    expect({ isError, start: text.slice(0, 6), text }).toEqual({
      isError: true,
      start: 'error:',
      text: expect.stringContaining(cause),
    })
  }
  expect(treeOf(bundle).files).toMatchObject(before)
  renameSync(root, `${root}-away`)
  expect(await call('brief')).toMatchObject({ isError: true, text: expect.stringContaining('no board') })
  renameSync(`${root}-away`, root)
  expect(await call('brief')).toMatchObject({ isError: false })
})

test('a result is at most 8,000 bytes, counts what was cut, and keeps its end', async () => {
  const cards = Array.from({ length: 200 }, (_, n) => [`one-shots/${LOGIN}-${n}.md`, cardIn('错')])
  const { call } = await connect(
    makeBundle({ ...Object.fromEntries(cards), [LOGIN_CARD]: `${cardWith()}${'长'.repeat(9000)}\nThe last note.\n` })
      .root,
  )
  const [body, issues] = [await call('show', { card: LOGIN }), await call('fix', { rule: 'schema-invalid' })]
  for (const { text } of [body, issues]) {
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000)
    expect(text).toMatch(/\n\[cut: \d+ more lines, \d+ bytes\]\n/)
    expect(text).not.toContain('\uFFFD')
  }
  expect(body.text).toMatch(/长\nThe last note.\n$/)
  expect(issues.text).toMatch(/\nhealth: 200 live\nnext: fix .*\n$/)
})

test('sees an edit of the same size whose modification time was put back', async () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith('title: Aaa') })
  const { call } = await connect(root)
  const file = join(root, LOGIN_CARD)
  const time = new Date('2026-01-01')
  utimesSync(file, time, time)
  // Until the file is old enough for the server to keep it.
  await sleep(200)
  expect((await call('list')).text).toContain('Aaa')
  writeFileSync(file, cardWith('title: Bbb'))
  utimesSync(file, time, time)
  expect((await call('list')).text).toContain('Bbb')
})

test('calls that overlap, and commands beside them, lose nothing', async () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const { call } = await connect(root)
  const notes = Array.from({ length: 12 }, (_, n) => `note-${n}`)
  await Promise.all(
    notes.map((note, n) =>
      n % 4 ? call('set', { cards: ['fix-login'], note }) : cliAsync(root, ['set', 'fix-login', '--note', note]),
    ),
  )
  expect(
    showCard({ root }, 'fix-login')
      .card.notes.map(({ text }) => text)
      .sort(),
  ).toEqual(notes.sort())
})

test('a wait for the lock blocks no reading call', async () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const { call } = await connect(root)
  const release = await holdLock(root)
  const write = call('new', { title: 'Later' })
  expect((await call('list')).text).toMatch(/\n1 card\n$/)
  release()
  expect((await write).text).toContain('created later')
})

test('a call that is cancelled while it waits does not write', async () => {
  const { root } = makeBundle({})
  const { send, call } = await connectBare(['mcp', '--root', root])
  const release = await holdLock(root)
  send({ id: 'waits', method: 'tools/call', params: { name: 'new', arguments: { title: 'Never' } } })
  await call('list')
  send({ method: 'notifications/cancelled', params: { requestId: 'waits' } })
  await call('list')
  release()
  // Writers go in order of arrival, so the cancelled one has had its turn.
  expect(await call('new', { title: 'Later' })).toContain('run 1: ')
  expect(listCards({ root }).total).toBe(1)
})

test('answers every call that was sent before stdin closed', async () => {
  const { root } = makeBundle({})
  const { child, send, nextAnswer } = await connectBare(['mcp', '--root', root])
  const titles = Array.from({ length: 100 }, (_, n) => `Task ${n}`)
  for (const title of titles) send({ id: title, method: 'tools/call', params: { name: 'new', arguments: { title } } })
  child.stdin.end()
  for (const _ of titles) expect((await nextAnswer()).content[0].text).toMatch(/^created /)
  expect(listCards({ root }).total).toBe(titles.length)
})

test('serves a client like the Ouroboros one from any folder, and ends when stdin closes, even while it waits', async () => {
  const { bundle, root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const env = { ...process.env, HOME: dirname(bundle), USERPROFILE: dirname(bundle) }
  const { child, protocolVersion, send, request, call, stderr } = await connectBare(
    ['mcp', '--root', '~/agent.ouro/tasks'],
    { cwd: tempFolder(), env },
  )
  expect(protocolVersion).toBe('2024-11-05')
  expect((await request('tools/list', {})).tools).toHaveLength(17)
  expect(await call('show', { card: 'none' })).toMatch(/^error: show failed: /)
  await holdLock(root)
  send({ id: 'waits', method: 'tools/call', params: { name: 'new', arguments: { title: 'Never' } } })
  expect(await call('brief')).toContain('ready: fix-login')
  child.stdin.end()
  expect(await once(child, 'close')).toEqual([0, null])
  expect([stderr(), listCards({ root }).total]).toEqual(['', 1])
})
