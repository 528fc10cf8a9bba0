// What a write does on the one board, and what happens when two did not see each other.

import { copyFileSync, rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  brief,
  claimCard,
  createCard,
  finishCards,
  lint,
  listCards,
  readLog,
  showCard,
  undo,
  updateCards,
} from '../../src/library/index.js'
import { mergeCard } from '../../src/merge/card.js'
import { setClock } from '../support/clock.js'
import { treeOf, withoutRecord } from '../support/files.js'
import { makeClone, pathOf, stemOf, Tree } from './scene.js'

const DAY = 86_400_000
const at = ({ root }, as?) => ({ root, as })
const set = (tree, card, update, as?) =>
  updateCards(at(tree, as), { cards: [card], ...(typeof update === 'string' ? { fields: [update] } : update) })
const show = (tree, card = 'a') => showCard(at(tree), card).card
const live = ({ root }) => lint({ root }).issues.flatMap(({ category, code }) => (category === 'live' ? code : []))
const edit = (tree, from, to, path = pathOf('a')) => tree.write({ [path]: tree.read(path).replace(from, to) })

/** Two clones that hear of each other only at `meet`. */
function twoClones(prepare = (_) => {}) {
  const ann = makeClone(['a'])
  prepare(ann)
  ann.save().git('clone', '--quiet', '.', '../bob')
  const bob = new Tree(ann.path('../bob'), ann.env)
  ann.git('remote', 'add', 'origin', bob.top)
  const meet = () => [ann.save(), bob.save()].map((tree) => tree.git('fetch', '--quiet'))
  return { ann, bob, meet }
}

test('a write that saw another wins, whatever the clocks say', () => {
  const main = makeClone(['a'])
  const one = main.add('one')
  set(one, 'a', 'priority=low')
  setClock(Date.now() - 400 * DAY)
  set(main, 'a', 'priority=high')
  expect([main, one].map((tree) => show(tree))).toMatchObject(Array(2).fill({ priority: 'high', conflicts: [] }))
  expect(Object.keys(show(one).fields)).not.toContain('otl_writes')
})

test('a link to a card that is elsewhere copies no card, and is broken only once that card has been here', () => {
  const main = makeClone(['a'])
  const one = main.add('one').edit('found')
  set(main, 'a', 'depends_on=found')
  expect([main.git('status', '--porcelain'), live(main)]).toEqual([` M ${pathOf('a')}`, []])
  expect(() => set(one, 'found', 'depends_on=a')).toThrow('link-cycle')
  one.save()
  main.save().git('merge', '--no-edit', 'one')
  rmSync(main.path(pathOf('found')))
  expect(live(main)).toEqual(['link-broken-dependency'])
})

test('the brief tells of a link whose card has gone with its branch', () => {
  const main = makeClone(['a'])
  const one = main.add('one').edit('found')
  set(main, 'a', 'depends_on=found')
  main.git('worktree', 'remove', '--force', one.top)
  expect(brief(at(main))).toMatchObject({
    ready: 0,
    warnings: expect.arrayContaining([`a links to ${stemOf('found')}, which is gone`]),
  })
})

test("a link may turn round, though this checkout's file still has the old one", () => {
  const main = makeClone(['a']).edit('b', { depends_on: `\n- ${stemOf('a')}` })
  set(main.save().add('one'), 'b', 'depends_on=')
  set(main, 'a', 'depends_on=b')
  expect(live(main)).toEqual([])
})

test('two cards with one stem stay two, each with its own links', () => {
  const { ann, bob, meet } = twoClones()
  setClock('2026-04-01T10:00Z')
  for (const [tree, who] of [
    [ann, 'ann'],
    [bob, 'bob'],
  ]) {
    createCard(at(tree, who), { title: 'Add tests' })
    createCard(at(tree, who), { title: `After ${who}`, fields: ['depends_on=add-tests'] })
  }
  meet()
  expect(show(ann, 'after-bob').dependsOn).toEqual(['2026-04-01-1000-add-tests-2'])
  set(ann, 'add-tests-2', 'priority=high')
  meet()
  expect([show(bob, 'after-bob').dependsOn.map((stem) => show(bob, stem).priority), listCards(at(bob)).total]).toEqual([
    ['high'],
    5,
  ])
})

