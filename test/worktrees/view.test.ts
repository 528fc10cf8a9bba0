// What one checkout sees of the others. Every card here is edited by hand: the cards are the truth.

import { spawnSync } from 'node:child_process'
import { readdirSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test, vi } from 'vitest'
import { openWorkspace, readBoard } from '../../src/app/workspace.js'
import { now } from '../../src/io/clock.js'
import { readParallel, watchedBy } from '../../src/io/worktrees/read-parallel.js'
import { cardJson } from '../../src/report/tasks/json.js'
import { isQuiet } from '../../src/tasks/read/elsewhere.js'
import { taskView } from '../../src/tasks/state.js'
import { makeBundle } from '../support/files.js'
import { card, makeClone, pathOf, stemOf, Tree } from './scene.js'

const HOUR = 3_600_000

function viewOf({ root }, time = Date.now()) {
  return taskView(readBoard(openWorkspace({ root })), { ...now(), time }, readParallel(root))
}

/** The cards that are not as this checkout's files have them, and where their work is. */
function seen(tree) {
  const view = viewOf(tree)
  expect(view.parallel.unread).toEqual([])
  const lines = [...view.merged.keys()].flatMap((stem) => {
    const [shown] = view.board.cardsWith(stem)
    if (shown.document.equals(view.own.cardsWith(stem)[0]?.document)) return []
    const { status, elsewhere, conflicts } = cardJson(view, shown)
    const where = elsewhere ? ` by ${elsewhere.by} on ${elsewhere.branch}` : ''
    return `${stem.slice(16)}: ${conflicts.length > 0 ? `conflict on ${conflicts.map(({ field }) => field)}` : status + where}`
  })
  return [...lines, ...[...view.deleted.keys()].map((stem) => `${stem.slice(16)}: deleted`)].sort()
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
    expect(seen(main)).toEqual(held)
    rmSync(one.top, { recursive: true })
    expect(seen(main)).toEqual(held)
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
      'c: paused',
      'd: blocked by agent-a on one',
      'e: drafting',
      'f: done by one on one',
    ]
    expect(seen(main)).toEqual(expected)
    one.save()
    expect(seen(main)).toEqual(expected)
  })

  test('ends when it is given back, committed or not, also on a branch that was left at the claim', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a').save()
    one.git('branch', 'backup')
    one.edit('a')
    expect(seen(main)).toEqual([])
    one.save()
    expect(seen(main)).toEqual([])
    one.hold('a', 'agent-a').save()
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
  })

  test('that a worktree only inherited is none of its own', () => {
    const main = makeClone()
    const old = main.add('old')
    const heir = main.hold('a', 'agent-a').save().add('heir').seed({ 'code.txt': '' })
    expect(seen(old)).toEqual(['a: processing by agent-a on main'])
    expect(seen(heir)).toEqual([])
    main.edit('a')
    expect([seen(old), seen(main), seen(heir)]).toEqual([[], [], ['a: drafting']])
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
    expect(seen(one)).toEqual(['a: processing'])
  })

  test('by two is a conflict for all, unless one of them took it over in 0.3.0', () => {
    const main = makeClone()
    const [one, two] = [main.add('one').hold('a', 'one'), main.add('two').hold('a', 'two')]
    expect([main, one, two].flatMap(seen)).toEqual(Array(3).fill('a: conflict on assignee'))
    two.hold('a', 'two', { takenOver: '2026-03-02T10:00:00.000Z' })
    const byTwo = ['a: processing by two on two']
    expect([main, one, two].map(seen)).toEqual([byTwo, byTwo, []])
  })

  test('is quiet when neither its card nor its branch has changed for a day', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a')
    const isQuietIn = (hours) => {
      const view = viewOf(main, Date.now() + hours * HOUR)
      return isQuiet(view, view.board.cardsWith(stemOf('a'))[0])
    }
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
    expect(seen(old)).toEqual([])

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

  test('by a squash into a card that had changed here too is not elsewhere', () => {
    const main = makeClone()
    main.add('one').hold('a', 'one').save()
    const reworded = (fields) => ({ [pathOf('a')]: card('a', fields).replace('About', 'All about') })
    main.seed(reworded({})).git('merge', '--squash', 'one')
    expect(seen(main.save().seed(reworded({})))).toEqual([])
  })

  test('is not revived by an old branch in a shallow clone', () => {
    const main = makeClone()
    main.git('branch', 'old')
    rmSync(main.hold('a', 'agent-a').path(pathOf('b')))
    main.save().git('clone', '--quiet', '--depth=1', '--no-local', '--no-single-branch', '.', '../shallow')
    expect(seen(new Tree(main.path('../shallow'), main.env))).toEqual([])
  })

  test('is not confused with the same claim made again', () => {
    const main = makeClone()
    main.hold('a', 'agent-a').save().edit('a').save()
    main.add('one').hold('a', 'agent-a').save()
    main.seed({ 'code.txt': '' })
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
  })
})

