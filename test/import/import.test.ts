// What holds for every format: the one run, a second import, bad input, and text that stays text.

import { symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { importBoard, importBoardAsync, lint, listCards, showCard, undo, updateCards } from '../../src/library/index.js'
import { cli, cliJson } from '../support/cli.js'
import { filesIn, isWindows, treeOf } from '../support/files.js'
import { BEADS, backlogTask, bead, beadLinks, jsonLines, makeProject, taskFile } from './project.js'

const CLEAN = { live: 0, migration: 0 }
const blocks = (...ids) => beadLinks(...ids.map((id) => ['blocks', id]))

test('is one run that leaves the source alone, and can be previewed and undone', async () => {
  const { top, root } = makeProject({ [BEADS]: jsonLines(bead('a-1'), bead('a-2', { status: 'closed' })) })
  const before = treeOf(root)
  const source = filesIn(join(top, '.beads'))
  expect(importBoard({ root, dryRun: true }, { path: top })).toMatchObject({
    run: null,
    diff: expect.stringContaining('+source: beads:a-2'),
  })
  expect(treeOf(root)).toEqual(before)
  expect(await importBoardAsync({ root }, { path: top })).toMatchObject({ run: 1, health: CLEAN, changes: [{}, {}] })
  undo({ root })
  expect([treeOf(root), filesIn(join(top, '.beads'))]).toEqual([before, source])
})

test('links that a board cannot hold are listed, and stay on the card as text', () => {
  const parent = (...ids) => beadLinks(...ids.map((id) => ['parent-child', id]))
  const issues = [
    bead('a-1', blocks('a-2', 'a-1', 'gone')),
    bead('a-2', blocks('a-1')),
    bead('a-3', parent('gone', 'a-4', 'a-1')),
    bead('a-4', parent('a-3')),
  ]
  const { card, warnings, health } = makeProject({ [BEADS]: jsonLines(...issues) }).run(BEADS)
  expect(health).toEqual(CLEAN)
  expect(card('a-1')).toMatchObject({ dependsOn: ['a-2'], fields: { source_depends_on: ['gone', 'a-1'] } })
  expect(card('a-3').parent).toBe('a-4')
  expect(warnings).toEqual([
    'a-1: the link to gone (depends_on) is not kept: no such task was imported',
    'a-3: the link to gone (parent) is not kept: no such task was imported',
    'a-3: the link to a-1 (parent) is not kept: a card has one parent, and it has a-4',
    'a-4: the link to a-3 (parent) is not kept: it would close a cycle',
    'a-2: the link to a-1 (depends_on) is not kept: it would close a cycle',
    'a-1: the link to a-1 (depends_on) is not kept: it would close a cycle',
  ])
})

test.each([
  ['no date', undefined],
  ['one day', '2026-03-30'],
  ['one minute', '2026-03-30T08:00:00+02:00'],
])('tasks of %s are listed in the order of the source', (_, created_at) => {
  const titles = ['Zinc', 'Apple', 'Mango']
  const { root, run } = makeProject({
    [BEADS]: jsonLines(...titles.map((title, index) => bead(`a-${index}`, { title, created_at }))),
  })
  run(BEADS)
  const { cards } = listCards({ root })
  expect(cards.map(({ title }) => title)).toEqual(titles)
  if (created_at) expect(Date.parse(cards[2].fields.created) - Date.parse(cards[0].fields.created)).toBe(2)
})

test('the old id names a card in any letter case, archived too, ahead of a match by words', () => {
  const tasks = [
    { id: 1, title: '32 ways to fail', status: 'pending' },
    { id: 32, title: 'Finished', status: 'done' },
  ]
  const { root, run } = makeProject({
    ...backlogTask('TASK-12', ['title: Current']),
    ...backlogTask('TASK-12', ['title: Deleted'], '', 'archive/tasks'),
    'tasks.json': JSON.stringify({ master: { tasks }, auth: { tasks: [{ id: 32, title: 'Tagged' }] } }),
  })
  for (const path of ['backlog', 'tasks.json']) run(path)
  const titles = ['task-12', 'backlog:TASK-12', '32', 'auth:32'].map((id) => showCard({ root }, id).card.title)
  expect(titles).toEqual(['Current', 'Current', 'Finished', 'Tagged'])
  const { cards } = updateCards({ root }, { cards: ['Task-12'], fields: ['depends_on+=auth:32'] })
  expect(cards[0].dependsOn).toEqual([expect.stringMatching(/-tagged$/)])
})

test('task files in a collection get one issue, whose command brings them onto the board', () => {
  const { top, root } = makeProject({
    'tasks/one-shots/task-1 - A.md': taskFile(['id: task-1', 'title: A', 'status: Done', 'assignee: @a']),
    'tasks/one-shots/p-b2--b.md': taskFile(['# p-b2', 'title: B', 'status: todo', 'type: task']),
    'tasks/one-shots/issues.jsonl': jsonLines(bead('a-1')),
    'tasks/one-shots/plan.md': taskFile(['title: A plan', 'status: draft']),
  })
  const before = filesIn(root)
  const { issues } = lint({ root })
  expect(issues).toMatchObject([{ code: 'org-foreign-task', category: 'migration' }])
  const command = /run: ouro-task-lint (.*)/.exec(issues[0].description)[1].split(' ')
  const { cards, health } = cliJson(top, command)
  expect([cards.map(({ title }) => title).sort(), health]).toEqual([['A', 'B', 'Issue a-1'], CLEAN])
  expect(filesIn(root)).toMatchObject(before)
})

describe('a second import', () => {
  test('adds what is new, links it to a card that was since renamed and finished, and changes none', () => {
    const { root, run, write } = makeProject({ [BEADS]: jsonLines(bead('a-1'), bead('a-2')) })
    const [first] = run(BEADS).cards
    updateCards({ root }, { cards: [first.stem], fields: ['title=Renamed', 'status=done'] })
    const before = filesIn(root)
    expect(run(BEADS)).toMatchObject({ cards: [], run: null, warnings: [], skipped: [{ stem: first.stem }, {}] })
    write({ [BEADS]: jsonLines(bead('A-1', { title: 'Edited there' }), bead('a-3', blocks('a-1', 'a-2'))) })
    const { cards, warnings } = run(BEADS)
    expect(cards).toMatchObject([{ id: 'a-3', dependsOn: ['a-1', 'a-2'] }])
    expect(warnings).toEqual([expect.stringContaining(`"Edited there" is taken for ${first.stem}`)])
    expect(filesIn(root)).toMatchObject(before)
  })

  test('tells a task from an earlier one that had its id', () => {
    const dated = (title, day, folder?) =>
      backlogTask('task-1', [`title: ${title}`, `created_date: ${day}`], '', folder)
    const { run, write } = makeProject(dated('Old', '2026-03-01'))
    run('backlog')
    write(dated('New', '2026-04-01'))
    expect(run('backlog').cards).toMatchObject([{ title: 'New' }])
    write(dated('Old', '2026-03-01', 'archive/tasks'))
    expect(run('backlog').cards).toEqual([])
  })

  test('knows a checklist item that has moved or was ticked, and counts repeated ones', () => {
    const { run, write } = makeProject({
      'TODO.md': '# B\n- [ ] Test\n- [ ] Ship\n  - [ ] Test\n',
      'a/TODO.md': '- [ ] Test',
    })
    const { card } = run('TODO.md')
    write({ 'TODO.md': '# A\n- [ ] Test\n# Done\n- [x] Ship\n  - [ ] Tag\n  - [x] Test\n# B\n- [ ] Test\n' })
    expect(run('TODO.md').cards).toMatchObject([
      { title: 'Test', fields: { labels: ['A'] } },
      { title: 'Tag', fields: { parent_task: card('Ship').stem } },
    ])
    expect(run('a/TODO.md').cards).toHaveLength(1)
  })

  test('lists a link that only a change of an earlier card could hold', () => {
    const bean = (...fields) => taskFile(['title: A', 'status: todo', ...fields])
    const { run, write } = makeProject({ '.beans/a--a.md': bean() })
    run('.beans')
    write({ '.beans/b--b.md': bean('blocking: [a]') })
    expect(run('.beans').warnings).toEqual([expect.stringContaining('b: the link to a (blocks) is not kept')])
  })
})

describe('bad input', () => {
  const good = jsonLines(bead('a-1'))
  test.each([
    ['a cut line', { [BEADS]: `${good}{"id":"a-2",` }, /issues\.jsonl:2: invalid JSON/],
    ['conflict markers', { [BEADS]: `${good}=======\n` }, /:2: it has the conflict markers/],
    ['a stray first line', { 'a.jsonl': `Exported\n${good}` }, /a\.jsonl:1: invalid JSON/, 'a.jsonl'],
    ['no id', { [BEADS]: `${good}{"title":"x"}` }, /:2: it has no id/],
    [
      'a huge task',
      { [BEADS]: jsonLines(bead('a-1', blocks('a-2')), bead('a-2', { notes: 'x'.repeat(1 << 20) })) },
      /:2: its card would exceed/,
    ],
    [
      'invalid YAML',
      { ...backlogTask('task-1'), ...backlogTask('task-2', ['labels: [a']) },
      /task-2 .*: invalid YAML: .* line 4/,
    ],
    [
      'an open fence',
      { ...backlogTask('task-1'), 'backlog/tasks/task-2 - B.md': '---\nid: task-2\n' },
      /no closing ---/,
    ],
    ['a stray doc', { ...backlogTask('task-1'), 'backlog/tasks/notes.md': 'Notes' }, /notes\.md: it is no task/],
    [
      'Latin-1',
      { ...backlogTask('task-1'), 'backlog/tasks/task-2 - B.md': Buffer.from('café!', 'latin1') },
      /not UTF-8/,
    ],
  ])('%s is named, and stops the import unless it is skipped', (_, files, cause, path = '.') => {
    const { root, run } = makeProject(files)
    expect(() => run(path)).toThrow(cause)
    expect(() => run(path)).toThrow('--skip-damaged')
    expect(filesIn(root)).toEqual({})
    const { cards, skipped, health } = run(path, { skipDamaged: true })
    expect([cards.length, health]).toEqual([1, CLEAN])
    expect(skipped.map(({ source, reason }) => `${source}: ${reason}`)).toEqual([expect.stringMatching(cause)])
  })

  test.each([
    [{}, 'nothing.json', 'does not exist'],
    [{ 'a.csv': 'id,title\n' }, 'a.csv', 'a.csv is of no known format'],
    [{ 'a.json': '{"name":"x"}' }, 'a.json', 'no known format'],
    [{ 'a.json': '{"master":{"tasks":[{"id":1,"title":"A"' }, 'a.json', 'invalid JSON'],
    [{ 'docs/a.md': '# A' }, 'docs', "has no other tool's tasks"],
    [{ '.beads/beads.db': '' }, '.beads', /bd export -o .*issues\.jsonl/],
    [{ '.beads/beads.db': '' }, BEADS, 'bd export -o'],
    [{ [BEADS]: good, 'TODO.md': '- [ ] A' }, '.', 'has 2 boards'],
  ])('%j at %s is refused', (files, path, message) => {
    expect(() => makeProject(files).run(path, { skipDamaged: true })).toThrow(message)
  })

  test.skipIf(isWindows)('a symbolic link among the tasks is not followed', () => {
    const { top, run } = makeProject({ ...backlogTask('task-1'), 'private.txt': 'Not for the board' })
    symlinkSync(join(top, 'private.txt'), join(top, 'backlog/tasks/task-2 - B.md'))
    expect(() => run('backlog')).toThrow('task-2 - B.md: it is a symbolic link')
  })

  test('a source past a limit is refused', () => {
    const { top, run } = makeProject({ [BEADS]: good, 'TODO.md': '- [ ] A\n'.repeat(25_001) })
    truncateSync(join(top, BEADS), 49 << 20)
    expect(() => run(BEADS)).toThrow('larger than 48 MiB')
    expect(() => run('TODO.md')).toThrow('more than 25000 tasks')
  })
})

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['keys in capitals', (text) => text.replace(/\b(?:title|status|created_date)(?="?:)/g, (key) => key.toUpperCase())],
])('a file with %s reads like a clean one', (_, save) => {
  const files = {
    ...backlogTask('task-1', ['created_date: 2026-03-30'], '<!-- AC:BEGIN -->\n- [ ] #1 Café\n<!-- AC:END -->\n'),
    [BEADS]: jsonLines(bead('a-1', { created_at: '2026-03-30' })),
  }
  const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]))
  for (const path of ['backlog', BEADS])
    expect(makeProject(saved).run(path).cards).toEqual(makeProject(files).run(path).cards)
})

