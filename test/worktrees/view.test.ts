// What one checkout sees of the others. Every card here is edited by hand: the cards are the truth.

import { readdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test, vi } from 'vitest'
import { openWorkspace, readBoard } from '../../src/app/workspace.js'
import { watchedBy } from '../../src/io/worktrees/clone.js'
import { readParallel } from '../../src/io/worktrees/read-elsewhere.js'
import { makeBundle } from '../support/files.js'
import { card, makeClone, pathOf, stemOf, Tree } from './scene.js'

const HOUR = 3_600_000

function parallelOf({ root }, time = Date.now()) {
  const parallel = readParallel(root, time)
  return { ...parallel, elsewhere: parallel.elsewhereOf(readBoard(openWorkspace({ root }))) }
}

function seen(tree) {
  const { elsewhere, unread } = parallelOf(tree)
  expect(unread).toEqual([])
  const lines = [...elsewhere.values()].map(
    (one) => `${one.stem.slice(16)}: ${one.status} by ${one.by} on ${one.branch}`,
  )
  return lines.sort()
}

const withoutGit = () => vi.stubEnv('PATH', '')
/** Files that have only just changed are not trusted to a cache. */
const settle = () => setTimeout(120)

describe('a claim', () => {
  test('shows at once, lasts through its commit and its worktree, and ends with the branch', () => {
    const main = makeClone()
    const one = main.add('team/one').hold('a', 'agent-a')
    const held = ['a: processing by agent-a on team/one']
    expect(seen(main)).toEqual(held)
    expect(seen(one)).toEqual([])
    one.save()
    expect(parallelOf(main).elsewhere.get(stemOf('a'))).toMatchObject({ kind: 'claimed', root: one.root })
    rmSync(one.top, { recursive: true })
    expect(parallelOf(main).elsewhere.get(stemOf('a'))).toMatchObject({ kind: 'claimed', root: null })
    main.git('worktree', 'prune')
    main.git('pack-refs', '--all')
    expect(seen(main)).toEqual(held)
    main.git('branch', '-D', 'team/one')
    expect(seen(main)).toEqual([])
  })

  test('is any status past drafting, but paused and blocked need an assignee', () => {
    const main = makeClone(['a', 'b', 'c', 'd', 'e', 'f'])
    const one = main.add('one').edit('a', { status: 'processing' }).edit('b', { status: 'validating' })
    one.edit('c', { status: 'paused' }).hold('d', 'agent-a', { status: 'blocked' })
    one.edit('e', { assignee: 'agent-a' }).finish('f')
    const expected = [
      'a: processing by one on one',
      'b: validating by one on one',
      'c: paused by one on one',
      'd: blocked by agent-a on one',
      'f: done by one on one',
    ]
    expect(seen(main)).toEqual(expected)
    one.save()
    expect(seen(main)).toEqual(expected)
    const kinds = ['c', 'd'].map((slug) => parallelOf(main).elsewhere.get(stemOf(slug)).kind)
    expect(kinds).toEqual(['stopped', 'claimed'])
  })

  test('ends when it is given back, committed or not, also on a branch that was left at the claim', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a').save()
    one.git('branch', 'backup')
    one.edit('a', { assignee: 'agent-a' })
    expect(seen(main)).toEqual([])
    one.save()
    expect(seen(main)).toEqual([])
    one.hold('a', 'agent-a').save()
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
  })

  test('that a worktree only inherited is none of its own', () => {
    const main = makeClone()
    const old = main.add('old')
    const heir = main.hold('a', 'agent-a').save().add('heir').edit('b', { priority: 'P1' }).save()
    expect(seen(old)).toEqual(['a: processing by agent-a on main'])
    expect(seen(heir)).toEqual([])
    main.edit('a')
    expect([seen(old), seen(main)]).toEqual([[], []])
    main.save()
    expect([seen(old), seen(main)]).toEqual([[], []])
  })

  test('is not brought back by a merge that dropped it', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a').hold('b', 'agent-a').save()
    main.edit('a', { status: 'paused' }).hold('c', 'agent-b').save()
    one.git('merge', '--quiet', '--strategy=ours', '--no-commit', 'main')
    one.edit('a', { status: 'paused' }).hold('c', 'agent-b').save()
    main.edit('c').save()
    expect(seen(main)).toEqual(['b: processing by agent-a on one'])
  })

  test('lasts while its branch is being rebased', () => {
    const main = makeClone()
    const one = main.add('one').seed({ 'code.txt': 'one' }).hold('a', 'agent-a').save()
    main.seed({ 'code.txt': 'main' })
    expect(one.run('git', 'rebase', 'main').status).toBe(1)
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
    expect(seen(one)).toEqual([])
  })

  test('goes to whoever took it over last, and back when they let go', () => {
    const main = makeClone()
    const [one, two] = [main.add('one').hold('a', 'one'), main.add('two').hold('a', 'two')]
    const [byOne, byTwo] = [['a: processing by one on one'], ['a: processing by two on two']]
    expect([seen(one), seen(two)]).toEqual([byTwo, byOne])
    two.hold('a', 'two', { takenOver: '2026-03-02T10:00:00.000Z' })
    expect([main, one, two].map(seen)).toEqual([byTwo, byTwo, []])
    two.edit('a', { takenOver: '2026-03-02T10:00:00.000Z' })
    expect([main, one, two].map(seen)).toEqual([byOne, [], byOne])
  })

  test('is quiet when neither its card nor its branch has changed for a day', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a')
    const isQuietIn = (hours) => parallelOf(main, Date.now() + hours * HOUR).elsewhere.get(stemOf('a')).isQuiet
    expect([isQuietIn(23), isQuietIn(25)]).toEqual([false, true])
    const later = new Date(Date.now() + 2 * HOUR)
    utimesSync(one.path(pathOf('a')), later, later)
    expect([isQuietIn(25), isQuietIn(27)]).toEqual([false, true])
    one.with({ GIT_COMMITTER_DATE: new Date(Date.now() + 4 * HOUR).toISOString() }).seed({ 'code.txt': '' })
    expect([isQuietIn(27), isQuietIn(29)]).toEqual([false, true])
  })
})

