// What git's own merge, pull or switch would lose or expose.

import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { applyFixes, brief, lint, lintChange, mergeBranch, planFixes, updateCards } from '../../src/library/index.js'
import { active, archived, Branches } from './branches.js'
import { edited } from './edits.js'

const blocking = async (options) => (await lintChange(options)).issues.filter((issue) => issue.blocking)

describe('a card that one side finishes, while the other reopens the only archived one', () => {
  const diverged = () => {
    const scene = new Branches().new('Old').new('Login').set('old', 'status=done')
    return scene.diverge(
      (s) => edited(s.set('old', 'status=paused'), active('login'), 'priority: P1'),
      (s) => s.set('login', 'status=done'),
    )
  }

  test.each(['merge', 'cherry-pick', 'rebase'])('survives a %s', (command) => {
    const scene = diverged()
    if (scene.git(command, 'side').status !== 0) scene.merge()
    expect(scene.files[archived('login')]).toMatch(/status: done.*priority: P1/s)
  })

  test('is reported to the hook, and on the merge commit, if the merge drops it all the same', async () => {
    const scene = diverged()
    const [{ root }, since] = [scene.board, scene.repo.git('rev-parse', 'HEAD')]
    const dropped = [{ id: `card-lost:${archived('login')}` }]
    scene.git('merge', '--no-commit', 'side')
    scene.repo.git('rm', '--force', '*login.md')
    expect(await blocking({ root, staged: true })).toMatchObject(dropped)
    scene.commit()
    expect(await blocking({ root, since })).toMatchObject(dropped)
    applyFixes(planFixes(scene.board, { rule: 'card-lost', option: 'restore', since }))
    expect(scene.files[archived('login')]).toMatch(/status: done.*priority: P1/s)
    expect(await blocking({ root, since })).toEqual([])
  })

  test('is not reported where a side has deleted it, or the merge has renamed it', async () => {
    const remove = ({ repo }) => repo.git('rm', '*login.md')
    const scene = new Branches().new('Login').diverge(remove, (s) => s.new('Next'))
    scene.git('merge', '--no-commit', 'side')
    scene.repo.git('mv', `tasks/${active('next')}`, `tasks/${active('later')}`)
    expect(await blocking({ root: scene.board.root, staged: true })).toEqual([])
  })
})

describe("the ignored files of a work directory, when another checkout's move comes in", () => {
  const work = active('login').slice(0, -3)
  const PATTERNS = {
    [`${work}/.gitignore`]: '# Keys\r\n.env\r\n/out/\r\n*.log\r\n!keep.log\r\n',
    [`${work}/a b/.gitignore`]: 'x/y',
  }
  const IGNORED = ['.env', 'deep/.env', 'out/main.js', 'run.log', 'a b/x/y']
  const filesNamed = (names) => Object.fromEntries(names.map((name) => [`${work}/${name}`, 'Text']))
  const untracked = ({ repo }) => repo.git('ls-files', '--others', '--exclude-standard')
  const withMove = (move) =>
    new Branches()
      .new('Login')
      .write(PATTERNS)
      .diverge(({ repo }) => repo.write({ 'main.js': '' }), move)
      .write(filesNamed(IGNORED))
  const byHand = (scene) => {
    scene.write({
      [active('login')]: scene.files[active('login')].replace('drafting', 'done'),
      'archive/one-shots/.gitkeep': '',
    })
    scene.repo.git('mv', `tasks/${work}`, `tasks/${active('login')}`, 'tasks/archive/one-shots')
  }

  test.each(['merge', 'rebase', 'switch'])('stay ignored after a %s, and no others are', (command) => {
    const scene = withMove((s) => s.set('login', 'status=done'))
    scene.repo.git(command, 'side')
    scene.write(filesNamed(['keep.log', 'deep/out/main.js']))
    expect(untracked(scene)).toBe(`tasks/${work}/deep/out/main.js\ntasks/${work}/keep.log`)
  })

  test('stay ignored where each side has finished such a card', () => {
    const spare = active('spare').slice(0, -3)
    const scene = new Branches()
      .new('Login')
      .new('Spare')
      .write({ ...PATTERNS, [`${spare}/.gitignore`]: 'key' })
    scene.diverge(
      (s) => s.set('spare', 'status=done'),
      (s) => s.set('login', 'status=done'),
    )
    expect(mergeBranch(scene.board, 'side').finished).toBe(true)
    expect(untracked(scene.write({ ...filesNamed(IGNORED), [`${spare}/key`]: '' }))).toBe('')
  })

  test('are up to its own .gitignore again, once the card is reopened', () => {
    const scene = new Branches().new('Login').write(PATTERNS).commit()
    scene.set('login', 'status=done').commit().set('login', 'status=paused').commit()
    scene.write({ [`${work}/.gitignore`]: '', ...filesNamed(['.env']) })
    expect(untracked(scene)).toBe(`tasks/${work}/.env`)
  })

  test('are not committed after a move by hand, and its fix keeps them ignored', async () => {
    const scene = withMove(byHand)
    const staged = { root: scene.board.root, staged: true }
    scene.repo.git('merge', 'side')
    scene.git('add', '--all')
    const [{ id, description }] = await blocking(staged)
    expect(description).toContain('.env')
    applyFixes(planFixes(scene.board, { id, option: 1 }))
    scene.git('add', '--all')
    expect([scene.repo.git('status', '--porcelain'), scene.files[`archive/${work}/.env`]]).toEqual(['', 'Text'])
  })

  test.each(['HEAD', 'HEAD~'])('follow their card when merge <branch> runs on %s', (start) => {
    const scene = withMove(byHand)
    scene.repo.git('reset', '--quiet', '--hard', start)
    mergeBranch(scene.board, 'side')
    expect([scene.repo.git('status', '--porcelain'), lint(scene.board).issues]).toEqual(['', []])
    expect(Object.keys(scene.files)).toEqual(expect.arrayContaining(IGNORED.map((name) => `archive/${work}/${name}`)))
    expect(scene.repo.git('log', '--name-only', '--format=', '-m')).not.toContain('.env')
  })
})

