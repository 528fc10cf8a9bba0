// TODO files as people and their tools write them.

import { expect, test } from 'vitest'
import { makeProject } from './project.js'

const read = (text, path = 'TODO.md') => makeProject({ [path]: text }).run(path)
const ready = ({ cards }) => cards.flatMap((card) => (card.ready ? card.id : []))

test('marks become the id, fields and labels, and words that only look like them stay', () => {
  const marked = {
    'T001 [P] [US1] Dig': { title: 'Dig', source: 'checklist:T001', labels: ['parallel', 'US1'] },
    '**P1** Sow @mara (due 2026-05-01) #garden': {
      title: 'Sow',
      priority: 'P1',
      assignee: 'mara',
      deadline: '2026-05-01',
      labels: ['garden'],
    },
    '@ivo: Weed [high] (due 2 May 2026)': { title: 'Weed', assignee: 'ivo', priority: 'high', deadline: '2026-05-02' },
    '**GRD-7: Reap** (P0)': { title: 'Reap', source: 'checklist:GRD-7', priority: 'P0' },
    'Mill (due 01/02/2026)': { title: 'Mill', source_deadline: '01/02/2026' },
    'Bake (WIP)': { title: 'Bake', status: 'processing' },
    'Pack @mara @ivo, due: 2026-06-01': { title: 'Pack', assignee: 'mara', deadline: '2026-06-01' },
    '~~Sell~~': { title: 'Sell', status: 'done' },
  }
  const plain = [
    ...['**Completed** orders page', 'Mark it as - done', '`E501` everywhere', '**OAUTH2** login', 'Q3: plans'],
    ...['UTF-8 names', '3.5 mm jack', '2 more beds', 'S3 upload', 'Upgrade @types/node', 'Talk to @mara', 'Close #12'],
    ...['[Guide](a.md) is stale', 'Slow (due to logging)', 'Fix high load', 'Use #ffcc00', '**A** and **B**', '[P]'],
  ]
  const { cards, warnings } = read([...Object.keys(marked), ...plain].map((line) => `- [ ] ${line}\n`).join(''))
  expect(cards.map(({ fields }) => fields)).toMatchObject([
    ...Object.values(marked),
    ...plain.map((title) => ({ title })),
  ])
  expect(warnings).toEqual([
    expect.stringContaining('the deadline "01/02/2026"'),
    expect.stringContaining('with an empty box'),
  ])
})

test('spec-kit: dependencies and phases decide what is ready', () => {
  const result = read(`# Tasks: Beds
## Phase 1: Setup
- [X] T001 Measure
## Phase 2: Foundation
**Status**: Planned
- [ ] T002 [P] Dig
- [ ] T003 [P] Fetch soil
- [ ] T004 Fill (depends on T001-T003) by hand
## Phase 3: User Story 1
### Tests
- [ ] T005 [US1] Probe
## Final Phase: Polish
- [ ] T006 Rake (FR-2; depends on T002)
`)
  expect(ready(result)).toEqual(['T002', 'T003'])
  expect(result.cards.slice(3)).toMatchObject([
    { title: 'Fill by hand', dependsOn: ['T001', 'T002', 'T003'] },
    {
      dependsOn: ['T002', 'T003', 'T004'],
      fields: { labels: ['Tasks: Beds', 'Phase 3: User Story 1', 'Tests', 'US1'] },
    },
    { dependsOn: ['T002', 'T005'] },
  ])
  expect(result.warnings[0]).toContain('each task depends on the open tasks of the phase before')
})

test('Kiro: numbers are ids and parents, a star is optional, and [-] is in progress', () => {
  const { cards } = read(
    '# Implementation Plan\n- [-] 2. Beds\n  - [ ] 2.1 Dig\n    - _Requirements: 1.1_\n- [ ]* 2.2 Test the soil\n',
  )
  expect(cards).toMatchObject([
    { id: '2', title: 'Beds', status: 'processing' },
    { id: '2.1', title: 'Dig', parent: '2', body: '- _Requirements: 1.1_' },
    { id: '2.2', title: 'Test the soil', parent: '2', fields: { labels: ['optional'] } },
  ])
})

test('a heading for each task', () => {
  const { cards, warnings } = read(`# TODO
## House
### 1) Mend the roof
- Priority: P0
- Effort: M
- Buy tiles

#### Acceptance criteria
- [ ] No drip

---
### 2) Oil the gate
**Owner:** @mara | **Due:** 2026-05-01
**Depends on:** 1

- [ ] Find the can

### Sweep
Only when it is dry.

## Completed
### Paint
**Depends on:** None

## Notes
- The ladder is short.
`)
  expect(cards).toMatchObject([
    {
      id: '1',
      title: 'Mend the roof',
      body: '- Effort: M\n- Buy tiles\n\n#### Acceptance criteria\n- [ ] No drip',
      fields: { priority: 'P0', labels: ['House'] },
    },
    { id: '2', dependsOn: ['1'], fields: { assignee: 'mara', deadline: '2026-05-01' } },
    { title: 'Find the can', parent: '2' },
    { title: 'Sweep', body: 'Only when it is dry.' },
    { title: 'Paint', status: 'done' },
  ])
  expect(warnings[0]).toMatch(/headings are taken for tasks.* \(4\): "Mend the roof"/)
})

