import { execFileSync } from 'node:child_process'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { importBoard, planFixes } from '../../src/library/index.js'
import { filesIn } from '../support/files.js'
import { useEnvironment } from '../support/git.js'
import { BEADS, bead, jsonLines, makeProject } from './project.js'

const SECRET = jsonLines(
  bead('a-1', { title: 'Rotate', description: 'Ask ops@example.com for password=hunter2hunter2' }),
)

function makeRepository(files) {
  const project = makeProject(files)
  useEnvironment({ HOME: project.top, GIT_CONFIG_NOSYSTEM: '1' })
  const git = (...args) => execFileSync('git', args, { cwd: project.top })
  git('init', '-q')
  return { ...project, git }
}

test('a source that git ignores can be previewed, and is refused until it is allowed', () => {
  const { top, root, run } = makeRepository({ [BEADS]: SECRET, '.gitignore': '.beads/\n' })
  expect(() => run('.')).toThrow(/git ignores .* key or password is on 1 card: rotate; an e-mail .*--allow-ignored/)
  expect(importBoard({ root, dryRun: true }, { path: top }).warnings[0]).toContain('git ignores')
  expect(filesIn(root)).toEqual({})
  expect(run('.', { allowIgnored: true }).cards).toHaveLength(1)
  expect(run('.')).toMatchObject({ cards: [], warnings: [] })
})

test('the option of a lint does not import files that git ignores', () => {
  const { root } = makeRepository({ 'tasks/one-shots/issues.jsonl': SECRET, '.gitignore': '*.jsonl\n' })
  const plan = (option) => planFixes({ root }, { rule: 'org-foreign-task', option })
  expect(() => plan('import')).toThrow('git ignores task files in one-shots')
  expect(() => plan('set-aside')).not.toThrow()
})

test('nothing is exposed where git tracks the source, or ignores the board too', () => {
  const tracked = makeRepository({ [BEADS]: SECRET, '.gitignore': '.beads/\n' })
  tracked.git('add', '-f', BEADS)
  const hidden = makeRepository({ [BEADS]: SECRET, '.gitignore': '.beads/\ntasks/\n' })
  for (const { run } of [tracked, hidden]) expect(run(BEADS)).toMatchObject({ cards: [{}], warnings: [] })
})

test('a source outside the repository gets a warning, and its path stays off the cards', () => {
  const { top, run } = makeRepository({})
  const { cards, warnings } = run(relative(top, join(makeProject({ [BEADS]: SECRET }).top, BEADS)))
  expect(warnings).toEqual(
    ['outside the repository', 'key or password', 'e-mail'].map((text) => expect.stringContaining(text)),
  )
  expect(cards[0].fields.imported_from).toMatch(/^\.beads:\w{10}$/)
})

test('a person is recorded by name', () => {
  const issue = bead('a-1', {
    assignee: 'Mara Lind <mara@example.com>',
    created_by: '123+ivo@users.noreply.github.com',
    owner: 'jo.ek@example.com',
    closedBy: { email: 'kim@example.com' },
    comments: [{ author: 'Ivo (ivo@example.com)', text: 'Seen.' }],
  })
  const [card] = makeProject({ [BEADS]: jsonLines(issue) }).run(BEADS).cards
  expect(card).toMatchObject({
    fields: { assignee: 'Mara Lind', requester: 'ivo', source_owner: 'jo.ek' },
    notes: [{ by: 'Ivo' }],
  })
  expect(card.text).not.toContain('@')
})
