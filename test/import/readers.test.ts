import { describe, expect, test } from 'vitest'
import { BEADS, backlogTask, bead, beadLinks, jsonLines, makeProject, taskFile } from './project.js'

const CLEAN = { live: 0, migration: 0 }
const statuses = ({ cards }) => Object.fromEntries(cards.map(({ id, status }) => [id, status]))

describe('Backlog.md', () => {
  test('a task keeps its fields, sections, criteria and comments', () => {
    const fields = [
      'title: >-\n  Rotate the\n  signing keys',
      'status: In Progress',
      'priority: High',
      'type: bug',
      'assignee: [@agent-a, "@agent-b"]',
      'reporter: @reviewer',
      'labels:\n  - auth',
      'milestone: m-2',
      "created_date: '2026-03-30 08:15'",
      'updated_date: 31-03-26',
      'due_date: 2026-04-09',
      'references:\n  - https://example.com/a,b',
      'onStatusChange: echo changed',
    ]
    const body = `
## Description
<!-- SECTION:DESCRIPTION:BEGIN -->
The marker is
<!-- AC:BEGIN -->
<!-- SECTION:DESCRIPTION:END -->
## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 Old keys still verify
- [ ] #2 Issue #7 is closed
<!-- AC:END -->

## Comments

<!-- COMMENTS:BEGIN -->
author: @reviewer
created: 2026-03-31 09:00
---
First.

Second.
---
A stray line
<!-- COMMENTS:END -->
`
    const { cards, health, warnings } = makeProject(backlogTask('TASK-1', fields, body)).run('backlog')
    expect({ health, warnings }).toEqual({ health: CLEAN, warnings: [] })
    expect(cards).toMatchObject([
      {
        stem: '2026-03-30-0815-rotate-the-signing-keys',
        title: 'Rotate the signing keys',
        status: 'processing',
        checklist: ['[x] Old keys still verify', '[ ] Issue #7 is closed'],
        notes: [{ at: '2026-03-31T09:00:00Z', by: 'reviewer', text: 'First.\n\nSecond.' }],
        body: expect.stringMatching(/^## Description\n\nThe marker is\n<!-- AC:BEGIN -->\n\n## Acc.*A stray line/s),
        fields: {
          type: 'one-shot',
          category: 'bug',
          priority: 'high',
          assignee: 'agent-a',
          source_assignees: ['agent-a', 'agent-b'],
          requester: 'reviewer',
          labels: ['auth'],
          milestone: 'm-2',
          created: '2026-03-30T08:15:00Z',
          updated: '2026-03-31',
          deadline: '2026-04-09',
          artifacts: ['https://example.com/a,b'],
          source: 'backlog:TASK-1',
          source_on_status_change: 'echo changed',
        },
      },
    ])
  })

  test('comments in the older form, and a title as people type it', () => {
    const comment =
      '<!-- COMMENT:BEGIN -->\nindex: 1\nauthor: a\ncreated: 2026-03-31\n\n<b>Hi</b>\n<!-- COMMENT:END -->'
    const body = `<!-- COMMENTS:BEGIN -->\n${comment}\n<!-- COMMENTS:END -->\n`
    const { cards } = makeProject(backlogTask('task-1', ['title: Fix: review PR #12'], body)).run('backlog')
    expect(cards).toMatchObject([
      { title: 'Fix: review PR #12', notes: [{ by: 'a', at: '2026-03-31', text: '<b>Hi</b>' }] },
    ])
  })

  test('its folders and its workflow give the status', () => {
    const result = makeProject({
      'backlog/config.yml': 'project_name: x\nstatuses: ["To Do", "Dev Complete", "Live"]\n',
      ...backlogTask('task-1', ['status: Dev Complete']),
      ...backlogTask('task-2', ['status: Live']),
      ...backlogTask('task-3', ["status: Won't Do"]),
      ...backlogTask('task-4', ['status: Done'], '', 'archive/tasks'),
      ...backlogTask('task-5', [], '', 'archive/tasks'),
      ...backlogTask('task-6', [], '', 'completed'),
      ...backlogTask('draft-1', [], '', 'drafts'),
      'backlog/tasks/task-7 - No-frontmatter.md': 'Only text.\n',
      'backlog/tasks/readme.md': '# Tasks\n',
      'backlog/docs/doc-1 - Guide.md': taskFile(['id: doc-1', 'title: Guide']),
    }).run('.')
    expect(statuses(result)).toEqual({
      'task-1': 'validating',
      'task-2': 'done',
      'task-3': 'cancelled',
      'task-4': 'done',
      'task-5': 'cancelled',
      'task-6': 'done',
      'task-7': 'drafting',
      'draft-1': 'paused',
    })
    expect(result.card('task-7')).toMatchObject({ title: 'No frontmatter', body: 'Only text.' })
    expect(result.card('task-5')).toMatchObject({ archived: true, fields: { source_status: 'To Do' } })
    expect(result.warnings[0]).toBe('the status "Dev Complete" is taken for validating on 1 task: task-1')
  })

  test('links ignore case, zeros and an old prefix, and mean the task that is not archived', () => {
    const { card, cards } = makeProject({
      ...backlogTask('BACK-4'),
      ...backlogTask('BACK-4.1', ['title: Deleted'], '', 'archive/tasks'),
      ...backlogTask('BACK-4.1', ['title: Current']),
      ...backlogTask('BACK-4.10'),
      ...backlogTask('DRAFT-4', [], '', 'drafts'),
      ...backlogTask('BACK-5', ['dependencies: [task-4.01, 4]']),
    }).run('backlog')
    expect(cards).toHaveLength(6)
    expect(card('BACK-5').fields.depends_on).toEqual([card('Current').stem, card('BACK-4').stem])
    expect(card('BACK-4.10').parent).toBe('BACK-4')
  })

  test('a folder of its own name', () => {
    const files = { 'backlog.config.yml': 'backlog_directory: "plans/"\n', 'plans/Tasks/TASK-1 - A.MD': 'Text' }
    expect(statuses(makeProject(files).run('.'))).toEqual({ 'TASK-1': 'drafting' })
  })
})

describe('beads', () => {
  test('an issue keeps its texts, criteria, comments and dates', () => {
    const issue = bead('bd-1', {
      title: 'Two\nlines',
      priority: 0,
      description: 'What.',
      design: 'How.',
      acceptance_criteria: '- One\n  more\n2. Two\n- [x] Three\n```\n- code\n```',
      owner: 'a@example.com',
      created_at: '2026-03-30T08:00:01.123456-07:00',
      due_at: '0001-01-01T00:00:00Z',
      defer_until: '2099-01-01T00:00:00Z',
      metadata: { kind: 'x' },
      comments: [{ id: 1, author: 'agent-a', text: 'Seen.', created_at: '2026-03-31T08:00:00Z' }],
    })
    const { cards } = makeProject({ [BEADS]: jsonLines(issue, bead('bd-2', { acceptance_criteria: 'A.\nB.' })) }).run(
      '.beads',
    )
    expect(cards).toMatchObject([
      {
        title: 'Two lines',
        body: expect.stringMatching(/^What\.\n\n## Design\n\nHow\..*```\n- code\n```/s),
        checklist: ['[ ] One', '[ ] Two', '[x] Three'],
        notes: [{ at: '2026-03-31T08:00:00Z', by: 'agent-a', text: 'Seen.' }],
        fields: {
          priority: 'P0',
          created: '2026-03-30T08:00:01.123-07:00',
          scheduledAt: '2099-01-01T00:00:00Z',
          source_deadline: '0001-01-01T00:00:00Z',
          source_owner: 'a',
          source_metadata: '{"kind":"x"}',
        },
      },
      { checklist: ['[ ] A.', '[ ] B.'] },
    ])
  })

  test('only some kinds of link hold an issue back', () => {
    const links = beadLinks(['blocks', 'a-1'], ['waits-for', 'a-2'], ['related', 'a-3'], ['parent-child', 'a-3'])
    const issues = [bead('a-1'), bead('a-2'), bead('a-3'), bead('a-4', links), bead('a-1.1', { status: 'blocked' })]
    const { card, health } = makeProject({ [BEADS]: jsonLines(...issues) }).run(BEADS)
    expect(card('a-4')).toMatchObject({ dependsOn: ['a-1', 'a-2'], parent: 'a-3', fields: { source_related: ['a-3'] } })
    expect(card('a-1.1')).toMatchObject({ parent: 'a-1', fields: { reason: 'blocked in beads' } })
    expect(health).toEqual(CLEAN)
  })

  test('what is deleted or no work is skipped by name', () => {
    const result = makeProject({
      [BEADS]: jsonLines(
        { _schema: 'beads/1' },
        bead('a-1', { status: 'tombstone' }),
        bead('a-2', { ephemeral: true }),
        bead('a-3', { issue_type: 'message' }),
        bead('a-4'),
        bead('a-5', { priority: undefined, status: 'deferred' }),
      ),
      '.beads/deletions.jsonl': jsonLines({ id: 'a-4' }),
    }).run(BEADS)
    expect(result.skipped.map(({ source, reason }) => `${source} ${reason}`)).toEqual([
      'beads:a-1 deleted',
      'beads:a-2 not work (ephemeral)',
      'beads:a-3 not work (message)',
      'beads:a-4 deleted',
    ])
    expect(result.cards).toMatchObject([{ status: 'paused', fields: { priority: 'P0' } }])
  })
})

describe('Task Master', () => {
  const task = (id, more = {}) => ({ id, title: `Task ${id}`, status: 'pending', ...more })
  const FILE = '.taskmaster/tasks/tasks.json'

  test("each tag has ids of its own, and a subtask's bare number is its sibling", () => {
    const subtasks = [task(1), task(10), task(3, { dependencies: [1, '2.10', 100], parentId: 'undefined' })]
    const master = { tasks: [task(1, { status: 'review' }), task('2', { subtasks }), task(100, { dependencies: [1] })] }
    const auth = { tasks: [task(1, { status: 'done' }), task(2, { dependencies: [1] })], metadata: {} }
    const { card, cards, warnings } = makeProject({ [FILE]: JSON.stringify({ master, auth }) }).run('.taskmaster')
    expect(cards.map(({ id }) => id)).toEqual(['1', '2', '2.1', '2.10', '2.3', '100', 'auth:1', 'auth:2'])
    expect(card('2.3')).toMatchObject({ parent: '2', dependsOn: ['2.1', '2.10', '100'] })
    expect(card('auth:2')).toMatchObject({ dependsOn: ['auth:1'], fields: { labels: ['auth'] } })
    expect([card('1').status, warnings]).toEqual(['validating', []])
  })

  test('the older file, subtasks of one id, and progress notes', () => {
    const at = '2026-03-30T08:00:00.000Z'
    const details = `Plan <a>.\n<info added on ${at}>\nHalf <done>.\n</info added on ${at}>`
    const tasks = [
      task(4, { details, testStrategy: 'Run it.', subtasks: [task(4, { title: 'A' }), task(4, { title: 'B' })] }),
    ]
    const { cards } = makeProject({ 'tasks/tasks.json': JSON.stringify({ tasks }) }).run('.')
    expect(cards).toMatchObject([
      {
        body: expect.stringContaining('Plan <a>.\n\n## Test strategy\n\nRun it.'),
        notes: [{ at, text: 'Half <done>.' }],
      },
      { id: '4.4', title: 'A', parent: '4' },
      { id: '4.4', title: 'B', parent: '4' },
    ])
  })
})

test('a conflict that a task quotes is no issue, and leaves its criteria a checklist', () => {
  const description = '<<<<<<< ours\n=======\n>>>>>>> theirs\n\n- [ ] Resolve it'
  const { cards, health } = makeProject({ [BEADS]: jsonLines(bead('a-1', { description })) }).run(BEADS)
  expect([cards[0].checklist, health]).toEqual([['[ ] Resolve it'], CLEAN])
})

test('beans: ids from names, statuses over folders, and links in both directions', () => {
  const bean = (...fields) => taskFile(['title: A bean', ...fields], 'Text.\n')
  const result = makeProject({
    '.beans/p-a1--first.md': bean('status: todo', 'priority: normal', 'tags: [ui]', 'blocking: [p-b2, c3]'),
    '.beans/p-b2.md': taskFile(['# p-b2', 'title: B', 'status: draft', 'type: task', 'blocked_by: [p-a1]']),
    '.beans/c3.third.md': bean('status: refined', 'links:\n- parent: p-a1\n- related: p-b2'),
    '.beans/archive/d4-fourth.md': bean('status: in-progress', 'priority: deferred'),
    '.beans/e5--fifth.md': bean('status: scrapped'),
    '.beans/.worktrees/x--copy.md': bean('status: todo'),
  }).run('.beans')
  const expected = { 'p-a1': 'drafting', 'p-b2': 'paused', c3: 'drafting', d4: 'processing', e5: 'cancelled' }
  expect(statuses(result)).toEqual(expected)
  expect(result.card('p-a1').fields).toMatchObject({ priority: 'medium', labels: ['ui'] })
  expect(result.card('p-b2')).toMatchObject({ dependsOn: ['p-a1'], body: '' })
  expect(result.card('c3')).toMatchObject({
    dependsOn: ['p-a1'],
    parent: 'p-a1',
    fields: { source_status: 'refined', source_related: 'p-b2' },
  })
  expect([result.card('d4').fields.priority, result.health]).toEqual(['P4', CLEAN])
})

describe('GitHub', () => {
  const url = (number, repository = 'o/r') => `https://github.com/${repository}/issues/${number}`
  const issue = (number, more = {}) => ({
    number,
    id: 'I_x',
    title: `Issue ${number}`,
    body: '',
    state: 'OPEN',
    url: url(number),
    ...more,
  })
  const nodes = (...list) => ({ nodes: list, totalCount: list.length })

  test('fields, states and links, with those into another repository left out', () => {
    const issues = [
      issue(4, { state: 'CLOSED', stateReason: 'NOT_PLANNED' }),
      issue(3, { state: 'CLOSED', stateReason: 'COMPLETED', blocking: nodes({ number: 2, url: url(2) }) }),
      issue(2, { blockedBy: nodes({ number: 1, url: url(1, 'o/other') }), parent: null, milestone: null }),
      issue(1, {
        body: 'One\r\n\r\n- [x] Two',
        labels: [{ name: 'good first issue', color: 'fff' }],
        assignees: [{ login: 'agent-a' }],
        author: { login: 'reviewer' },
        milestone: { title: 'v1', dueOn: null },
        comments: [{ author: null, body: 'Hi\r\nall', createdAt: '2026-03-30T08:00:00Z' }],
        subIssues: nodes({ number: 2, url: url(2) }),
      }),
    ]
    const result = makeProject({ 'out.txt': JSON.stringify(issues) }).run('out.txt')
    expect(statuses(result)).toEqual({ 1: 'drafting', 2: 'drafting', 3: 'done', 4: 'cancelled' })
    expect(result.card('1')).toMatchObject({
      checklist: ['[x] Two'],
      notes: [{ by: 'unknown', text: 'Hi\nall' }],
      fields: {
        labels: ['good first issue'],
        assignee: 'agent-a',
        requester: 'reviewer',
        milestone: 'v1',
        artifacts: [url(1)],
      },
    })
    expect(result.card('2')).toMatchObject({ parent: '1', dependsOn: ['3'] })
    expect(result.warnings).toEqual([expect.stringContaining(`2: the link to ${url(1, 'o/other')}`)])
  })

  test("warns of what gh's defaults leave out", () => {
    const issues = Array.from({ length: 30 }, (_, index) => ({ number: index + 1, title: 'Same' }))
    const { warnings, cards } = makeProject({ 'i.json': JSON.stringify(issues) }).run('i.json')
    expect(warnings).toEqual([expect.stringContaining('has no state or body'), expect.stringContaining('--limit')])
    expect(cards.at(-1).stem).toMatch(/-same-30$/)
  })
})

test('a checklist: nesting, text, headings, and what is no item', () => {
  const text = `---
title: Plans
---
Intro.

Release
-------
- [ ] Ship
  Needs a tag.
  \`\`\`
  - [ ] code
  \`\`\`
\t* [X] Build
\t\t1) [/] Sign
  - a remark
+ [-] Ship

## Later:
- Docs
  - [ ] Write
- [x](https://example.com)
<!--
- [ ] hidden
-->
`
  const { cards, warnings } = makeProject({ 'TODO.md': text }).run('TODO.md')
  const titleOf = (stem) => cards.find((card) => card.stem === stem)?.title
  expect(
    cards.map(({ title, status, fields }) => [title, status, titleOf(fields.parent_task), ...fields.labels]),
  ).toEqual([
    ['Ship', 'drafting', undefined, 'Release'],
    ['Build', 'done', 'Ship', 'Release'],
    ['Sign', 'processing', 'Build', 'Release'],
    ['Ship', 'cancelled', undefined, 'Release'],
    ['Write', 'drafting', undefined, 'Later', 'Docs'],
  ])
  expect(cards[0].body).toBe('Needs a tag.\n```\n- [ ] code\n```\n- a remark')
  expect(warnings).toEqual([
    expect.stringMatching(/TODO\.md: left out 5 lines outside any task: 4, 21, 22, 23, 24$/),
    'the parent is finished, and the status stays open on 1 task: sign',
  ])
})

test('a list with no boxes is read if its name or `from` says that it holds tasks', () => {
  const text = '# Scan\n* Packages\n    * Homebrew\n      is the big one\n* ~~Use grpc~~\n```\n- code\n```\n'
  const { run } = makeProject({ 'todo.md': text, 'ideas.md': '1. Dark theme\n' })
  const { cards, card, warnings } = run('todo.md')
  expect(cards).toMatchObject([
    { title: 'Packages', status: 'drafting', fields: { labels: ['Scan'] } },
    { title: 'Homebrew', body: 'is the big one', parent: card('Packages').id },
    { title: 'Use grpc', status: 'done' },
  ])
  expect(warnings[0]).toContain('each list item is taken for a task')
  expect(() => run('ideas.md')).toThrow('no known format')
  expect(run('ideas.md', { from: 'checklist' }).cards).toMatchObject([{ title: 'Dark theme' }])
})

test('Task Master: a subtask may wait for a sibling or a task whose id is a word', () => {
  const task = (id, more) => ({ id, title: id, status: 'pending', ...more })
  const tasks = [
    task('core'),
    task('sync', { subtasks: [task('read'), task('push', { dependencies: ['read', 'core'] })] }),
  ]
  const { card } = makeProject({ 'tasks.json': JSON.stringify({ tasks }) }).run('tasks.json')
  expect(card('push').dependsOn).toEqual(['sync.read', 'core'])
})