test('an archived card with the same stem and title, and no record, is another card', () => {
  const main = makeClone(['a']).finish('a').edit('a')
  expect(claimCard(at(main), { card: 'a' }).health).toEqual({ live: 0, migration: 1 })
})

test('a stale branch does not revive a card that was changed in its squash, and then deleted', () => {
  const main = makeClone([])
  const one = main.add('one')
  const { path } = createCard(at(one), { title: 'Follow' }).card
  main.git('merge', '--squash', one.save().git('rev-parse', 'HEAD'))
  set(main, 'follow', 'priority=high')
  main.save().git('rm', `tasks/${path}`)
  expect(listCards(at(main.save())).cards).toEqual([])
})

test('a copy of a file starts another card', () => {
  const main = makeClone([])
  const { path } = createCard(at(main, 'ann'), { title: 'First' }).card
  const one = main.save().add('one')
  copyFileSync(one.path('tasks', path), one.path(pathOf('second')))
  edit(one, 'title: First', 'title: Second', pathOf('second'))
  expect(live(one)).toEqual([])
  set(one, 'second', 'priority=high')
  expect([live(one), listCards(at(main)).cards.map(({ title }) => title)]).toEqual([[], ['Second', 'First']])
})

describe('a hand edit', () => {
  test('may be made again after another checkout has stored it', () => {
    const main = makeClone(['a']).edit('a', { priority: 'low' }).edit('fresh')
    const one = main.add('one')
    for (const slug of ['a', 'fresh']) claimCard(at(one), { card: slug })
    edit(edit(main, 'low', 'high'), 'About fresh', 'All about it', pathOf('fresh'))
    expect(show(one)).toMatchObject({ priority: 'high', assignee: 'one', conflicts: [] })
    expect(show(one, 'fresh')).toMatchObject({ body: 'All about it.\n', conflicts: [] })
  })

  test('of the body may be made again after another checkout has ticked an item', () => {
    const main = makeClone(['a'])
    set(main, 'a', { addCheck: ['one'] })
    const one = edit(main.save().add('one'), 'About a', 'First try')
    set(main, 'a', { check: ['one'] })
    edit(one, 'First try', 'Second try')
    for (const tree of [main, one])
      expect(show(tree)).toMatchObject({ body: 'Second try.\n\n- [x] one\n', conflicts: [] })
  })

  test('of the body leaves the ticks that it has not seen', () => {
    const main = makeClone(['a'])
    set(main, 'a', { addCheck: ['one', 'two'] })
    const one = main.save().add('one')
    set(one, 'a', { check: ['one'] })
    edit(main, '- [ ] two\n', '$&- [ ] three\n')
    set(one, 'a', { note: 'Seen.' })
    expect(one.read(pathOf('a'))).not.toContain('three')
    set(one, 'a', { check: ['two'] })
    edit(main, '- [ ] three\n', '$&- [ ] four\n')
    const list = '- [x] one\n- [x] two\n- [ ] three\n- [ ] four\n'
    for (const tree of [main, one])
      expect(show(tree)).toMatchObject({ body: expect.stringContaining(list), conflicts: [] })
    one.save()
    expect(main.cli('merge', 'one').status).toBe(0)
    expect(main.read(pathOf('a'))).toContain(list)
  })

  test('on both sides leaves a tick that was taken back as it is', () => {
    const main = makeClone(['a'])
    const one = main.add('one')
    set(main, 'a', { addCheck: ['one'], check: ['one'] })
    set(one, 'a', { uncheck: ['one'] })
    edit(main, '- [x] one\n', '$&- [ ] two\n')
    edit(one, '- [ ] one\n', '$&- [ ] three\n')
    for (const tree of [main, one])
      expect(show(tree)).toMatchObject({ body: expect.stringContaining('- [ ] one'), conflicts: [] })
  })

  test('that was committed and edited again does not come back beside a new body', () => {
    const main = makeClone(['a'])
    set(main, 'a', { addCheck: ['one'] })
    const one = main.save().add('one')
    edit(edit(one, '- [ ] one\n', '$&- [ ] two\n').save(), '- [ ] two\n', '$&- [ ] three\n')
    set(main, 'a', { body: 'All new.' })
    for (const tree of [main, one]) expect(show(tree)).toMatchObject({ body: 'All new.\n', conflicts: [] })
  })

  test('may be taken back after another checkout has written to the card', () => {
    const main = makeClone(['a'])
    set(main, 'a', { note: 'First.' })
    const one = edit(edit(main.save().add('one'), 'About a.', '$&\nA secret.'), 'status:', 'priority: low\n$&')
    set(main, 'a', { fields: ['labels=ui'], note: 'Second.' })
    expect(show(main)).toMatchObject({ priority: 'low', bodyWithoutNotes: 'About a.\nA secret.' })
    one.git('checkout', '.')
    for (const tree of [main, one])
      expect(show(tree)).toMatchObject({
        priority: null,
        labels: ['ui'],
        bodyWithoutNotes: 'About a.',
        notes: { length: 2 },
      })
  })

  test('that drops the record has still seen what its file had', () => {
    const main = makeClone([])
    const { path } = createCard(at(main), { title: 'a' }).card
    const one = main.save().add('one')
    claimCard(at(one), { card: 'a' })
    set(main, 'a', 'priority=high')
    one.write({ [`tasks/${path}`]: withoutRecord(one.read(`tasks/${path}`)).replace('processing', 'validating') })
    for (const tree of [main, one])
      expect(show(tree)).toMatchObject({ status: 'validating', priority: 'high', conflicts: [] })
  })

  test('loses to a command that saw it, and is in conflict with one that it did not see', () => {
    const main = makeClone(['a']).edit('a', { priority: 'low' })
    const one = main.add('one')
    set(one, 'a', 'priority=high')
    expect(show(main)).toMatchObject({ priority: 'high', conflicts: [] })
    edit(main, 'low', 'critical')
    expect(show(one).conflicts).toEqual([
      {
        field: 'priority',
        values: [
          { value: 'critical', by: null },
          { value: 'high', by: 'one' },
        ],
      },
    ])
  })

  test('may remove a note that another checkout has stored', () => {
    const main = makeClone(['a'])
    const one = main.add('one')
    set(main, 'a', { note: 'Secret.' })
    set(one, 'a', { note: 'Mine.' })
    edit(main, /\n> .*\n> Secret.\n/, '')
    expect(show(one).notes.map(({ text }) => text)).toEqual(['Mine.'])
  })
})

