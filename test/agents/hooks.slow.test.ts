// Each installed hook's command, run by a shell with the input that its product documents.

import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { cli } from '../support/cli.js'
import { isWindows, makeBundle } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { nestedWorktree, PRODUCTS, patchOf, project, released, session } from './products.js'

const [LOGIN_FILE, KEYS_FILE, DOMAIN_FILE] = [LOGIN_CARD, KEYS_CARD, DOMAIN_CARD].map((path) => `tasks/${path}`)
const MISREAD = cardWith(`depends_on: [${KEYS}]`)
const BRIEF = expect.stringMatching(/^\[Tasks\] .* ready: rotate-keys/s)
const answer = (code) => expect.stringContaining(`live ${code}`)
const runNext = (here, text) => here.run('sh', '-c', /^next: (.*)/m.exec(text)[1])

describe.skipIf(isWindows)('a hook', () => {
  test.each(Object.keys(PRODUCTS))('of %s gives the brief, and a fix that works for a bad edit', async (name) => {
    const repository = await project([name], 'ops/the board')
    const here = repository.at('src')
    const { start, edit } = session(name, repository, here)
    const card = `../ops/the board/${LOGIN_CARD}`
    expect(start()).toEqual([BRIEF])
    expect(edit('a.js', 'a()')).toEqual([])
    const texts = edit(card, MISREAD)
    expect(texts).toEqual([answer('frontmatter-misread')])
    runNext(here, texts[0])
    expect(here.read(card)).toBe(cardWith('depends_on:', `- ${KEYS}`))
  })

  test('is silent for an edit that breaks nothing', async () => {
    const { edit } = session('claude', await project(['claude']))
    expect(edit('README.md', cardIn('wip'))).toEqual([])
    expect(edit(`tasks/one-shots/${LOGIN}/plan.md`, '# Plan\n')).toEqual([])
    expect(edit(KEYS_FILE, cardIn('paused'))).toEqual([])
    expect(edit(DOMAIN_FILE, `${cardWith('cadence: daily')}\nIts issue is older than this edit.\n`)).toEqual([])
  })

  test('tells of an issue once, at the edit that causes it', async () => {
    const { edit } = session('claude', await project(['claude']))
    expect(edit(KEYS_FILE, cardWith('depends_on:', `- ${LOGIN}`))).toEqual([answer('link-cycle')])
    expect(edit('tasks/README.md', '# Tasks\n')).toEqual([])
  })

  test('tells of a card that was overwritten', async () => {
    const repository = await project(['claude'])
    const texts = session('claude', repository).edit(KEYS_FILE, 'New text.\n')
    expect(texts).toEqual([answer('card-lost')])
    runNext(repository, texts[0])
    expect(repository.read(KEYS_FILE)).toMatch(/^---\nkind: task\n.*New text.\n$/s)
  })

  test('tells the model of a broken configuration, and the user of a board that is gone', async () => {
    const repository = await project(['gemini'])
    const { start, edit, raw } = session('gemini', repository)
    expect(edit('tasks/.ouro-task-lint.yaml', 'preset: x\n')).toEqual([expect.stringContaining('preset')])
    expect(start()).toEqual([expect.stringContaining('preset')])
    rmSync(repository.path('tasks'), { recursive: true })
    expect(edit('src/a.js', '')).toEqual([])
    // Exit code 2 would replace the tool's result.
    expect(raw.edit('tasks/notes.md', '')).toMatchObject({ status: 1, stderr: expect.stringContaining('no board') })
  })

  test('checks each file of a patch, also one that it deletes', async () => {
    const repository = await project(['codex'])
    const { afterTool } = session('codex', repository)
    rmSync(repository.write({ [DOMAIN_FILE]: cardWith('depends_on: [x]') }).path(KEYS_FILE))
    const command = patchOf(`*** Delete File: ${KEYS_FILE}`, `*** Update File: ${DOMAIN_FILE}`).replaceAll('\n', '\r\n')
    const [text] = afterTool('apply_patch', { command })
    expect(text).toContain(LOGIN_FILE)
    expect(text).toContain(DOMAIN_FILE)
  })

  test("knows VS Code's tools that edit from those that read", async () => {
    const repository = await project(['vscode'])
    const { afterTool } = session('vscode', repository)
    const filePath = repository.write({ [LOGIN_FILE]: MISREAD }).path(LOGIN_FILE)
    const heard = [answer('frontmatter-misread')]
    expect(afterTool('read_file', { filePath })).toEqual([])
    expect(afterTool('editFiles', { files: [LOGIN_FILE] })).toEqual(heard)
    expect(afterTool('multi_replace_string_in_file', { replacements: [{ filePath }, { filePath }] })).toEqual(heard)
    expect(afterTool('apply_patch', { input: patchOf(`*** Update File: ${filePath}`) })).toEqual(heard)
  })

  test.each(['cursor', 'vscode'])('of Claude Code answers %s in its form, unless that has its own', async (name) => {
    for (const installs of [['claude'], ['claude', name]]) {
      const repository = await project(installs)
      const { start, edit } = session(name, repository, repository, installs)
      expect([start(), edit(LOGIN_FILE, MISREAD)]).toEqual([[BRIEF], [answer('frontmatter-misread')]])
      if (installs.length > 1) expect(session('claude', repository).start()).toEqual([BRIEF])
    }
  })

  test.each(['', '{', '\0'])('takes the input %j for a fault of the set-up', (input) => {
    expect(cli(makeBundle({}).bundle, ['after-edit', '--agent', 'codex'], { input })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining("expected a hook event's JSON"),
    })
  })
})