describe('what has reached this branch', () => {
  test.each([
    ['a merge', [['merge', '--no-edit', 'one']]],
    [
      'a squash',
      [
        ['merge', '--squash', 'one'],
        ['commit', '--message=squash'],
      ],
    ],
    ['a rebase', [['cherry-pick', 'main..one']]],
  ])('by %s is not elsewhere, even after it has changed here', (_, commands) => {
    const main = makeClone()
    const old = main.add('old')
    const one = main.add('one').hold('a', 'one').hold('b', 'one').save().finish('b').edit('made').save()
    main.seed({ 'code.txt': '' })
    for (const command of commands) main.git(...command)
    expect(seen(main)).toEqual([])

    for (const path of [pathOf('made'), pathOf('b', 'archive/one-shots')]) rmSync(main.path(path))
    main.edit('a').edit('b')
    expect(seen(main)).toEqual([])
    main.save()
    expect(seen(main)).toEqual([])
    expect(seen(old).filter((line) => !line.startsWith('made'))).toEqual([])

    one.finish('a').save()
    expect(seen(main)).toEqual(['a: done by one on one'])
  })

  test('is found by a search that goes on from the last one, and forgotten with a reset', () => {
    const main = makeClone()
    main.add('one').hold('a', 'one').save()
    expect(seen(main)).toEqual(['a: processing by one on one'])
    main.git('merge', '--squash', 'one')
    expect(seen(main.save().edit('a').save())).toEqual([])
    expect(seen(main.save())).toEqual([])
    main.git('reset', '--hard', 'HEAD~3')
    expect(seen(main.save())).toEqual(['a: processing by one on one'])
  })

  test('is not confused with the same claim made again', () => {
    const main = makeClone()
    main.hold('a', 'agent-a').save().edit('a').save()
    main.add('one').hold('a', 'agent-a').save()
    main.seed({ 'code.txt': '' })
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
  })
})

test('a card made elsewhere is read from there, and one deleted here is not new', () => {
  const main = makeClone()
  const one = main.add('one').edit('early').edit('a', { status: 'paused' }).save()
  one.edit('early', { title: 'Renamed' }).save().edit('late')
  rmSync(main.path(pathOf('a')))
  const titles = () => [...parallelOf(main).elsewhere.values()].map((e) => e.card().frontmatter.intendedValue('title'))
  expect(seen(main)).toEqual(['early: drafting by one on one', 'late: drafting by one on one'])
  expect(titles().sort()).toEqual(['Renamed', 'late'])
  main.git('worktree', 'remove', '--force', one.top)
  expect(titles()).toEqual(['Renamed'])
})

