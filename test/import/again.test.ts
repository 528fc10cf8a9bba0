// An id holds within its source, and a second import says what has changed.

import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { updateCards } from '../../src/library/index.js'
import { cliJson } from '../support/cli.js'
import { BEADS, bead, gitHubIssue, jsonLines, makeProject, masterTasks } from './project.js'

const titles = ({ cards }) => cards.map(({ title }) => title)
const tasksOf = (project) => `${project}/.taskmaster/tasks/tasks.json`
const WEB = masterTasks('Set up', 'Lay out', { title: 'Theme', dependencies: [1, 2] })

describe('two sources', () => {
  test('of Task Master each get their cards and links, though a task is alike', () => {
    const { run } = makeProject({ [tasksOf('api')]: masterTasks('Set up', 'Schema'), [tasksOf('web')]: WEB })
    run('api')
    const { cards, warnings } = run('web')
    expect([cards[2].fields.depends_on, warnings]).toEqual([[cards[0].stem, cards[1].stem], []])
    expect(cards[0].fields).toMatchObject({ source: 'taskmaster:1', imported_from: 'web/.taskmaster' })
    for (const path of ['api', tasksOf('web')]) expect(run(path)).toMatchObject({ cards: [], warnings: [] })
  })

  test('of GitHub are told apart by repository, in one file or in turn', () => {
    const issues = (...names) => JSON.stringify(names.map((name) => gitHubIssue(1, {}, name)))
    const { run, write } = makeProject({ 'i.json': issues('o/a', 'o/b') })
    expect(run('i.json').cards.map(({ fields }) => fields.imported_from)).toEqual(['github.com/o/a', 'github.com/o/b'])
    write({ 'i.json': issues('o/c'), 'other.json': issues('o/b') })
    expect([run('i.json').cards.length, run('other.json').cards.length]).toEqual([1, 0])
  })

  test('from stdin are told apart by their tasks', () => {
    const { top } = makeProject({})
    const run = (input) => titles(cliJson(top, ['import', '-'], { input }))
    run(masterTasks('Schema', 'Seeds'))
    expect(run(masterTasks('Lay out', 'Theme'))).toEqual(['Lay out', 'Theme'])
    expect(run(masterTasks('Schema', 'Seeds', 'Serve'))).toEqual(['Serve'])
  })

  test('from one template stay apart with a warning, unless they are named as one', () => {
    const list = '- [ ] T001 Set up\n- [ ] T002 Test\n'
    const { run } = makeProject({ 'a/tasks.md': list, 'b/tasks.md': list, 'c/tasks.md': list })
    run('a/tasks.md')
    expect(run('b/tasks.md')).toMatchObject({
      cards: [{}, {}],
      warnings: [expect.stringContaining('--source-name a/tasks.md')],
    })
    expect(run('c/tasks.md', { sourceName: 'a/tasks.md' }).cards).toEqual([])
  })

  test('are one where the tasks were made at the same times', () => {
    const issues = jsonLines(bead('a-1', { created_at: '2026-03-30T08:00:00Z' }))
    const { run } = makeProject({ [BEADS]: issues, 'copy.jsonl': issues })
    run(BEADS)
    expect(run('copy.jsonl').cards).toEqual([])
  })
})

test('a moved list is not imported again, nor later when little of it is left', () => {
  const { top, run, write } = makeProject({ 'TODO.md': '- [ ] Dig\n- [ ] Sow\n- [ ] Reap\n' })
  run('TODO.md')
  renameSync(join(top, 'TODO.md'), join(top, 'PLAN.md'))
  expect(run('PLAN.md')).toMatchObject({
    cards: [],
    warnings: [expect.stringContaining('PLAN.md is taken for TODO.md')],
  })
  expect(run('PLAN.md', { sourceName: 'other' }).cards).toHaveLength(3)
  write({ 'PLAN.md': '- [ ] Dig\n- [ ] Sow\n- [ ] Mill\n' })
  expect(titles(run('PLAN.md'))).toEqual(['Mill'])
  write({ 'PLAN.md': '- [ ] Sow\n- [ ] Mill\n- [ ] Bake\n- [ ] Eat\n' })
  expect(titles(run('PLAN.md'))).toEqual(['Bake', 'Eat'])
})