describe.skipIf(isWindows)('in a worktree', () => {
  test.each([
    ['claude', 'tasks'],
    ['claude', 'ops/board'],
    ['codex', 'tasks'],
  ])("%s has that worktree's %s, and the brief's commands write there", async (name, board) => {
    const repository = await project([name], board)
    const worktree = nestedWorktree(repository).write({ [`${board}/one-shots/2026-04-02-0900-side.md`]: cardWith() })
    const here = worktree.at('src')
    const { start, edit } = session(name, repository, here)
    const [brief] = start()
    expect(brief).toMatch(/ ready: .*side/)
    here.run('sh', '-c', /"(ouro-task-lint .*?)"/.exec(brief)[1].replace('COMMAND', 'set side priority=high'))
    expect(worktree.read(`${board}/one-shots/2026-04-02-0900-side.md`)).toContain('priority: high')
    const texts = edit(`../${board}/${LOGIN_CARD}`, MISREAD)
    expect(texts).toEqual([answer('frontmatter-misread')])
    runNext(here, texts[0])
    expect([worktree, repository].map((one) => one.git('diff', '--name-only'))).toEqual(['', ''])
  })

  test('an edit is judged by the board that it is on', async () => {
    const repository = await project(['claude'])
    const here = nestedWorktree(repository)
    const texts = session('claude', repository, here).edit(`../../../${LOGIN_FILE}`, MISREAD)
    expect(texts).toEqual([answer('frontmatter-misread')])
    runNext(here, texts[0])
    expect(repository.git('diff', '--name-only')).toBe('')
  })

  test("whose branch has no board, the main checkout's is not offered", async () => {
    const repository = await project(['codex'])
    const here = nestedWorktree(repository)
    rmSync(here.path('tasks'), { recursive: true })
    expect(session('codex', repository, here).raw.start()).toMatchObject({ status: 1, stdout: '' })
  })

  test("of another clone, the brief is still the project's", async () => {
    const other = makeRepository().seed({ 'tasks/one-shots/2026-04-02-0900-other.md': cardWith() })
    expect(session('claude', await project(['claude']), other).start()).toEqual([BRIEF])
  })
})

test.skipIf(isWindows)('the hooks of release 0.2.0 still run, and after-edit in a worktree too', async () => {
  const repository = (await project([])).seed({ '.claude/settings.json': released('settings.json') })
  expect(session('claude', repository).raw.start()).toMatchObject({ status: 0, stdout: BRIEF })
  for (const here of [repository, nestedWorktree(repository)])
    expect(session('claude', repository, here).raw.edit(LOGIN_FILE, MISREAD)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: answer('frontmatter-misread'),
    })
  const cursor = session('cursor', repository, repository, ['claude'])
  expect(cursor.edit(LOGIN_FILE, MISREAD)).toEqual([answer('frontmatter-misread')])
})