describe('the brief and writes say that a checkout is unguarded', () => {
  const said = (checkout) => {
    const board = { root: checkout.path('tasks') }
    const { warnings = [] } = updateCards(board, { cards: ['login'], note: 'Note' })
    expect(/warning: (.*unguarded.*)/.exec(brief(board).text)?.slice(1) ?? []).toEqual(warnings)
    return warnings.join()
  }

  test('in a fresh clone, unless the hook was left out or removed on purpose', () => {
    const { repo } = new Branches().new('Login')
    expect(said(repo)).toBe('')
    repo.install().seed({}).git('clone', '--quiet', '.', '../clone')
    rmSync(repo.path('.git/hooks/pre-commit'))
    expect(said(repo)).toBe('')
    const clone = repo.at('../clone')
    expect(said(clone)).toMatch(/^this clone is unguarded.*"ouro-task-lint install"$/)
    expect(said(clone.install())).toBe('')
    clone.cli('uninstall')
    clone.git('checkout', 'tasks/.gitattributes')
    expect(said(clone)).toBe('')
  })

  test('in a worktree in which husky has not run', () => {
    const { repo } = new Branches().new('Login')
    repo.install('--husky').seed({}).git('worktree', 'add', '--quiet', '../other')
    expect(said(repo)).toBe('')
    expect(said(repo.at('../other'))).toMatch(/^this worktree is unguarded/)
    expect(said(repo.at('../other').install())).toBe('')
  })
})

describe('two cards that git takes for one, with no driver', () => {
  const body = 'A line of the template.\n'.repeat(40)
  const keepBoth = (scene) => applyFixes(planFixes(scene.board, { rule: 'merge-conflict', option: 'keep-both' }))

  test('stay two if they have one stem', () => {
    const make = (label) => (s) => s.new({ title: 'Login', body }, `labels=${label}`)
    const scene = new Branches().diverge(make('ours'), make('theirs'))
    scene.git('merge', 'side')
    keepBoth(scene)
    expect(scene.files[active('login')]).toMatch(/^(?!.*theirs).*- ours/s)
    expect(scene.files[active('login-2')]).toMatch(/^(?!.*ours).*- theirs/s)
  })

  test("are not joined, and the other card's edit is still reported", () => {
    const replace = (s) => s.new({ title: 'Other', body }).repo.git('rm', `tasks/${active('login')}`)
    const scene = new Branches()
      .new({ title: 'Login', body })
      .diverge((s) => s.set('login', { note: 'Mine.' }), replace)
    scene.git('merge', 'side')
    keepBoth(scene)
    expect(scene.files[active('other')].match(/^title: .*/gm)).toEqual(['title: Other'])
    scene.commit()
    expect(lint(scene.board).issues).toMatchObject([{ code: 'merge-misplaced' }])
  })
})

test('an edit that follows a card to any place in the trash is reported to the hook', async () => {
  const trash = ({ repo }) =>
    repo.write({ 'tasks/.trash/.gitkeep': '' }).git('mv', `tasks/${active('login')}`, 'tasks/.trash')
  const scene = new Branches().new('Login').diverge(trash, (s) => s.set('login', { note: 'Mine.' }))
  scene.git('merge', '--no-commit', 'side')
  expect(await blocking({ root: scene.board.root, staged: true })).toMatchObject([{ code: 'card-lost' }])
})