test.each([
  ['open again under a new heading', '## v1\n- [x] Tag\n', '## v2\n- [ ] Tag\n', ['Tag']],
  ['with other text under a new heading', '## v1\n- [ ] Tag\n', '## v2\n- [ ] Tag\n  Sign it\n', ['Tag']],
  ['under a second heading', '## v1\n- [ ] Tag\n', '## v2\n- [ ] Tag\n## v1\n- [ ] Tag\n', ['Tag']],
  ['put off to another heading', '## v1\n- [ ] Tag\n', '## v2\n- [ ] Tag\n', []],
  ['moved to Done', '## v1\n- [ ] Tag\n', '## Done\n- [x] Tag\n  In May\n', []],
  ['given marks', '- [ ] Tag\n', '- [ ] **P1** Tag @mara\n', []],
  ['reworded under its id', '- [ ] T001 Tag\n', '## Phase 1\n- [ ] T001 [P] Make a tag\n', []],
  ['numbered again', '- [ ] 1. Tag\n', '- [ ] 1. Build\n- [ ] 2. Tag\n', ['Build']],
  ['numbered alike under a new heading', '## v1\n- [x] 1. Tag\n', '## v2\n- [ ] 1. Plan\n', ['Plan']],
])('an item that is %s', (_, before, after, made) => {
  const { run, write } = makeProject({ 'TODO.md': before })
  run('TODO.md')
  write({ 'TODO.md': after })
  expect(titles(run('TODO.md'))).toEqual(made)
})

test('a second import names what changed or closed in the source, and not what changed on the board', () => {
  const ids = ['a-1', 'a-2', 'a-3', 'a-4']
  const { root, run, write } = makeProject({ [BEADS]: jsonLines(...ids.map((id) => bead(id))) })
  const { cards } = run(BEADS)
  updateCards({ root }, { cards: ['a-3', 'a-4'], fields: ['priority=P0', 'status=done'] })
  const changes = [{ status: 'closed' }, { description: 'More.' }, { status: 'closed' }, { updated_at: '2026-04-01' }]
  write({ [BEADS]: jsonLines(...ids.map((id, index) => bead(id, changes[index]))) })
  expect(run(BEADS).warnings).toEqual([
    `a-1 "Issue a-1" is done in the source, and its card is open: ${cards[0].stem}`,
    `a-2 "Issue a-2" has changed in the source, and its card has not: ${cards[1].stem}`,
  ])
})

describe('the cards that 0.3.0 imported', () => {
  /** Six sources, and the cards that the released command made of them. */
  const files = JSON.parse(readFileSync(new URL('../fixtures/import/made-by-0.3.0.json', import.meta.url), 'utf8'))

  test('are all recognised', () => {
    const { run } = makeProject(files)
    for (const path of ['TODO.md', 'specs/tasks.md', 'api', '.beads', 'backlog', 'issues.json'])
      expect(run(path), path).toMatchObject({ cards: [], warnings: [] })
  })

  test('are linked to, named when behind, and recognised after a move', () => {
    const { top, run, write } = makeProject(files)
    write({
      'specs/tasks.md': `${files['specs/tasks.md']}- [ ] T003 Sow (depends on T002)\n`,
      [tasksOf('api')]: masterTasks({ title: 'Draw the schema', status: 'done' }, 'Load the seeds', 'Host it'),
    })
    expect(run('specs/tasks.md').cards).toMatchObject([
      { fields: { depends_on: [expect.stringContaining('t002-us1-dig')] } },
    ])
    expect(run('api')).toMatchObject({
      cards: [],
      warnings: [expect.stringContaining('is done in the source'), expect.stringContaining('"Host it" is taken for')],
    })
    renameSync(join(top, 'TODO.md'), join(top, 'PLAN.md'))
    expect(run('PLAN.md').cards).toEqual([])
  })

  test('do not stand for the tasks of another source', () => {
    const other = JSON.stringify([gitHubIssue(1, { title: 'Paint the shed' })])
    const { run } = makeProject({
      ...files,
      [tasksOf('web')]: WEB,
      'other.json': other,
      'a/TODO.md': '- [ ] Water\n- [ ] Weed\n',
    })
    expect(['web', 'other.json', 'a/TODO.md'].map((path) => run(path).cards.length)).toEqual([3, 1, 2])
  })
})
