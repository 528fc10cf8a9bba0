import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cardWith, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { listCards, showCard, updateCards } from '../../src/library/index.js'
import { cli, cliAsync } from '../support/cli.js'
import { filesIn, makeBundle, tempFolder, treeOf } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const atOnce = (count, run) => Promise.all(Array.from({ length: count }, (_, n) => run(n)))

test('of eight agents that claim one task at once, one wins', async () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const results = await atOnce(8, (n) =>
    cliAsync(root, ['set', 'fix-login', 'status=processing', `owner=${n}`, '--if', 'status=drafting']),
  )
  expect(results.map(({ status }) => status).sort()).toEqual([0, 2, 2, 2, 2, 2, 2, 2])
  expect(showCard({ root }, 'fix-login').card.fields.owner).toBe(
    String(results.findIndex(({ status }) => status === 0)),
  )
})

test('twelve at once with one title give twelve cards and twelve runs', async () => {
  const { root } = makeBundle({})
  const results = await atOnce(12, () => cliAsync(root, ['new', 'Same', '--format=json']))
  expect(new Set(results.map(({ stdout }) => JSON.parse(stdout).run)).size).toBe(12)
  expect(listCards({ root }).total).toBe(12)
})

test('a body comes from stdin, and a value that looks like a flag stays text', () => {
  const { root } = makeBundle({})
  expect(cli(root, ['new', '--body', '-', '--', '--fix'], { input: '\uFEFFÜber\r\n' }).status).toBe(0)
  expect(cli(root, ['set', 'fix', '--note=--fix', '--note', '-V is a flag']).status).toBe(0)
  expect(showCard({ root }, 'fix').card).toMatchObject({
    title: '--fix',
    bodyWithoutNotes: 'Über',
    notes: [{ text: '--fix' }, { text: '-V is a flag' }],
  })
})

test("a card's text stays text in a terminal", () => {
  const { root } = makeBundle({ [LOGIN_CARD]: `${cardWith('title: \u001B[2J', 'priority: \u001B[31m')}\u001B[2J\n` })
  for (const args of [['list'], ['show', 'fix-login'], ['set', 'fix-login', 'a=b', '--dry-run']]) {
    const { stdout } = cli(root, args)
    expect([stdout.includes('\u001B'), stdout.includes('\\u001b')]).toEqual([false, true])
  }
})

test('finishing a parent names its open children', () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith(), [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`) })
  expect(cli(root, ['set', 'fix-login', 'status=done']).stdout).toContain('children still open: rotate-keys\n')
})

test('undo finds a board whose collections git clean has taken', () => {
  const { bundle, root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  updateCards({ root }, { cards: ['fix-login'], fields: ['status=done'] })
  for (const folder of ['one-shots', 'archive']) rmSync(join(root, folder), { recursive: true })
  expect(cli(bundle, ['undo', '--keep-changed']).status).toBe(0)
  expect(filesIn(root)).toEqual({ [LOGIN_CARD]: cardWith() })
})

describe('init', () => {
  test('makes a board that survives a clone and is checked at commit time, once', () => {
    const repository = makeRepository()
    expect(repository.cli('init', '--dry-run').stdout).toContain('would create tasks/ongoing/.gitkeep')
    expect(repository.git('status', '--short')).toBe('')
    expect(repository.cli('init', '--warn').status).toBe(0)
    const before = treeOf(repository.top)
    expect(repository.json('init')).toMatchObject({ changes: [], hooks: { boards: [{ root: 'tasks', warn: true }] } })
    expect(treeOf(repository.top)).toEqual(before)
    repository.seed({}).git('clone', '--quiet', '.', '../clone')
    expect(repository.at('../clone').cli().stdout).toBe('health: clean\n')
  })

  test('needs no repository, and takes a folder', () => {
    const folder = tempFolder()
    expect(cli(folder, ['init', 'agents/kim']).stdout).toMatch(/next: .* new TITLE --root=agents\/kim\/tasks\n$/)
    expect(Object.keys(filesIn(folder)).sort()).toEqual([
      'agents/kim/tasks/archive/one-shots/.gitkeep',
      'agents/kim/tasks/archive/ongoing/.gitkeep',
      'agents/kim/tasks/one-shots/.gitkeep',
      'agents/kim/tasks/ongoing/.gitkeep',
    ])
  })
})
