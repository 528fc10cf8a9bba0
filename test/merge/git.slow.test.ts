// Each thing that git does to cards, on real repositories.

import { readFileSync, rmSync, statSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { applyFixes, lint, lintChange, mergeBranch, planFixes, undo } from '../../src/library/index.js'
import { treeOf } from '../support/files.js'
import { active, archived, Branches, LONG_NOTE, STAMP } from './branches.js'

/** Cards from one template are more like each other than like themselves with a long note. */
const TEMPLATE = ['Goal', 'Context', 'Plan', 'Risks']
  .map((name) => `## ${name}\n\n${`Say what the ${name} is. `.repeat(9)}\n`)
  .join('\n')
const alike = (title) => ({ title, body: TEMPLATE })
const finishAndMake = (scene) => scene.set('login', { fields: ['status=done'], note: LONG_NOTE }).new(alike('Next'))
const withLogin = (options?) => new Branches(options).new(alike('Login'))
const prioritizeByHand = (scene) =>
  scene.write({ [active('login')]: scene.files[active('login')].replace('## Risks', 'priority: P1\n\n$&') })
const prioritize = (scene) => scene.set('login', 'priority=P1')
const fix = ({ board }, id, option, since?) => applyFixes(planFixes(board, { id, option, since }))

function expectEditOnItsCard({ files }) {
  expect(Object.keys(files).sort()).toEqual([archived('login'), active('next')])
  expect(files[archived('login')]).toMatch(/status: done.*priority: P1.*cookie/s)
  expect(files[active('next')]).not.toContain('priority')
}

function expectStaged(scene) {
  expect(scene.merge()).toMatchObject({ finished: true, issues: [], unmerged: [] })
  expect(scene.repo.git('status', '--porcelain')).not.toMatch(/^.\S/m)
}

describe('the driver', () => {
  test('merges fields and notes, and leaves other files to git', () => {
    const doc = (one, two) => ({ 'one-shots/README.md': `${one}\n\nb\n\nc\n\n${two}\n` })
    const scene = new Branches({ driver: true }).new('Login').write(doc('a', 'd'))
    scene.diverge(
      (s) => s.set('login', { fields: ['priority=P1'], note: 'One' }).write(doc('A', 'd')),
      (s) => s.set('login', { fields: ['assignee=agent-b'], note: 'Two' }).write(doc('a', 'D')),
    )
    expect(scene.git('merge', 'side').status).toBe(0)
    expect(scene.files).toEqual({
      [active('login')]: expect.stringMatching(
        /priority: P1\nassignee: agent-b\n(?:.*\n)*---\n\n> .*\n> One\n\n> .*\n> Two\n$/,
      ),
      ...doc('A', 'D'),
    })
  })

  test.each([
    ['rebase', finishAndMake, prioritize],
    ['cherry-pick', prioritize, finishAndMake],
  ])('stops a %s that would put an edit on another card', (how, ours, theirs) => {
    const scene = withLogin({ driver: true }).diverge(ours, theirs)
    const { status, output } = how === 'rebase' ? scene.git(how, 'main', 'side') : scene.git(how, 'side')
    expect([status, output]).toEqual([1, expect.stringContaining(`git takes ${STAMP}-login for ${STAMP}-next`)])
    if (how === 'rebase') fix(scene, 'merge-conflict', 1)
    else expectStaged(scene)
    expectEditOnItsCard(scene)
    expectStaged(scene)
    expectEditOnItsCard(scene)
  })

  test('follows a card that was renamed', () => {
    const rename = ({ repo }) => repo.git('mv', `tasks/${active('login')}`, `tasks/${active('sign-in')}`)
    const noted = (scene) => rename(scene.set('login', { note: 'One' }))
    const scene = new Branches({ driver: true }).new('Login').diverge(noted, prioritize)
    expect(scene.git('merge', 'side').status).toBe(0)
    expect(scene.files).toEqual({ [active('sign-in')]: expect.stringMatching(/priority: P1.*One/s) })
  })

  test('in a rebase, leaves the stem to the card that later commits mean', () => {
    const make = (who) => (scene) => scene.new('Login', `requester=${who}`)
    const link = (who) => (scene) => scene.new(`Of ${who}`, 'depends_on=login')
    const scene = new Branches({ driver: true }).diverge((s) => link('a')(make('a')(s)), make('b'), link('b'))
    scene.git('rebase', 'main', 'side')
    fix(scene, 'merge-conflict', 'keep-both')
    expect(scene.merge()).toMatchObject({ kind: 'rebase', finished: true })
    expect(scene.git('rebase', '--continue').status).toBe(0)
    expect(scene.files).toEqual({
      [active('login')]: expect.stringContaining('requester: b'),
      [active('login-2')]: expect.stringContaining('requester: a'),
      [active('of-a')]: expect.stringContaining('-login-2\n'),
      [active('of-b')]: expect.stringContaining('-login\n'),
    })
  })

  test('keeps apart two cards with one stem, also in the next merge', () => {
    const make = (who) => (scene) => scene.new('Login', `requester=${who}`).new(`Of ${who}`, 'depends_on=login')
    const scene = new Branches({ driver: true }).diverge(make('a'), make('b'))
    expect(scene.git('merge', 'side').output).toContain('two cards have the stem')
    expect(scene.merge().renamed).toEqual([{ side: 'theirs', from: `${STAMP}-login`, to: `${STAMP}-login-2` }])
    scene.commit().git('switch', 'side')
    scene.apartFrom('main', prioritize).git('switch', 'main')
    expect(scene.git('merge', 'side').status).toBe(1)
    expectStaged(scene)
    expect(scene.files).toEqual({
      [active('login')]: expect.stringMatching(/requester: a\n(?!.*priority)/s),
      [active('login-2')]: expect.stringMatching(/requester: b\n.*priority: P1/s),
      [active('of-a')]: expect.stringContaining('-login\n'),
      [active('of-b')]: expect.stringContaining('-login-2\n'),
    })
  })
})

describe('merge', () => {
  test('finishes a card with its edits, work files and links; a dry run and an undo leave what git left', () => {
    const work = active('login').slice(0, -3)
    const large = Buffer.alloc(2 ** 20 + 9, 0xfe)
    const scene = new Branches().new('Login').write({ [`${work}/plan.md`]: 'Plan\n' })
    scene.diverge(
      (s) => s.set('login', { fields: ['status=done'], note: LONG_NOTE }),
      (s) => {
        s.set('login', 'assignee=agent-b').write({ [`${work}/logs/dump.bin`]: large })
        s.set('login', { note: `[Plan](${STAMP}-login/plan.md)`, fields: ['priority=P1'] })
        s.write({ 'README.md': `[Login](${active('login')})\n` })
      },
    )
    expect(scene.git('merge', 'side').status).toBe(1)
    const left = treeOf(scene.board.root)
    expect(scene.merge({ dryRun: true })).toMatchObject({ finished: true, diff: expect.stringContaining('+priority') })
    expect(scene.repo.git('ls-files', '--unmerged')).not.toBe('')
    scene.merge()
    undo(scene.board)
    expect(treeOf(scene.board.root)).toEqual(left)
    expectStaged(scene)
    expect(readFileSync(`${scene.board.root}/archive/${work}/logs/dump.bin`).equals(large)).toBe(true)
    expect(scene.files).toEqual({
      [archived('login')]: expect.stringMatching(/status: done.*priority: P1.*cookie.*\[Plan/s),
      [`archive/${work}/plan.md`]: 'Plan\n',
      [`archive/${work}/logs/dump.bin`]: expect.any(String),
      'README.md': `[Login](${archived('login')})\n`,
    })
    expect(statSync(`${scene.board.root}/${work}`, { throwIfNoEntry: false })).toBeUndefined()
  })

  test.each([
    ['keep-ours', 'a'],
    ['keep-theirs', 'b'],
  ])('leaves two claims in conflict on the assignee alone, until %s', (option, who) => {
    const claim = (name) => (s) => s.set('login', { fields: ['status=processing', `assignee=${name}`], note: name })
    const scene = new Branches().new('Login').diverge(claim('a'), claim('b'))
    scene.git('merge', 'side')
    for (const run of [expect.any(Number), null])
      expect(scene.merge()).toMatchObject({ finished: false, run, issues: [{ code: 'merge-conflict' }] })
    expect(scene.files[active('login')]).toContain('<<<<<<< ours\nassignee: a\n=======\nassignee: b\n>>>>>>> theirs\n')
    expect(scene.repo.commit().output).toContain('unmerged')
    fix(scene, 'merge-conflict', option)
    expectStaged(scene)
    expectStaged(scene)
    expect(scene.files[active('login')]).toMatch(new RegExp(`assignee: ${who}\n[^]*---\n\n> .*\n> a\n\n> .*\n> b\n$`))
  })

  test.each([
    ['keep-theirs', active('login')],
    ['keep-ours', `.trash/${active('login')}`],
  ])('a card that is deleted and edited is a conflict, until %s', (option, path) => {
    const remove = ({ repo }) => repo.git('rm', `tasks/${active('login')}`)
    const scene = new Branches().new('Login').diverge(remove, prioritize)
    scene.git('merge', 'side')
    expect(scene.merge().issues).toMatchObject([{ code: 'merge-conflict' }])
    fix(scene, 'merge-conflict', option)
    expect(scene.merge().finished).toBe(true)
    expect(scene.files).toEqual({ [path]: expect.stringContaining('priority: P1') })
  })

  test('can be given up after an undo, and keeps the line breaks of the checkout', () => {
    const scene = new Branches().new('Login').diverge(prioritize, finishAndMake)
    scene.repo.git('config', 'core.autocrlf', 'true')
    const before = scene.repo.git('write-tree')
    scene.git('merge', '--no-commit', 'side')
    expectStaged(scene)
    expect(scene.files[archived('login')]).toContain('priority: P1\r\n')
    undo(scene.board)
    scene.repo.git('add', 'tasks')
    scene.repo.git('merge', '--abort')
    expect([scene.repo.git('write-tree'), scene.repo.git('status', '--porcelain')]).toEqual([before, ''])
  })

  test('keeps what was changed since git stopped, and stages no other work', () => {
    const scene = withLogin().new('Spare').diverge(finishAndMake, prioritizeByHand)
    scene.set('spare', 'priority=P4').git('merge', '--no-commit', 'side')
    scene.set('next', { note: 'Later' }).merge()
    expect(scene.files[active('next')]).toMatch(/^(?!.*priority).*Later/s)
    expect(scene.files[archived('login')]).toContain('priority: P1')
    expect(scene.repo.git('diff', '--name-only')).toBe(`tasks/${active('spare')}`)
  })

  test('reports what the sides break together, and stages its fix', () => {
    const scene = new Branches().new('Login').new('Keys')
    scene.diverge(
      (s) => s.set('login', 'depends_on+=keys'),
      ({ repo }) => repo.git('rm', `tasks/${active('keys')}`),
    )
    scene.git('merge', '--no-commit', 'side')
    expect(scene.merge()).toMatchObject({ finished: false, issues: [{ code: 'link-broken-dependency' }] })
    fix(scene, 'link-broken-dependency', 'remove')
    expectStaged(scene)
  })

  test('takes a new card back out of the archive, where git has moved a whole collection', () => {
    const scene = new Branches().new('Login')
    for (const name of ['one-shots/.gitkeep', 'ongoing']) rmSync(scene.repo.path('tasks', name), { recursive: true })
    scene.diverge(
      (s) => s.set('login', 'status=done'),
      (s) => s.new('Next'),
    )
    expect(scene.git('merge', 'side').output).toContain('file location')
    expectStaged(scene)
    expect(Object.keys(scene.files).sort()).toEqual([archived('login'), active('next')])
  })

  test('does not take a new card of the same title for the finished one', () => {
    const again = (s) => s.set('login', { fields: ['status=done'], note: LONG_NOTE }).new('Login')
    const scene = new Branches().new('Login').diverge(again, prioritize)
    scene.git('merge', '--no-commit', 'side')
    expectStaged(scene)
    expect(scene.files[archived('login')]).toContain('priority: P1')
    expect(scene.files[active('login-2')]).not.toContain('priority')
  })

  test('follows a card that a fix has moved into a collection, and a board that has moved', () => {
    const text = '---\nkind: task\ntype: one-shot\nstatus: drafting\n---\n'
    const scene = new Branches().new('Login').write({ 'stray.md': text })
    scene.diverge(
      (s) => prioritize(s).write({ 'stray.md': `${text}\nA note.\n` }),
      ({ repo }) => {
        repo.git('mv', 'tasks/stray.md', `tasks/${active('stray')}`)
        repo.git('mv', 'tasks', 'board')
      },
    )
    scene.git('merge', '--no-commit', 'side')
    scene.board.root = scene.repo.path('board')
    expectStaged(scene)
    expect(scene.files).toEqual({
      [active('login')]: expect.stringContaining('priority: P1'),
      [active('stray')]: expect.stringContaining('A note.'),
    })
  })

  test('knows a card that was squashed in before', () => {
    const scene = new Branches().diverge(
      (s) => s.new('Other'),
      (s) => s.new('Login'),
    )
    scene.git('merge', '--squash', 'side')
    scene.commit().set('login', 'status=done').commit().git('switch', 'side')
    scene.apartFrom('main', prioritize).git('switch', 'main')
    scene.git('merge', '--squash', 'side')
    const { diff } = planFixes(scene.board, { rule: 'merge-misplaced', option: 'unite' })
    expect(diff).toContain('+priority: P1')
    expectStaged(scene)
    expect(scene.files).toEqual({
      [active('other')]: expect.any(String),
      [archived('login')]: expect.stringMatching(/status: done.*priority: P1/s),
    })
  })

  test('reverts an edit of a card that is finished since, with a git that records nothing', () => {
    const scene = prioritize(new Branches().new('Login').commit()).commit()
    scene.set('login', { fields: ['status=done'], note: LONG_NOTE }).commit()
    expect(scene.git('revert', '--strategy=recursive', 'HEAD~').status).toBe(1)
    expectStaged(scene)
    expect(scene.files).toEqual({ [archived('login')]: expect.stringMatching(/^(?!.*priority:).*cookie/s) })
  })

  test('leaves other files alone, and names them', () => {
    const edit = (text) => (s) =>
      s.set('login', { note: text }).repo.write({ 'main.js': text, 'tasks/README.md': text })
    const scene = new Branches().new('Login').diverge(edit('One'), edit('Two'))
    expect(() => scene.merge()).toThrow('no merge, squash, rebase, cherry-pick or revert is in progress')
    scene.git('merge', 'side')
    const left = scene.repo.read('tasks/README.md')
    expect(scene.merge()).toMatchObject({ finished: false, issues: [], unmerged: ['main.js', 'tasks/README.md'] })
    expect(scene.repo.read('tasks/README.md')).toBe(left)
  })
})

describe('a card that git leaves in two places', () => {
  const finish = (scene) => scene.set('login', { fields: ['status=done'], note: LONG_NOTE })
  const left = [{ id: `merge-misplaced:${active('login')}`, category: 'live' }]
  const united = expect.stringMatching(/status: done.*priority: P1.*cookie/s)

  test.each([
    ['rebase', finish, prioritize],
    ['merge', prioritize, finish],
  ])('is a live issue in a %s, whose fix makes it one', (how, ours, theirs) => {
    const scene = new Branches().new('Login').diverge(ours, theirs)
    const { output } = how === 'rebase' ? scene.git(how, 'main', 'side') : scene.git(how, 'side')
    expect(output).toContain('modify/delete')
    expect(lint(scene.board).issues).toMatchObject(left)
    fix(scene, 'merge-misplaced', 'unite')
    expect(lint(scene.board).issues).toEqual([])
    expect(scene.merge()).toMatchObject({ finished: true })
    expect(scene.files[archived('login')]).toEqual(united)
    expect(scene.repo.git('ls-files', '*login.md')).toBe(`tasks/${archived('login')}`)
  })

  test("gets the edits of a rebase's later commits too", () => {
    const scene = new Branches().new('Login').diverge(finish, prioritize, (s) => s.set('login', { note: 'Later' }))
    scene.git('rebase', 'main', 'side')
    fix(scene, 'merge-misplaced', 'unite')
    scene.git('add', '--all')
    expect(scene.git('rebase', '--continue').status).toBe(1)
    expectStaged(scene)
    expect(scene.files[archived('login')]).toMatch(/priority: P1.*Later/s)
  })

  test('is not committed like that', () => {
    const scene = new Branches().new('Login').diverge(prioritize, finish)
    scene.repo.install()
    scene.git('merge', 'side')
    scene.git('add', '--all')
    expect(scene.repo.commit()).toMatchObject({ status: 1, output: expect.stringContaining(left[0].id) })
    expectStaged(scene)
    expect(scene.files).toEqual({ [archived('login')]: united })
  })
})

describe('with no driver, an edit on the wrong card', () => {
  test('is blocked by the hook, and mended by the command', () => {
    const scene = withLogin().diverge(finishAndMake, prioritizeByHand)
    scene.repo.install().git('config', '--remove-section', 'merge.ouro-task-lint')
    expect(scene.git('merge', 'side')).toMatchObject({ status: 1, output: expect.stringContaining('merge-misplaced') })
    expect(scene.repo.commit().output).toContain('merge-misplaced')
    expect(lint(scene.board).issues).toMatchObject([{ id: `merge-misplaced:${active('next')}` }])
    scene.merge()
    expect(scene.repo.commit().status).toBe(0)
    expectEditOnItsCard(scene)
  })

  test('is reported on the merge commit until it is fixed, if it was made by hand', async () => {
    const scene = withLogin().diverge(prioritizeByHand, finishAndMake)
    const since = scene.repo.git('rev-parse', 'HEAD')
    const issues = async () => (await lintChange({ root: scene.board.root, since })).issues
    expect(scene.git('merge', 'side').status).toBe(0)
    scene.set('next', { note: 'Later' }).commit()
    expect(lint(scene.board).issues).toEqual([])
    expect(await issues()).toMatchObject([
      { id: `merge-misplaced:${active('next')}`, category: 'live', blocking: true },
    ])
    fix(scene, 'merge-misplaced', 'move-edit', since)
    expectEditOnItsCard(scene)
    expect(scene.files[active('next')]).toContain('Later')
    scene.set('next', 'priority=P1')
    expect(await issues()).toEqual([])
  })

  test.each([
    ['a field', { fields: ['priority=P1'] }, /^priority: P1$/m],
    ['a list', { fields: ['labels+=urgent'] }, /^labels:\n *- urgent$/m],
    ['a long value', { fields: [`reason=${'Because of the keys. '.repeat(9)}`] }, /^reason: .{150}/m],
    ['a note', { note: 'For login' }, /^> For login$/m],
    ['a new item', { addCheck: ['Test the login'] }, /^- \[ \] Test the login$/m],
    ['a tick', { check: ['Review'] }, /^- \[x\] Review$/m],
  ])('is found by a plain lint after a rebase, and moved, if a command wrote %s', (_, update, written) => {
    const body = `${TEMPLATE}\n- [ ] Review\n`
    const finish = (s) => s.set('login', { fields: ['status=done'], note: LONG_NOTE }).new({ title: 'Next', body })
    const scene = new Branches().new({ title: 'Login', body }).diverge(finish, (s) => s.set('login', update))
    const next = scene.files[active('next')]
    // As a tool does that keeps both sides of the record's last lines.
    scene.repo.write({ '.git/info/attributes': '*.md merge=union' })
    expect(scene.git('rebase', 'main', 'side').status).toBe(0)
    expect(scene.files[active('next')]).toMatch(written)
    expect(lint(scene.board).issues).toMatchObject([{ id: `merge-misplaced:${active('next')}`, category: 'live' }])
    fix(scene, 'merge-misplaced', 'move-edit')
    expect(scene.files).toEqual({ [active('next')]: next, [archived('login')]: expect.stringMatching(written) })
    expect(scene.files[archived('login')]).toMatch(/status: done.*cookie/s)
    expect(lint(scene.board).issues).toEqual([])
  })
})

describe('a card stays one card, and itself', () => {
  const squash = (scene) => {
    scene.git('merge', '--squash', 'side')
    expectStaged(scene)
    return scene.commit()
  }
  const isBlocked = async ({ board }) =>
    (await lintChange({ root: board.root, staged: true })).issues.some(({ blocking }) => blocking)

  test('so the hook passes a correct merge after a squash', async () => {
    const scene = squash(withLogin().diverge((s) => s.new('Other'), finishAndMake))
    const { files } = scene.set('next', 'status=done').commit()
    scene.repo.git('switch', '--quiet', 'side')
    scene.git('merge', '--no-commit', 'main')
    expectStaged(scene)
    expect([await isBlocked(scene), scene.files]).toEqual([false, files])
  })

  test('for a link that was made before its branch learned of its number', async () => {
    const make = (who) => (s) => s.new('Login', `requester=${who}`)
    const scene = new Branches().diverge(make('a'), make('b'))
    mergeBranch(scene.board, 'side')
    scene.repo.git('switch', '--quiet', 'side')
    scene.apartFrom('main', (s) => s.new('Later', 'depends_on=login')).repo.git('switch', '--quiet', 'main')
    expect(scene.git('merge', '--no-commit', 'side').status).toBe(0)
    expect(await isBlocked(scene)).toBe(true)
    fix(scene, 'merge-misplaced', 'relink')
    expect(scene.files[active('later')]).toContain(`- ${STAMP}-login-2\n`)
    expectStaged(scene)
    expect(await isBlocked(scene)).toBe(false)
  })

  test('after a squash and an amend', () => {
    const scene = squash(
      new Branches().diverge(
        (s) => s.new('Other'),
        (s) => s.new('Login'),
      ),
    )
    scene.repo.git('switch', '--quiet', 'side')
    scene.set('login', { note: 'More' }).repo.git('commit', '--all', '--amend', '--no-edit')
    mergeBranch(scene.board, 'main')
    expect(scene.files).toEqual({
      [active('login')]: expect.stringContaining('More'),
      [active('other')]: expect.any(String),
    })
  })

  test('beside a twin of the same title and minute, also where each side has numbered them in its own way', () => {
    const make = (who) => (s) => s.new('Login', `requester=${who}`)
    const requesters = ({ files }) => Object.values(files).map((text) => /requester: (.)/.exec(text)[1])
    const scene = new Branches().diverge(make('a'), make('b'))
    const first = scene.repo.git('rev-parse', 'main')
    squash(scene).repo.git('switch', '--quiet', 'side')
    scene.apartFrom('main', (s) => make('c')(s) && s.commit().git('merge', first) && expectStaged(s))
    mergeBranch(scene.board, 'main')
    expect(requesters(scene).sort()).toEqual(['a', 'b', 'c'])
    expect(lint(scene.board).issues).toEqual([])
  })

  test.each([
    ['keep-ours', active('login')],
    ['keep-theirs', archived('login')],
  ])('and goes to the folder of the status that %s chooses, with its work files', (option, path) => {
    const inWorkDir = (card, name) => `${card.slice(0, -3)}/${name}`
    const pause = (s) => s.set('login', 'status=paused').write({ [inWorkDir(active('login'), 'new.txt')]: 'New' })
    const scene = new Branches().new('Login').write({ [inWorkDir(active('login'), 'old.txt')]: 'Old' })
    scene.diverge(pause, (s) => s.set('login', 'status=done')).git('merge', 'side')
    scene.merge()
    fix(scene, 'merge-conflict', option)
    for (const _ of [1, 2]) {
      expectStaged(scene)
      expect(Object.keys(scene.files).sort()).toEqual([path, inWorkDir(path, 'new.txt'), inWorkDir(path, 'old.txt')])
    }
  })

  test('and takes along a work file that the merge had left alone', () => {
    const file = (card) => `${card.slice(0, -3)}/new.txt`
    const pause = (s) => s.set('login', 'status=paused').write({ [file(active('login'))]: 'New' })
    const scene = new Branches().new('Login')
    scene.diverge(pause, (s) => s.set('login', 'status=done')).git('merge', 'side')
    scene.merge()
    fix(scene, 'merge-conflict', 'keep-theirs')
    expectStaged(scene)
    expect(Object.keys(scene.files).sort()).toEqual([archived('login'), file(archived('login'))])
  })

  describe('where git follows it into the trash with an edit', () => {
    const trashed = `.trash/${active('login')}`
    const merged = () => {
      const trash = (s) => s.write({ [trashed]: s.files[active('login')] }).repo.git('rm', `tasks/${active('login')}`)
      const scene = new Branches().new('Login').diverge(trash, prioritize)
      expect(scene.git('merge', '--no-commit', 'side').status).toBe(0)
      return scene
    }

    test.each([
      ['restore', active('login')],
      ['trash', `.trash/${active('login-2')}`],
    ])('the hook blocks, until the option %s', async (option, path) => {
      const scene = merged()
      expect(await isBlocked(scene)).toBe(true)
      fix(scene, 'card-lost', option)
      scene.repo.stage({})
      expect([await isBlocked(scene), scene.files[path]]).toEqual([false, expect.stringContaining('priority: P1')])
    })

    test('merge makes it a conflict', async () => {
      const scene = merged()
      expect(scene.merge().issues).toMatchObject([{ id: `merge-conflict:${active('login')}` }])
      expect(scene.files[trashed]).not.toContain('priority')
      fix(scene, 'merge-conflict', 'keep-ours')
      expect(scene.merge().finished).toBe(true)
      expect(await isBlocked(scene)).toBe(false)
    })
  })
})