test('a card that is deleted anywhere is gone, unless another place has changed it', () => {
  const main = makeClone()
  const one = main.add('one').edit('early').edit('a', { status: 'paused' }).save().edit('late')
  for (const slug of ['a', 'b']) rmSync(main.path(pathOf(slug)))
  expect(seen(main)).toEqual([
    'a: paused by one on one',
    'early: drafting by one on one',
    'late: drafting by one on one',
  ])
  expect(seen(one)).toEqual(['b: deleted'])
  main.git('worktree', 'remove', '--force', one.top)
  expect(seen(main)).toEqual(['a: paused by one on one', 'early: drafting by one on one'])
})

describe('a branch is a source', () => {
  function withRemote() {
    const origin = makeClone()
    origin.git('clone', '--quiet', '.', '../clone')
    return { origin, clone: new Tree(origin.path('../clone'), origin.env) }
  }

  test('if it was fetched from the remote of the default branch, and from no other', () => {
    const { origin, clone } = withRemote()
    origin.add('theirs').hold('a', 'agent-a').save()
    expect(seen(clone)).toEqual([])
    clone.git('remote', 'add', '--fetch', 'fork', origin.top)
    clone.add('review', { options: ['-b', 'review', '--track'], from: 'fork/theirs' }).hold('b', 'outsider')
    clone.add('loose', { options: ['--detach'], from: 'fork/theirs' })
    expect(seen(clone)).toEqual([])
    clone.git('fetch', '--quiet', 'origin')
    expect(seen(clone)).toEqual(['a: processing by agent-a on origin/theirs'])
  })

  test("unless it is a pull request's", () => {
    const { origin, clone } = withRemote()
    const theirs = origin
      .add('theirs', { options: ['--detach'] })
      .edit('planted')
      .save()
    theirs.git('update-ref', 'refs/pull/7/head', 'HEAD')
    clone.git('config', '--add', 'remote.origin.fetch', '+refs/pull/*/head:refs/remotes/origin/pr/*')
    clone.git('fetch', '--quiet')
    clone.git('branch', '--track', 'pr-7', 'origin/pr/7')
    clone.add('review', { options: [], from: 'pr-7' }).hold('b', 'outsider')
    expect(seen(clone)).toEqual([])
  })

  test("nor is a detached worktree at an outsider's commit, whatever is committed on top", () => {
    const { origin, clone } = withRemote()
    origin
      .add('theirs', { options: ['--detach'] })
      .edit('planted')
      .save()
      .git('update-ref', 'refs/pull/7/head', 'HEAD')
    clone.git('fetch', '--quiet', 'origin', 'pull/7/head')
    clone.add('review', { options: ['--detach'], from: 'FETCH_HEAD' }).save()
    expect(seen(clone)).toEqual([])
  })

  test.each([
    [['fetch', 'origin', 'pull/7/head:review']],
    [['fetch', '--quiet', 'origin', '+refs/pull/7/head:review']],
    [
      ['switch', '-c', 'review'],
      ['pull', '--ff-only', 'origin', 'pull/7/head'],
      ['switch', 'main'],
    ],
  ])('nor is a branch that tracks nothing and got a pull request by %j', (...commands) => {
    const { origin, clone } = withRemote()
    const theirs = origin.add('theirs', { options: ['--detach'] })
    theirs.edit('planted').save().git('update-ref', 'refs/pull/7/head', 'HEAD')
    for (const command of commands) clone.git(...command)
    expect(seen(clone)).toEqual([])
    const review = clone.add('review', { options: [], from: 'review' }).hold('b', 'outsider').save()
    expect(seen(clone)).toEqual([])
    // Whoever publishes it has made it their own.
    review.git('push', '--quiet', '--set-upstream', 'origin', 'review')
    expect(seen(clone)).toContain('b: processing by outsider on review')
  })

  test('with its cards as they were last readable', () => {
    const main = makeClone()
    const one = main
      .add('one')
      .hold('a', 'agent-a')
      .save()
      .seed({ [pathOf('a')]: 'Oops.' })
    main.git('worktree', 'remove', one.top)
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
    expect(viewOf(main).parallel.sources).toMatchObject([{ place: { name: 'one' }, damaged: [stemOf('a')] }])
  })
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
    const main = makeClone([]).seed({ '.gitignore': 'tasks\n' })
    const one = main.add('one').hold('a', 'agent-a')
    const linked = main.add('linked')
    rmSync(linked.root, { recursive: true })
    symlinkSync(main.root, linked.root, 'junction')
    main.hold('b', 'agent-b')
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
    expect(seen(one)).toEqual(['b: processing by agent-b on main'])
  })

  test('damaged cards, an unrelated branch and a broken one', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a').save()
    const wrapped = `\`\`\`markdown\n${card('c', { status: 'processing' })}\`\`\`\n`
    one.write({ [pathOf('a')]: '', [pathOf('b')]: Buffer.from([0xff, 0, 1]), [pathOf('c')]: wrapped })
    one.write({ 'tasks/one-shots/README.md': '# Notes\n', [`${pathOf('a').slice(0, -3)}/x.md`]: card('x') })
    main.git('branch', 'pages', main.git('commit-tree', '-m', 'pages', main.git('mktree')))
    main.write({ '.git/refs/heads/broken': `${'1'.repeat(40)}\n` })
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
    expect(viewOf(main).parallel.sources.flatMap(({ damaged }) => damaged)).toEqual(['a', 'b', 'c'].map(stemOf))
  })

  test.each([
    ['that git cannot read', (main) => main.write({ '.git/worktrees/two/index': 'damaged' }), 'git: '],
    ['that is half made', (main) => rmSync(main.path('.git/worktrees/two/index')), 'git has not finished making it'],
    ['whose board is gone', (_, two) => rmSync(two.root, { recursive: true }), 'the board is gone'],
  ])('a worktree %s is named, and the others still count', (_, damage, cause) => {
    const main = makeClone()
    main.add('one').hold('a', 'agent-a')
    const two = main.add('two')
    damage(main, two)
    const { merged, deleted, parallel } = viewOf(main)
    expect([...merged.keys(), ...deleted.keys()]).toEqual([stemOf('a')])
    expect(parallel.unread).toEqual([expect.stringContaining(`cannot read the worktree ${two.top}: ${cause}`)])
  })

  test('a separate git directory, and a worktree that was moved by hand', () => {
    const main = makeClone(['a', 'b'], '--separate-git-dir=../separate.git').hold('a', 'agent-a')
    renameSync(main.add('one').hold('b', 'agent-b').top, main.path('../moved'))
    const moved = new Tree(main.path('../moved'), main.env)
    // Each is known from its first command on.
    viewOf(main)
    expect([seen(moved), seen(main)]).toEqual([
      ['a: processing by agent-a on main'],
      ['b: processing by agent-b on one'],
    ])
  })

  test('a board that one branch has moved', () => {
    const main = makeClone()
    const [one, two] = [main.add('one').hold('a', 'agent-a').save(), main.add('two').hold('b', 'agent-b')]
    main.hold('c', 'agent-c').git('mv', 'tasks', 'board')
    main.save()
    const held = [
      'a: processing by agent-a on one',
      'b: processing by agent-b on two',
      'c: processing by agent-c on main',
    ]
    expect(seen({ root: main.path('board') })).toEqual(held.slice(0, 2))
    expect([seen(one), seen(two)]).toEqual([held.slice(1), [held[0], held[2]]])
  })

  test('from a hook, whose variables name its own checkout', () => {
    const main = makeClone()
    main.add('one').hold('a', 'agent-a')
    vi.stubEnv('GIT_DIR', main.path('.git'))
    vi.stubEnv('GIT_INDEX_FILE', main.path('.git/index'))
    vi.stubEnv('GIT_WORK_TREE', main.top)
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
  })

  test('a claim that is committed while it is being read', () => {
    const main = makeClone()
    const one = main.add('one').hold('a', 'agent-a')
    const git = spawnSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).stdout.trim()
    const commitFirst = `[ "$1" != status ] || '${git}' commit --quiet --all --message=claim >/dev/null\nexec '${git}' "$@"`
    main.writeProgram('../bin/git', `#!/bin/sh\n${commitFirst}\n`)
    vi.stubEnv('PATH', main.path('../bin'))
    expect(seen(main)).toEqual(['a: processing by agent-a on one'])
    expect(one.git('log', '-1', '--format=%s')).toBe('claim')
  })

  test('no git runs outside a repository', () => {
    const bundle = makeBundle({})
    makeClone()
    withoutGit()
    expect(seen(bundle)).toEqual([])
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