describe('clones of every shape', () => {
  test('a bare repository, with a detached worktree', () => {
    const origin = makeClone(['a', 'b'], '--object-format=sha256')
    origin.git('clone', '--quiet', '--bare', '.', '../bare/.git')
    const bare = new Tree(origin.path('../bare'), origin.env)
    const one = bare.add('one', { at: 'one' }).hold('a', 'agent-a')
    const loose = bare.add('loose', { options: ['--detach'] }).edit('b', { status: 'processing' })
    expect(seen(loose.save())).toEqual(['a: processing by agent-a on one'])
    expect(seen(one)).toEqual(['b: processing by loose on null'])
  })

  test('a worktree inside the main one', () => {
    const main = makeClone().hold('b', 'agent-b')
    const one = main.add('one', { at: '.claude/worktrees/one' }).hold('a', 'agent-a')
    expect([seen(main), seen(one)]).toEqual([['a: processing by agent-a on one'], ['b: processing by agent-b on main']])
    expect(watchedBy(main.root).roots).toEqual([one.root])
    expect(watchedBy(main.root).gitFolders).toContain(main.path('.git/worktrees/one'))
    rmSync(one.path('.git'))
    expect(seen(main)).toEqual([])
  })

  test('a board that git ignores, and one that is shared by a link', () => {
    const main = makeClone([]).seed({ '.gitignore': 'tasks\n' }).edit('a')
    const one = main.add('one').hold('a', 'agent-a')
    const linked = main.add('linked')
    rmSync(linked.root, { recursive: true })
    symlinkSync(main.root, linked.root, 'junction')
    main.hold('b', 'agent-b')
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
    expect(seen(one)).toEqual(['b: processing by agent-b on main'])
  })

  test('a worktree with no board, damaged cards, an unrelated branch and a broken one', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a').save()
    rmSync(one.add('empty').root, { recursive: true })
    const wrapped = `\`\`\`markdown\n${card('c', { status: 'processing' })}\`\`\`\n`
    one.write({ [pathOf('a')]: '', [pathOf('b')]: Buffer.from([0xff, 0, 1]), [pathOf('c')]: wrapped })
    one.write({ 'tasks/one-shots/README.md': '# Notes\n', [`${pathOf('a').slice(0, -3)}/x.md`]: card('x') })
    main.git('branch', 'pages', main.git('commit-tree', '-m', 'pages', main.git('mktree')))
    main.write({ '.git/refs/heads/broken': `${'1'.repeat(40)}\n` })
    expect(seen(main)).toEqual(['a: processing by agent-a on one', 'c: processing by one on one'])
  })

  test('a worktree that git cannot read is named, and the others still count', () => {
    const main = makeClone()
    main.add('one').hold('a', 'agent-a')
    const two = main.add('two')
    main.write({ '.git/worktrees/two/index': 'damaged' })
    const { elsewhere, unread } = parallelOf(main)
    expect([...elsewhere.keys()]).toEqual([stemOf('a')])
    expect(unread).toEqual([expect.stringContaining(`cannot read the worktree ${two.top}: git: `)])
  })

  test('no git runs, and nothing is written, outside git or with nothing beside this branch', () => {
    const main = makeClone()
    main.git('branch', 'same')
    withoutGit()
    expect([seen(main), seen(makeBundle({}))]).toEqual([[], []])
    expect(readdirSync(main.path('.git'))).not.toContain('.ouro-task-lint')
  })
})

describe('the cache', () => {
  test('spares git, and misses no edit in place that keeps the size and the modification time', async () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a').save().hold('b', 'agent-b')
    utimesSync(one.path(pathOf('b')), 1e9, 1e9)
    await settle()
    const before = seen(main)
    const { PATH } = process.env
    withoutGit()
    expect(seen(main)).toEqual(before)

    vi.stubEnv('PATH', PATH)
    utimesSync(one.hold('b', 'agent-c').path(pathOf('b')), 1e9, 1e9)
    expect(seen(main)).toEqual(['a: processing by agent-a on one', 'b: processing by agent-c on one'])
  })

  test('may be damaged, or impossible to write', async () => {
    const main = makeClone()
    main.add('one').hold('a', 'agent-a').save().hold('b', 'agent-b')
    await settle()
    const before = seen(main)
    const folders = ['.git/.ouro-task-lint', '.git/worktrees/one/.ouro-task-lint'].map((path) => main.path(path))
    for (const folder of folders) for (const name of readdirSync(folder)) writeFileSync(`${folder}/${name}`, '{"for')
    expect(seen(main)).toEqual(before)
    for (const folder of folders) {
      rmSync(folder, { recursive: true })
      writeFileSync(folder, '')
    }
    expect(seen(main)).toEqual(before)
  })
})