test('source text forges no field, note or path, and gives no issue', () => {
  const pieces = fc.constantFrom(
    ...[
      '\n',
      '\r',
      '\u2028',
      '\0',
      ' ',
      '---',
      '```',
      '<!--',
      '"',
      "'",
      '\\',
      '#',
      ': ',
      '- ',
      '[',
      '|',
      '../',
      'null',
      'é',
    ],
    ...[
      '\nstatus: done\n',
      '\n> **forged**, 2026-03-30:\n',
      '\n<<<<<<< a\n',
      '\n=======\n',
      '\n>>>>>>> b\n',
      '\n---\nkind: task\n',
    ],
  )
  const text = fc.array(pieces, { maxLength: 6 }).map((parts) => parts.join(''))
  const key = fc.oneof(
    text,
    fc.constantFrom('kind', 'type', 'cadence', 'Parent Task', 'lint_ignore', 'tags', 'source', '__proto__'),
  )
  const issue = fc.tuple(fc.array(text, { minLength: 8, maxLength: 8 }), key).map(([texts, other]) => {
    const [id, title, description, notes, label, author, comment, value] = texts
    const comments = [{ author, text: `Said ${comment}`, created_at: '2026-03-31' }]
    return bead(`a-${id}`, { [other]: value, title, description, notes, labels: [label], assignee: author, comments })
  })
  const check = (given) => {
    const issues = given.map((one, index) => ({ ...one, id: `${index}${one.id}` }))
    const { cards, health } = makeProject({ [BEADS]: jsonLines(...issues) }).run(BEADS)
    expect([cards.length, health]).toEqual([issues.length, CLEAN])
    for (const { stem, status, notes, fields } of cards) {
      expect(stem).toMatch(/^[\d-]{16}[a-z\d-]+$/)
      expect([status, fields.type, fields.cadence, notes.map(({ at }) => at)]).toEqual([
        'drafting',
        'one-shot',
        undefined,
        ['2026-03-31'],
      ])
      expect(Object.keys(fields).join(' ')).toMatch(
        /^kind type category title status created updated priority (?:assignee )?(?:labels )?source imported_from imported_hash(?: source_\w+)*$/,
      )
    }
  }
  const runs = Number(process.env.PROPERTY_RUNS ?? 8)
  fc.assert(fc.property(fc.array(issue, { minLength: 1, maxLength: 30, size: 'max' }), check), {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: runs,
  })
})

