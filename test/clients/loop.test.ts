// An agent's whole loop in real clients, after `init --agent` and the client's own trust step.

import { describe, expect, test } from 'vitest'
import { codex } from './codex.js'
import { gemini } from './gemini.js'
import { opencode } from './opencode.js'
import { makeProject, runSession } from './session.js'

const TITLES = ['Alpha', 'Beta', 'Gamma']
const otl = (words) => `ouro-task-lint ${words}`

/** Each card is claimed one way and finished the other, which only works under one name. */
const loop = (name) => [
  { prompt: true, hears: /ready: .*alpha/ },
  { tool: ['claim', { card: 'alpha' }], hears: `claimed alpha as ${name}` },
  { shell: otl('claim beta'), hears: `claimed beta as ${name}` },
  { tool: ['brief', {}], hears: new RegExp(`\\[Yours, ${name}\\] (?=.*alpha)(?=.*beta)`) },
  { shell: otl('set alpha --note "By shell."'), hears: /run \d/ },
  { tool: ['set', { cards: ['beta'], note: 'By tool.' }], hears: /run \d/ },
  { shell: otl('done alpha'), hears: /archive/ },
  { tool: ['set', { cards: ['beta'], fields: ['status=done'] }], hears: /archive/ },
  { shell: otl('log'), hears: /By shell\./ },
  { replace: ['gamma', 'status: drafting', 'status: started'], hears: 'This edit broke the task board' },
  { tool: ['fix', { id: 'gamma', option: 'set-drafting' }], hears: 'health: clean' },
]

function addWorktree(main, folder, branch) {
  main.git('worktree', 'add', '--quiet', '-b', branch, folder)
  return main.at(folder)
}

function expectFinished(checkout, name) {
  for (const card of ['alpha', 'beta'])
    expect(checkout.json('show', card, '--here').card).toMatchObject({ status: 'done', notes: [{ by: name }] })
}

const changesIn = (checkout, ...paths) => checkout.git('status', '--porcelain', '--untracked-files=all', '--', ...paths)

describe.each([codex, gemini, opencode])('$name', (client) => {
  test('does the loop in the main checkout under the name in OURO_TASK_AS, and goes on in a worktree', async () => {
    const main = makeProject(client, TITLES)
    const side = addWorktree(main, '../side', 'side')
    await runSession(client, main, main.with({ OURO_TASK_AS: 'agent-a' }), [
      ...loop('agent-a'),
      { tool: ['new', { title: 'Delta', cwd: side.top }], hears: 'on branch side' },
    ])
    expectFinished(main, 'agent-a')
    expect([changesIn(main, ':!tasks'), changesIn(main, '*delta.md')]).toEqual(['', ''])
    expect(changesIn(side)).toMatch(/^\?\? tasks\/one-shots\/.*-delta\.md$/)
  })

  test('does the loop in a second worktree, under the name of its branch', async () => {
    const main = makeProject(client, TITLES)
    const side = addWorktree(main, '../side', 'side')
    await runSession(client, main, side, loop('side'))
    expectFinished(side, 'side')
    expect([changesIn(main), changesIn(side, ':!tasks')]).toEqual(['', ''])
  })

  test('hears what the person replies on main, at its next call, command or edit', async () => {
    const main = makeProject(client, TITLES)
    await runSession(client, main, addWorktree(main, '../side', 'side'), [
      { prompt: true, hears: /ask CARD TEXT \| submit CARD/ },
      { tool: ['ask', { card: 'alpha', text: 'Which port?' }], hears: 'collaborating' },
      { person: ['inbox'], hears: 'side: Which port?' },
      { person: ['reply', 'alpha', 'Port 8080.'], hears: 'processing' },
      { replace: ['src/a.js', 'one', 'two'], hears: 'news on alpha: Test answered: Port 8080.' },
      { shell: otl('submit alpha --note "Set."'), hears: 'validating' },
      { person: ['reply', 'alpha', 'Add a test.'], hears: 'processing' },
      { tool: ['claim', { next: true }], hears: 'news on alpha: Test sent it back: Add a test.' },
      { tool: ['submit', { card: 'alpha', wait: '1s' }], hears: 'no reply yet' },
      { person: ['done', 'alpha'], hears: /archive/ },
      { shell: otl('list'), hears: 'news on alpha: Test accepted it' },
    ])
  })
})

test("Codex's shell claims with a git directory that it cannot write to, and a rival is refused", async () => {
  const main = makeProject(codex, TITLES)
  await runSession(codex, main, addWorktree(main, '../side', 'side'), [
    { shell: 'test -w "$(git rev-parse --git-common-dir)" || echo read-only', hears: /^read-only$/m },
    { shell: otl('claim alpha'), hears: 'claimed alpha as side' },
    { person: ['claim', 'alpha'], hears: /alpha is claimed .*side/ },
    { person: ['claim', 'beta'], hears: 'claimed beta as Test' },
    { shell: otl('claim beta'), hears: /beta is claimed .*Test/ },
  ])
})

test('Codex in a subfolder has the brief and the tools, and a shell that says why it cannot write', async () => {
  const main = makeProject(codex, TITLES)
  await runSession(codex, main, main.at('src'), [
    { prompt: true, hears: /ready: .*alpha/ },
    { tool: ['claim', { card: 'alpha' }], hears: 'claimed alpha as Test' },
    { shell: otl('claim beta'), hears: 'read-only file system; nothing was changed' },
  ])
})