describe('two writes that did not see each other', () => {
  test('are a conflict on both sides, through other writes, until one sets that field', () => {
    const { ann, bob, meet } = twoClones()
    set(ann, 'a', 'priority=high', 'ann')
    set(bob, 'a', { fields: ['priority=low', 'labels=ui'] }, 'bob')
    meet()
    const conflicts = [
      {
        field: 'priority',
        values: [
          { value: 'high', by: 'ann' },
          { value: 'low', by: 'bob' },
        ],
      },
    ]
    const { priority } = show(ann)
    for (const tree of [ann, bob])
      expect(show(tree)).toMatchObject({ conflicts, priority, ready: false, labels: ['ui'] })
    expect(() => set(ann, 'a', { note: 'Text', if: [`priority=${priority}`] })).toThrow('is in conflict')
    set(ann, 'a', { note: 'Text' })
    meet()
    expect(show(bob).conflicts).toEqual(conflicts)
    set(bob, 'a', `priority=${priority}`)
    meet()
    for (const tree of [ann, bob]) expect(show(tree)).toMatchObject({ conflicts: [], priority, ready: true })
  })

  test('may give a card two holders, and each is told', () => {
    const { ann, bob, meet } = twoClones()
    claimCard(at(ann, 'ann'), { card: 'a' })
    claimCard(at(bob, 'bob'), { card: 'a' })
    meet()
    for (const [tree, who] of [
      [ann, 'ann'],
      [bob, 'bob'],
    ]) {
      expect(brief(at(tree, who)).text).toMatch(/\[Yours, \w+\] a \[.*conflict: assignee is ann \(ann\) or bob \(bob\)/)
      expect(() => claimCard(at(tree, who), { card: 'a' })).toThrow('is in conflict')
    }
  })

  test('keep a card on the board that one has finished and the other paused', () => {
    const { ann, bob, meet } = twoClones()
    finishCards(at(ann), { cards: ['a'] })
    set(bob, 'a', 'status=paused')
    meet()
    for (const tree of [ann, bob])
      expect(listCards(at(tree)).cards).toMatchObject([{ status: 'paused', conflicts: [{ field: 'status' }] }])
  })

  test('keep the lines of both bodies', () => {
    const { ann, bob, meet } = twoClones()
    set(ann, 'a', { body: 'By ann.' })
    set(bob, 'a', { body: 'By bob.' })
    meet()
    set(ann, 'a', 'priority=high')
    meet()
    expect(show(bob)).toMatchObject({
      conflicts: [{ field: 'body' }],
      body: expect.stringMatching(/(?=.*By ann)(?=.*By bob)/s),
    })
    set(bob, 'a', { body: 'By both.' })
    meet()
    expect(show(ann)).toMatchObject({ conflicts: [], body: 'By both.\n' })
  })

  test('merge their ticks and labels, where no commit is their base', () => {
    const { ann, bob, meet } = twoClones()
    set(ann, 'a', { addCheck: ['one', 'two'], check: ['one'], fields: ['labels=x,y'] })
    meet()
    set(ann, 'a', { uncheck: ['one'], fields: ['labels-=x'] })
    set(bob, 'a', { check: ['two'], fields: ['labels+=z'] })
    for (const tree of [ann, bob]) tree.stage({}).git('commit', '--quiet', '--amend', '--no-edit')
    meet()
    expect(show(ann)).toMatchObject({ conflicts: [], labels: ['y', 'z'], checklist: [{ done: false }, { done: true }] })
  })
})

describe('a commit of writes to a card', () => {
  /** Three versions of a card, each one write later. */
  function versions() {
    const main = makeClone(['a'])
    return ['labels=x', 'priority=high', 'title=Later'].map((field) => set(main, 'a', field) && main.read(pathOf('a')))
  }

  test('may be reverted after a later write', () => {
    const [first, second, third] = versions()
    const reverted = mergeCard({ base: second, ours: third, theirs: first }, { isPick: true }).join('')
    expect(withoutRecord(reverted)).toBe(withoutRecord(third).replace('priority: high\n', ''))
  })

  test('may be picked without the one before, which is then not taken for reverted', () => {
    const [first, second, third] = versions()
    const picked = mergeCard({ base: second, ours: first, theirs: third }, { isPick: true }).join('')
    expect(picked).toBe(third.replace('priority=high', '$& (copy)'))
  })
})

test('a recurring card does not grow, an old copy revives nothing, and a late pause is not lost', () => {
  const { ann, bob, meet } = twoClones((tree) => tree.edit('a', { cadence: '1h' }))
  claimCard(at(ann.add('crashed')), { card: 'a' })
  set(bob, 'a', 'status=paused')
  const sizes = Array.from({ length: 12 }, (_, run) => {
    claimCard(at(ann, 'ann'), { card: 'a', force: true })
    set(ann, 'a', { fields: [`lastRun=2026-03-${10 + run}`, 'status=drafting', 'assignee='] }, 'ann')
    return ann.read(pathOf('a')).split('\n').length
  })
  expect(new Set(sizes.slice(3)).size).toBe(1)
  claimCard(at(ann, 'ann'), { card: 'a' })
  expect(show(ann)).toMatchObject({ assignee: 'ann', conflicts: [] })
  meet()
  expect(show(ann).conflicts).toMatchObject([{ field: 'status' }])
})

describe('undo', () => {
  test('gives back every byte while nobody can have seen the write', () => {
    const main = makeClone(['a'])
    finishCards(at(main.add('one').edit('made')), { cards: ['a'] })
    const before = treeOf(main.root)
    set(main, 'a', 'status=drafting')
    set(main, 'made', 'status=done')
    undo(at(main))
    undo(at(main))
    expect(treeOf(main.root)).toEqual(before)
  })

  test('takes back writes that another branch has, one after the other', () => {
    const main = makeClone(['a'])
    const one = main.add('one')
    set(one, 'a', 'labels=kept')
    set(main, 'a', { fields: ['priority=high'], note: 'Text' })
    finishCards(at(main), { cards: ['a'] })
    const later = main.save().add('later').seed({ 'code.txt': '' })
    undo(at(main))
    expect(show(later)).toMatchObject({ status: 'drafting', archived: false, priority: 'high' })
    undo(at(main))
    for (const tree of [main, one, later])
      expect(show(tree)).toMatchObject({ priority: null, notes: [], labels: ['kept'] })
  })

  test("is refused after another checkout's write to the card, and for somebody else's run", () => {
    const main = makeClone(['a'])
    set(main, 'a', 'priority=high', 'ann')
    expect(() => undo(at(main, 'bob'))).toThrow('was made by ann')
    set(main.add('one'), 'a', { note: 'On it.' })
    expect(() => undo(at(main, 'ann'))).toThrow('one has since written to a in another checkout')
  })
})

test("log has each command's author, from every checkout, after a squash and in a shallow clone", () => {
  const main = makeClone([])
  const one = main.add('one')
  const events = (tree) => readLog(at(tree)).events.map(({ by, summary }) => `${by}: ${summary}`)
  setClock(Date.now())
  createCard(at(one, 'ann'), { title: 'Task' })
  for (const priority of ['high', 'low', 'high', 'low']) set(one, 'task', `priority=${priority}`, 'bob')
  // In one second, these differ in nothing but their lines.
  const expected = ['high -> low', 'low -> high', 'high -> low', '-> high']
    .map((one) => `bob: priority ${one}`)
    .concat('ann: Task')
  expect(events(main)).toEqual(expected)
  main.git('merge', '--squash', one.save().git('rev-parse', 'HEAD'))
  expect(events(main.save())).toEqual(expected)
  main.git('clone', '--quiet', '--depth=1', '--no-local', '.', '../shallow')
  expect(events(new Tree(main.path('../shallow'), main.env))).toEqual(expected)
})

describe('a card that was finished, committed and taken back', () => {
  const takenBack = () => {
    const main = makeClone()
    const one = main.add('one')
    finishCards(at(main), { cards: ['a'] })
    main.save()
    return { main, one }
  }

  test('leaves a file in the archive, so that git does not take the folder for renamed', () => {
    const { main } = takenBack()
    undo(at(main))
    expect(main.git('status', '--porcelain', '--untracked-files=all')).toContain('?? tasks/archive/one-shots/.gitkeep')
  })

  test('is not moved by a cherry-pick of a commit that leaves it alone', () => {
    const { main, one } = takenBack()
    edit(main, 'About b', 'Picked', pathOf('b')).save()
    edit(one, 'About b', 'Own', pathOf('b')).save()
    expect(one.run('git', 'cherry-pick', 'main').status).toBe(1)
    one.cli('merge')
    expect(live(one)).toEqual(['merge-conflict'])
    expect(one.read(pathOf('a'))).toContain('status: drafting')
  })
})

test('a card that git ignores is not copied to where git would see it', () => {
  const main = makeClone()
  const one = main.add('one')
  main.write({ '.gitignore': '*private*\n' }).edit('private')
  expect(() => claimCard(at(one), { card: 'private' })).toThrow('git ignores private on main')
  one.write({ '.gitignore': '*private*\n' })
  expect(claimCard(at(one), { card: 'private' }).card.assignee).toBe('one')
})