describe('the command', () => {
  test('reads stdin, and says what it did', () => {
    const input = jsonLines(bead('a-1', blocks('a-2')), bead('a-2', { status: 'tombstone' }))
    const { status, stdout } = cli(makeProject({}).top, ['import', '-'], { input })
    expect([status, ...stdout.split('\n').slice(0, 3)]).toEqual([
      0,
      'imported 1 task from beads: 1 active, 0 archived',
      'skipped 1, deleted: a-2',
      'warning: a-1: the link to a-2 (depends_on) is not kept: no such task was imported',
    ])
  })

  test('prints a long preview as the JSON that the library gives', () => {
    const issues = ['a-1', 'a-2'].map((id) => bead(id, { created_at: '2026-03-30', notes: '"Café" 🌱\n'.repeat(3000) }))
    const { top, root } = makeProject({ [BEADS]: jsonLines(...issues) })
    const { diff, cards } = importBoard({ root, dryRun: true }, { path: top })
    const printed = cliJson(root, ['import', '..', '--dry-run'])
    expect([printed.diff, printed.cards, printed.dryRun]).toEqual([diff, cards, true])
  })

  test('names a skipped checklist item by its card', () => {
    const { top } = makeProject({})
    const run = () => cli(top, ['import', '-'], { input: '- [ ] Order parts\n' }).stdout
    run()
    expect(run()).toMatch(/^skipped 1, .*: order-parts$/m)
  })

  test('init names each board that it finds', () => {
    const { top } = makeProject({
      ...backlogTask('task-1'),
      '.beads/beads.db': '',
      'todo.md': '- [ ] A',
      'TASKS.md': 'None.',
    })
    expect(cliJson(top, ['init']).imports).toEqual([
      { from: 'backlog', path: 'backlog', exportFirst: null },
      { from: 'beads', path: BEADS, exportFirst: `bd export -o ${BEADS}` },
      { from: 'checklist', path: 'todo.md', exportFirst: null },
    ])
    expect(cli(top, ['init']).stdout).toMatch(/^to import the tasks from Backlog\.md: .* import backlog$/m)
  })
})