test.each([
  [
    'bold lines',
    '## Yard\n**1. Dig**\n- Effort: S\n\n**2. Sow** ✅ DONE 2026-03-30\n- By hand\n',
    ['Dig: drafting', 'Sow: done'],
  ],
  ['headings and prose', '# Plans\n## Dig\nDeep.\n## ~~Sow~~\nThin.\n', ['Dig: drafting', 'Sow: done']],
  ['headings with boxes', '## [x] Dig\n- deep\n## [ ] Sow\n', ['Dig: done', 'Sow: drafting']],
  ['items with fields', '- Dig\n  - Status: in progress\n  - Effort: S\n', ['Dig: processing']],
  [
    'items that read like fields',
    '## App\n- Status: show it in the top bar\n- Sow\n',
    ['Status: show it in the top bar: drafting', 'Sow: drafting'],
  ],
  [
    'columns',
    '## To do\n- Dig\n## In progress\n- Sow\n## Done ✅\n- Plan\n',
    ['Dig: drafting', 'Sow: processing', 'Plan: done'],
  ],
  ['an empty box under Done', '## Done\n- [ ] Dig\n', ['Dig: drafting']],
  ['phases of no known tool', '## Phase 1\n- [ ] Dig\n## Phase 2\n- [ ] Sow\n', ['Dig: drafting', 'Sow: drafting']],
])('a file of %s is read so, and says how', (_, text, expected) => {
  const { cards, warnings } = read(text)
  expect(cards.map(({ title, status }) => `${title}: ${status}`)).toEqual(expected)
  expect(warnings).not.toEqual([])
})

test('every heading above an item is a label, and a dependency may name a title', () => {
  const { cards } = read(
    '# Farm\n## High priority\n### Barn\n- [ ] Sweep, then wash\n- [ ] Paint\n  - Depends on: sweep, then wash\n',
  )
  expect(cards[1].fields).toMatchObject({
    labels: ['Farm', 'High priority', 'Barn'],
    priority: 'high',
    depends_on: [cards[0].stem],
  })
})

test('the items below a bold title are its text, and those below the name of a group are tasks', () => {
  const { cards, warnings } = read(
    '1. **Dig**\n   - The soil is hard.\n- **Barn**\n  - Sweep\n## Files to modify\n- plan.txt\n',
  )
  expect(cards).toMatchObject([{ title: 'Dig', body: '- The soil is hard.', ready: true }, {}, { title: 'Sweep' }])
  expect(warnings).toContain(warnings[0].replace(/: .*/, ': the items below a bold title are taken for its text'))
})

test('a wrapped item keeps its whole sentence and its marks', () => {
  const long = 'Dig the beds along the north wall, then rake them level and'
  const { cards } = read(
    `- [ ] T001 Plan\n- [ ] T002 ${long}\n  Mara's too. Use the new\n- [ ] T003 ${long}\n  water them @ivo (depends on T001)\n`,
  )
  expect(cards.slice(1)).toMatchObject([
    { title: `${long} Mara's too.`, body: 'Use the new' },
    { title: `${long} water them`, dependsOn: ['T001'], fields: { assignee: 'ivo' } },
  ])
})

test.each([
  ['- [ ] Dig, blocked by the permit', 'blocked'],
  ['- [ ] Dig. Waiting on Mara.', 'blocked'],
  ['- [ ] Dig\n  (depends on the permit)', 'blocked'],
  ['- Dig\n  - Blocked by the permit', 'blocked'],
  ['## Beds (blocked on the permit)\n- [ ] Dig', 'blocked'],
  ['## Phase 1\n**Status**: Blocked\n- [ ] T001 Dig', 'blocked'],
  ['# Beds\n**Status:** done\n## Tasks\n- Dig\n## Out of scope\n- Paths', 'done'],
  ['- [ ] Dig (deferred, as it is wet)', 'drafting'],
  ['## Beds — on hold\n- [ ] Dig', 'paused'],
  ['## v1.0 ✅\n- Dig', 'done'],
  ['## ~~v1.0~~\n- Dig', 'done'],
  ['## Completed in March\n- Dig', 'done'],
  ['## Fixed bugs\n- Dig', 'done'],
  ['- [ ] ~~Dig~~ done in v2', 'done'],
  ['- [ ] Dig (done in #12)', 'done'],
  ['- [ ] Dig ✓', 'done'],
  ['## Beds (DONE)\n- [ ] Dig', 'drafting'],
  ['- [ ] ~~Dig~~ Plough', 'drafting'],
  ['- [ ] ⏸️ Dig', 'drafting'],
  ['- [ ] Dig - done', 'drafting'],
])('%j is %s, with a warning', (text, status) => {
  const { cards, warnings } = read(text)
  expect(cards).toMatchObject([{ status }])
  expect(warnings).toContainEqual(expect.stringContaining(`is taken for ${status}`))
})

test('a heading that only looks like a status gives none, and one may name a priority', () => {
  const { cards } = read(
    '# ✅ Farm (WIP)\nStatus: in progress\n## Fixed fences\n- Dig\n## Priority: HIGH\n- Sow\n  - Depends on nothing\n',
  )
  expect(cards).toMatchObject([{ ready: true }, { ready: true, fields: { priority: 'high' } }])
})

test('a dependency may have a remark in brackets', () => {
  const { card } = read('- [ ] T001 Plan\n- [ ] T002 Dig\n- [ ] T003 Sow (depends on T001 (the map) and T002)\n')
  expect(card('T003').dependsOn).toEqual(['T001', 'T002'])
})

test('a long wrapped sentence goes on in the body, where an id is still a dependency', () => {
  const line = 'dig the beds along the north wall and rake them until they are level'
  const { card } = read(
    `- [ ] T001 Plan\n- [ ] T002 ${Array(6).fill(line).join('\n  ')}.\n  Later (depends on T001).\n`,
  )
  const { title, body, dependsOn } = card('T002')
  expect([`${title} ${body}`, dependsOn]).toEqual([
    `${Array(6).fill(line).join(' ')}.\nLater (depends on T001).`,
    ['T001'],
  ])
})
