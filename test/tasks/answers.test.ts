// Answers that depend on more than the card that was asked about.

import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { KNOWN_FIELDS } from '../../src/card/known-fields.js'
import { cardIn, cardWith } from '../../src/engine/example.js'
import { claimCard, lint, listCards, showCard, updateCards } from '../../src/library/index.js'
import { cli } from '../support/cli.js'
import { makeBundle, writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { withFs } from '../support/write.js'

const stem = (slug) => `2026-03-01-0000-${slug}`
const at = (slug) => `one-shots/${stem(slug)}.md`
const after = (slug) => `depends_on:\n- ${stem(slug)}`
const under = (slug) => `parent_task: ${stem(slug)}`

test('a large archive gives exact counts, also after an edit in place, and is not read again', async () => {
  const archive = Array.from({ length: 310 }, (_, n) => [
    `archive/${at(`old-${n}`)}`,
    cardIn('done', [under('barn'), 'parent_task: "[[barn]]"', after('barn')][n] ?? 'parent_task: null'),
  ])
  const { root } = makeBundle({ [at('barn')]: cardWith(), ...Object.fromEntries(archive) })
  const counts = () => {
    const { card, children, dependants } = showCard({ root }, 'barn')
    return [card.progress.total, children.length, dependants.length]
  }
  // A file that has only just changed is not kept in the index.
  await setTimeout(120)
  lint({ root })
  expect(existsSync(join(root, '.ouro-task-lint'))).toBe(false)
  expect(counts()).toEqual([2, 2, 1])

  const opened = []
  const spy = (_name, args, real) => opened.push(args[0]) && real(...args)
  expect(withFs(['open'], spy, counts)).toEqual([2, 2, 1])
  expect(opened.filter((path) => /old-\d+/.test(path)).length).toBeLessThan(100)

  writeFileSync(join(root, 'archive', at('old-9')), cardIn('done', under('barn')))
  expect(counts()).toEqual([3, 3, 1])
  rmSync(join(root, 'archive', at('old-0')))
  await setTimeout(120)
  expect(counts()).toEqual([2, 2, 1])
  writeFiles(root, { '.ouro-task-lint/links-1-archive%2Fone-shots.json': '{' })
  expect(counts()).toEqual([2, 2, 1])
})

test('a sparse checkout has the cards that it leaves out, and changes none of them', () => {
  const repo = makeRepository()
  writeFiles(repo.path('tasks'), {
    [at('roof')]: cardWith(after('walls')),
    [`archive/${at('walls')}`]: cardIn('done'),
  })
  repo.git('add', '-A')
  repo.git('commit', '-m', 'Add cards')
  repo.git('sparse-checkout', 'set', '--cone', 'tasks/one-shots')
  expect(existsSync(repo.path('tasks/archive'))).toBe(false)
  repo.inProcess()
  const root = repo.path('tasks')
  expect(lint({ root }).issues).toEqual([])
  expect(showCard({ root }, 'roof').card.ready).toBe(true)
  expect(repo.cli('set', 'walls', 'status=drafting').stderr).toContain('is outside the sparse checkout')
  expect(repo.cli('done', 'roof').status).toBe(0)
  expect(existsSync(repo.path('tasks/archive', at('roof')))).toBe(true)
})

test('urgency reaches what a card waits on, through parents too, and show says why', () => {
  const { bundle, root } = makeBundle({
    [at('a-chore')]: cardWith('priority: high'),
    [at('b-plain')]: cardWith(),
    [at('c-dated')]: cardWith('deadline: 2030-01-01', after('d-quote')),
    [at('d-quote')]: cardWith(),
    [at('e-launch')]: cardWith('priority: critical', under('f-epic')),
    [at('f-epic')]: cardWith(after('g-keys')),
    [at('g-keys')]: cardWith('priority: low'),
    [at('h-order')]: cardWith('priority: P4', under('g-keys')),
    [at('i-sibling')]: cardWith(under('f-epic')),
  })
  expect(
    listCards({ root })
      .cards.map((card) => card.stem[16])
      .join(''),
  ).toBe('eghacdbfi')
  expect(cli(bundle, ['show', 'h-order']).stdout).toContain('\nordered by priority critical: it holds up e-launch\n')
  expect(cli(bundle, ['show', 'd-quote']).stdout).toContain('\nordered by deadline 2030-01-01: it holds up c-dated\n')
})

test('conflict markers are no part of a value', () => {
  const lines = [
    'title: Roof',
    '<<<<<<< ours',
    'assignee: a',
    'priority: high',
    '=======',
    'assignee: b',
    '>>>>>>> theirs',
  ]
  const { cards } = listCards({ files: { [at('roof')]: cardWith(...lines) } })
  expect(cards).toMatchObject([{ title: 'Roof', priority: 'high', ready: false }])
  expect(JSON.stringify(cards)).not.toMatch(/[<=>]{7}/)
})

test.each([...KNOWN_FIELDS].filter(([, { kind }]) => ['choice', 'priority', 'link', 'links'].includes(kind)))(
  'what set refuses for %s, lint finds',
  (name, { kind }) => {
    const { root } = makeBundle({ [at('roof')]: cardWith() })
    expect(() => updateCards({ root }, { cards: ['roof'], fields: [`${name}=hihg`] })).toThrow()
    const line = kind === 'links' ? `${name}:\n- hihg` : `${name}: hihg`
    const card = cardWith()
      .replace(new RegExp(`^${name}: .*\n`, 'm'), '')
      .replace('---\n', `---\n${line}\n`)
    expect(lint({ files: { [at('roof')]: card } }).issues).not.toEqual([])
  },
)

test('claim --next leaves a parent whose children are finished to a person, unless it has an open item', () => {
  const { root } = makeBundle({
    [at('barn')]: cardWith(),
    [at('shed')]: `${cardWith()}\n- [~] Paint it\n`,
    [`archive/${at('roof')}`]: cardIn('done', under('barn')),
    [`archive/${at('door')}`]: cardIn('cancelled', under('shed')),
  })
  expect(claimCard({ root }, { next: true }).card.stem).toBe(stem('shed'))
  expect(claimCard({ root }, { next: true })).toMatchObject({
    card: null,
    warnings: expect.arrayContaining(['all children finished, for a person to accept: barn']),
  })
})

test('a fix by the start of a slug, a title with a colon, and an unknown command', () => {
  const { bundle } = makeBundle({ [at('dark-theme')]: cardWith('title: "Dark theme: maybe"', 'priority: hihg') })
  expect(cli(bundle, ['fix', 'dark', '--option', 'set-high']).status).toBe(0)
  expect(cli(bundle, ['list', 'priority>medium']).stdout).toMatch(/^dark-theme {2}Dark theme: maybe \[drafting; high/m)
  expect(cli(bundle, ['frobnicate']).stderr).toContain('unknown command "frobnicate"')
})
