// Nothing that was typed or sent is dropped in silence, and no slip in it writes.

import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cardWith, KEYS_CARD, LOGIN_CARD } from '../../src/engine/example.js'
import * as library from '../../src/library/index.js'
import { FAULTY } from '../support/boards.js'
import { CLI, cli } from '../support/cli.js'
import { makeBundle, tempFolder, treeOf } from '../support/files.js'
import { connect, connectBare } from '../support/mcp.js'

describe('the command line', () => {
  test.each([
    [['set', 'fix-login', '--note', '--dry-run'], '--note has no value, as --dry-run follows it'],
    [['new', 'A', '--body', '--dry-run'], 'write --body=--dry-run'],
    [['set', 'fix-login', '--note', 'status=done'], '--note has no value'],
    [['set', 'fix-login', 'priority=high, status=paused'], 'is several fields'],
    [['set', 'fix-login', '--body', '-', '--note', '-'], 'stdin is read once'],
    [['list', '--parent', 'a', '--parent', 'b'], 'It is given twice'],
    [['add', 'A', '--priority', 'high'], 'did you mean "new"?'],
    [['lsit'], 'did you mean "list"?'],
    [['set', 'fix-login', '--label', 'x'], 'a field is given as labels=VALUE'],
    [['new', '--plan', 'none.yaml'], 'cannot read none.yaml'],
  ])('%j is refused, also as JSON', (args, cause) => {
    const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
    const before = treeOf(root)
    const { status, stdout, stderr } = cli(root, [...args, '--format', 'json'])
    expect([status, stderr]).toEqual([2, `ouro-task-lint: ${JSON.parse(stdout).error.message}\n`])
    expect(stderr).toContain(cause)
    expect(treeOf(root)).toEqual(before)
  })

  test('has help for lint, and names an unknown command', () => {
    expect(cli(tempFolder(), ['help', 'lint'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--staged'),
    })
    expect(cli(tempFolder(), ['help', 'zap']).stderr).toMatch(/: there is no command zap\n$/)
  })

  test('keeps a second note and a second body', () => {
    const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
    cli(root, ['set', 'fix-login', '--note', '1', '--body', 'a', '--note', '2', '--body', 'b'])
    expect(library.showCard({ root }, 'fix-login').card).toMatchObject({
      bodyWithoutNotes: 'a\n\nb',
      notes: [{ text: '1' }, { text: '2' }],
    })
  })

  test('a damaged code cache costs time only', () => {
    const copy = tempFolder()
    cpSync(dirname(CLI), copy, { recursive: true })
    const caches = readdirSync(copy).filter((name) => name.endsWith('.cache'))
    expect(caches).not.toEqual([])
    for (const file of caches.map((name) => join(copy, name)))
      writeFileSync(file, readFileSync(file).fill(0xff, 200, 90_000))
    const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
    for (const args of [[], ['board']])
      expect(
        spawnSync(process.execPath, [join(copy, 'ouro-task-lint.js'), ...args], { cwd: root, encoding: 'utf8' }),
      ).toMatchObject({
        status: 0,
        stdout: expect.stringContaining('health: clean'),
      })
  })
})

describe('the library', () => {
  test.each([
    (root) => library.createCard({ root, dry_run: true }, { title: 'A' }),
    (root) => library.createCard({ root, dryRun: 'true' }, { title: 'A' }),
    (root) => library.createCard({ root }, { title: 'A' }, { dryRun: true }),
    (root) => library.undo({ root, dry_run: true }),
    (root) => library.applyFixes(library.planFixes({ root }), { dryRun: true }),
    (root) =>
      library.applyFixes(library.planFixes({ root }, { rule: 'schema-invalid', option: 'set-done', only: 'x' })),
    (root) => library.initBoard({ folder: root, dry_run: true }),
  ])('refuses %s', async (call) => {
    const { root } = makeBundle(FAULTY)
    library.createCard({ root }, { title: 'Earlier' })
    const before = treeOf(root)
    await expect(async () => call(root)).rejects.toMatchObject({ code: 'invalid-input' })
    expect(treeOf(root)).toEqual(before)
  })

  test('refuses the second of two plans that together would make a cycle', () => {
    const { root } = makeBundle({
      [LOGIN_CARD]: cardWith('depends_on:', '- rotate-kes'),
      [KEYS_CARD]: cardWith('depends_on:', '- fix-logn'),
    })
    const [first, second] = library
      .lint({ root })
      .issues.map(({ id }) => library.planFixes({ root }, { id, option: 1 }))
    library.applyFixes(first)
    const before = treeOf(root)
    expect(() => library.applyFixes(second)).toThrow(
      expect.objectContaining({ code: 'refused', message: expect.stringContaining('no longer holds') }),
    )
    expect(treeOf(root)).toEqual(before)
  })
})

describe('MCP', () => {
  test('takes what clients and models send', async () => {
    const { root } = makeBundle({ [LOGIN_CARD]: cardWith(), [KEYS_CARD]: cardWith() })
    const { call, request } = await connectBare(['mcp', '--root', root])
    const sent = [
      { words: '["login"]' },
      { words: "['login', 'fix']" },
      { words: 'login', ready: 'True', limit: '5' },
      { words: ['login', ''], status: '', parent: '', stale: '', due: null, fields: [], archived: 'false' },
      { words: ['login'], wait_for_previous: true, task_progress: '- [ ] a', toolCallId: 'x' },
    ]
    for (const args of sent) expect(await call('list', args)).toBe('fix-login [drafting; ready]\n1 card\n')
    for (const args of [null, '', '{}', [], undefined])
      expect((await request('tools/call', { name: 'lint', arguments: args })).content[0].text).toBe('health: clean\n')
    expect(await call('brief', { context: 'starting' })).toMatch(
      /^warning: ignored the unknown argument "context".*\n health: clean\n/s,
    )
    expect(await call('list', { redy: true })).toMatch(/^warning: ignored .*"redy"; did you mean ready.*\n2 cards\n$/s)
    await call('set', { cards: '["fix-login"]', note: '["kept as text"]', wait_for_previous: true })
    expect(library.showCard({ root }, 'fix-login').card.notes[0].text).toBe('["kept as text"]')
  })

  test('writes nothing for a dry run, or for an argument that is unknown', async () => {
    const { root } = makeBundle(FAULTY)
    const before = treeOf(root)
    const { call } = await connect(root)
    expect((await call('fix', { safe: true, dry_run: 'true' })).text).toContain('would fix 2 issues')
    for (const [name, value] of Object.entries({ dryRun: true, preview: true, priority: 'high', description: 'x' }))
      expect(await call('new', { title: 'A', [name]: value })).toMatchObject({
        isError: true,
        text: expect.stringContaining(`"${name}"`),
      })
    for (const guard of ['condition', 'only_if', 'expectedStatus', 'validate_only', '_dry_run', 'zzz'])
      expect((await call('set', { cards: ['fix-login'], note: 'x', [guard]: 'status=done' })).text).toContain(
        `unknown argument "${guard}"`,
      )
    expect((await call('set', { cards: ['fix-login'], note: 'x', assignee: '' })).text).toContain('"assignee=VALUE"')
    expect((await call('undo', { run_id: 7 })).text).toContain('unknown argument "run_id"')
    expect(treeOf(root)).toEqual(before)
  })

  test('answers a 12 MB message with an error, and lives on', async () => {
    const { root } = makeBundle({})
    const [{ call }, bare] = [await connect(root), await connectBare(['mcp', '--root', root])]
    const args = { title: 'A', body: 'x'.repeat(12e6) }
    expect(await call('new', args)).toEqual({ isError: true, text: expect.stringContaining('over 8 MiB') })
    expect(await bare.call('new', args)).toContain('over 8 MiB')
    expect((await call('list')).text).toContain('no active cards')
  })
})
