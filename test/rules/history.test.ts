// What only git or the journal knows of a board: deleted and overwritten cards, and what a change did to the archive.

import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lintEdit } from '../../src/app/after-edit.js'
import { cardIn, cardWith, DOMAIN_CARD, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import {
  applyFixes,
  brief,
  createCard,
  lint,
  lintChange,
  listCards,
  planFixes,
  undo,
  updateCards,
} from '../../src/library/index.js'
import { makeBundle, writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { connect } from '../support/mcp.js'

const ARCHIVED = `archive/${LOGIN_CARD}`
const DEPENDANT = { [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) }
const LOGIN_TEXT = `${cardWith('title: Fix login')}\nUsers are logged out.\n`

const idsOf = ({ issues }) => issues.map(({ id }) => id)
const blocking = ({ issues }) => idsOf({ issues: issues.filter((issue) => issue.blocking) })
const keysIn = (root) => lint({ root }).issues.map((issue) => issue.options.map(({ key }) => key))
const choose = (root, id, option) => applyFixes(planFixes({ root }, { id, option }))
const takeFirstOption = (root) => choose(root, lint({ root }).issues[0].id, 1)

/** A repository whose first commit has these files in `tasks/`. */
function committed(files) {
  const repo = makeRepository().inProcess()
  const root = repo.path('tasks')
  const write = (more) => writeFiles(root, more)
  write({ 'one-shots/README.md': '# One-shots\n', ...files })
  const read = (path) => readFileSync(join(root, path), 'utf8')
  return { repo: repo.seed({}), root, write, read, remove: (path) => rmSync(join(root, path)) }
}

function createdIn(root, title = 'Order parts') {
  const { path } = createCard({ root }, { title, body: 'From the usual supplier.' }).card
  return { path, file: join(root, path), text: readFileSync(join(root, path), 'utf8') }
}

describe('a link to a deleted card', () => {
  const SAME_MINUTE = { 'one-shots/2026-03-30-0800-buy-milk.md': cardWith('title: Buy milk') }

  test.each([
    ['the working tree', () => {}],
    ['the index', (repo) => repo.stage({})],
    ['an earlier commit', (repo) => repo.seed({}).seed({ 'a.txt': '' })],
  ])('offers first to restore it, when it is gone from %s', (_, then) => {
    const { repo, root, read, remove } = committed({ [LOGIN_CARD]: LOGIN_TEXT, ...DEPENDANT, ...SAME_MINUTE })
    remove(LOGIN_CARD)
    then(repo)
    expect(keysIn(root)).toEqual([['restore', 'remove', 'use-buy-milk']])
    takeFirstOption(root)
    expect([read(LOGIN_CARD), lint({ root }).issues]).toEqual([LOGIN_TEXT, []])
  })

  test('restores an archived card to the archive, over MCP too', async () => {
    const { root, read, remove } = committed({ [ARCHIVED]: cardIn('done'), ...DEPENDANT })
    remove(ARCHIVED)
    const { call } = await connect(root)
    expect((await call('fix')).text).toContain('options: restore (')
    await call('fix', { id: 'link-broken-dependency', option: 'restore' })
    expect(read(ARCHIVED)).toBe(cardIn('done'))
  })

  test("restores the latest of the journal's version and git's", () => {
    const { repo, root, read, write, remove } = committed({ [LOGIN_CARD]: LOGIN_TEXT, ...DEPENDANT })
    const restored = () => {
      remove(LOGIN_CARD)
      takeFirstOption(root)
      return read(LOGIN_CARD)
    }
    updateCards({ root }, { cards: [LOGIN], fields: ['priority=P1'] })
    expect(restored()).toContain('priority: P1')
    write({ [LOGIN_CARD]: `${read(LOGIN_CARD)}By hand.\n` })
    repo.seed({})
    expect(restored()).toContain('By hand.')
  })

  test('restores from the journal outside git', () => {
    const { root } = makeBundle({})
    const { path, file, text } = createdIn(root)
    writeFiles(root, { [KEYS_CARD]: cardWith(`parent_task: ${path.slice('one-shots/'.length, -3)}`) })
    rmSync(file)
    takeFirstOption(root)
    expect(readFileSync(file, 'utf8')).toBe(text)
  })

  test('restores one of two cards that were made alike', () => {
    const { root, remove } = committed({
      [LOGIN_CARD]: LOGIN_TEXT,
      [`one-shots/${LOGIN}-2.md`]: LOGIN_TEXT,
      ...DEPENDANT,
    })
    remove(LOGIN_CARD)
    expect(keysIn(root)[0][0]).toBe('restore')
  })

  test('follows a card that was renamed by hand, and does not bring back a second one', () => {
    const { root, write, remove } = committed({ [LOGIN_CARD]: LOGIN_TEXT, ...DEPENDANT })
    remove(LOGIN_CARD)
    write({ [DOMAIN_CARD]: LOGIN_TEXT })
    expect(keysIn(root)).toEqual([['use-renew-domain', 'remove']])
  })
})

describe('a card that is overwritten before its first commit', () => {
  test.each(['Order parts', 'Planning the offsite'])('is lost, and restored with the new text: %s', async (title) => {
    const { repo, root } = committed({})
    const { path, file, text } = createdIn(root, title)
    writeFileSync(file, 'Called them.\n')
    const lost = [`card-lost:${path}`]
    expect(idsOf(lint({ root }))).toEqual(lost)
    expect(brief({ root }).health).toEqual({ live: 1, migration: 0 })
    expect(idsOf(lintEdit(root, [file]))).toEqual(lost)
    repo.stage({})
    expect(blocking(await lintChange({ root, staged: true }))).toEqual(lost)
    takeFirstOption(root)
    expect([readFileSync(file, 'utf8'), lint({ root }).issues]).toEqual([`${text}\nCalled them.\n`, []])
    undo({ root })
    expect(readFileSync(file, 'utf8')).toBe('Called them.\n')
  })

  test('is found outside git, and stays a note once that is chosen', () => {
    const { root } = makeBundle({})
    const { path, file } = createdIn(root)
    writeFileSync(file, '')
    choose(root, `card-lost:${path}`, 'not-a-card')
    expect(lint({ root }).issues).toEqual([])
  })

  test('blocks no later commit once it has been committed', async () => {
    const { repo, root, write } = committed({})
    writeFileSync(createdIn(root).file, '')
    repo.seed({})
    write({ [KEYS_CARD]: cardWith() })
    repo.stage({})
    expect(blocking(await lintChange({ root, staged: true }))).toEqual([])
  })

  test('is not found through a damaged journal, which stops no lint', () => {
    const { root } = makeBundle({})
    const { path, file } = createdIn(root)
    writeFileSync(file, '')
    writeFiles(root, { '.ouro-task-lint/runs/00000001.json': `{"path":"${path}"` })
    expect(idsOf(lint({ root }))).toEqual(['org-collection-root-clutter:one-shots'])
  })
})

describe('an archived card', () => {
  const CONFLICTED = cardIn('done', '<<<<<<< HEAD', 'priority: P1', '=======', 'priority: P2', '>>>>>>> side')
  const DAMAGES = [
    ['org-archived-unfinished', cardIn('processing')],
    ['merge-conflict', CONFLICTED],
  ]

  test.each(DAMAGES)('that a change touches gets %s, which fix finds by its id', async (code, text) => {
    const { repo, root, write } = committed({ [ARCHIVED]: cardIn('done') })
    const ids = [`${code}:${ARCHIVED}`]
    write({ [ARCHIVED]: text })
    expect(lint({ root }).issues).toEqual([])
    expect(idsOf(lintEdit(root, [join(root, ARCHIVED)]))).toEqual(ids)
    expect(idsOf(repo.json(`tasks/${ARCHIVED}`))).toEqual(ids)
    repo.stage({})
    expect(blocking(await lintChange({ root, staged: true }))).toEqual(ids)
    repo.seed({})
    expect(blocking(await lintChange({ root, since: 'HEAD~' }))).toEqual(ids)
    choose(root, ids[0], 1)
    expect(blocking(await lintChange({ root, since: 'HEAD~' }))).toEqual([])
  })

  test.each(DAMAGES)('that an active card depends on gets %s in a plain lint', (code, text) => {
    const files = { [ARCHIVED]: text, ...DEPENDANT }
    expect([idsOf(lint({ files })), listCards({ files }, { ready: true }).cards]).toEqual([[`${code}:${ARCHIVED}`], []])
  })

  test('may be put away unfinished, unless a card waits for it', async () => {
    const { repo, root, write, remove } = committed({ [LOGIN_CARD]: LOGIN_TEXT })
    const afterStaging = async (files) => {
      write(files)
      repo.stage({})
      return blocking(await lintChange({ root, staged: true }))
    }
    remove(LOGIN_CARD)
    expect(await afterStaging({ [ARCHIVED]: LOGIN_TEXT })).toEqual([])
    repo.seed({})
    expect(await afterStaging({ [ARCHIVED]: `${LOGIN_TEXT}More.\n` })).toEqual([])
    expect(await afterStaging(DEPENDANT)).toEqual([`org-archived-unfinished:${ARCHIVED}`])
  })

  test.each([
    ['merge', 'side'],
    ['rebase', 'side'],
    ['cherry-pick', 'side'],
    ['merge', '--squash', 'side'],
  ])('on which git %s %s has stopped is in a plain lint, also once it is staged', (...command) => {
    const { repo, root, write } = committed({ [ARCHIVED]: cardIn('done', 'priority: P0') })
    for (const [branch, priority] of [
      [['--create', 'side'], 'P1'],
      [['main'], 'P2'],
    ]) {
      repo.git('switch', ...branch)
      write({ [ARCHIVED]: cardIn('done', `priority: ${priority}`) })
      repo.seed({})
    }
    expect(repo.run('git', ...command).status).toBe(1)
    expect(idsOf(lint({ root }))).toEqual([`merge-conflict:${ARCHIVED}`])
    repo.stage({})
    expect(brief({ root }).health.live).toBe(1)
  })
})
