// `merge <branch>`, in a clone that has neither the driver nor the hook; and conflicts for which git names no commit.

import { describe, expect, test } from 'vitest'
import { abortMerge, applyFixes, mergeBranch, planFixes } from '../../src/library/index.js'
import { active, archived, Branches, LONG_NOTE } from './branches.js'
import { edited } from './edits.js'

const finish = (scene) => scene.set('login', { fields: ['status=done'], note: LONG_NOTE })
const prioritize = (value) => (scene) => edited(scene, active('login'), `priority: ${value}`)
const code = (text) => (scene) => scene.repo.write({ 'main.js': text })
const united = expect.stringMatching(/status: done.*priority: P1.*cookie/s)

describe('merge <branch>', () => {
  test("commits the board's changes, merges and commits, as its preview says, and stages nothing else", () => {
    const scene = new Branches().new('Login').diverge(code('ours'), (s) => finish(s).new('Next'))
    prioritize('P1')(scene).repo.write({ 'main.js': 'mine', 'notes.txt': 'Mine' })
    const status = scene.repo.git('status', '--porcelain=2', '--branch')
    const committed = [`tasks/${active('login')}`]
    const preview = mergeBranch({ ...scene.board, dryRun: true }, 'side')
    expect(preview).toMatchObject({ finished: true, branch: { how: 'merge', committed, commit: null } })
    expect(preview.diff).toMatch(/^\+priority: P1/m)
    expect(scene.repo.git('status', '--porcelain=2', '--branch')).toBe(status)

    const { branch } = mergeBranch(scene.board, 'side')
    expect(branch).toEqual({ name: 'side', how: 'merge', committed, commit: scene.repo.git('rev-parse', 'HEAD') })
    expect(scene.files).toEqual({ [archived('login')]: united, [active('next')]: expect.not.stringContaining('P1') })
    expect(scene.repo.git('log', '--first-parent', '--format=%B', '-2')).toBe("Merge branch 'side'\n\nUpdate the board")
    expect(scene.repo.git('status', '--porcelain')).toBe(' M main.js\n?? notes.txt')
    expect(mergeBranch(scene.new('Later').board, 'side').branch).toMatchObject({ how: 'up-to-date', committed: [] })
  })

  test('fast-forwards where it can', () => {
    const scene = new Branches().new('Login').diverge(code('ours'), finish)
    scene.repo.git('reset', '--quiet', '--hard', 'HEAD~')
    const commit = scene.repo.git('rev-parse', 'side')
    expect(mergeBranch(scene.board, 'side').branch).toMatchObject({ how: 'fast-forward', commit })
    expect(Object.keys(scene.files)).toEqual([archived('login')])
  })

  test('stops at conflicts, which its preview names, and goes on when it is run again', () => {
    const both = (value) => (scene) => code(value)(prioritize(value)(scene))
    const scene = new Branches().new('Login').diverge(both('P1'), both('P2'))
    const stopped = { finished: false, issues: [{ code: 'merge-conflict' }], unmerged: ['main.js'] }
    expect(mergeBranch({ ...scene.board, dryRun: true }, 'side')).toMatchObject(stopped)
    const { status, stdout } = scene.repo.cli('merge', 'side')
    expect([status, stdout]).toEqual([1, expect.stringMatching(/then: .* merge side\nto give up: .* merge --abort\n$/)])
    expect(() => mergeBranch(scene.board, 'side~')).toThrow('a merge is in progress')
    applyFixes(planFixes(scene.board, { rule: 'merge-conflict', option: 'keep-theirs' }))
    scene.repo.write({ 'main.js': 'both' }).git('add', 'main.js')
    expect(mergeBranch(scene.board, 'side').branch.commit).toBe(scene.repo.git('rev-parse', 'HEAD'))
    expect(scene.repo.git('show', `HEAD:tasks/${active('login')}`)).toContain('priority: P2')
  })

  test.each([
    ['a staged file', ({ repo }) => repo.write({ 'new.js': '' }).git('add', 'new.js'), 'over them: new.js'],
    ['a file that the branch changes', code('mine'), 'over them: main.js'],
    ['a hook that fails', ({ repo }) => repo.writeProgram('.git/hooks/pre-commit', 'echo No; exit 1'), 'No; the'],
  ])('changes nothing where %s is in the way', (_, prepare, message) => {
    const scene = new Branches().new('Login').diverge(prioritize('P1'), code('theirs'))
    prepare(scene.new('Unsaved'))
    const status = scene.repo.git('status', '--porcelain=2', '--branch')
    expect(() => mergeBranch(scene.board, 'side')).toThrow(message)
    expect(() => mergeBranch(scene.board, '--squash')).toThrow('no branch or commit')
    expect(scene.repo.git('status', '--porcelain=2', '--branch')).toBe(status)
  })
})

describe('merge, with no commit to follow', () => {
  test.each([
    ['an edit of a card that is finished since', prioritize('P1'), finish],
    ['the finishing of a card, whose archived copy was not stashed', finish, prioritize('P1')],
  ])('finishes an autostash of %s', (_, mine, theirs) => {
    const scene = new Branches().new('Login').new('Spare').diverge(code('ours'), theirs)
    scene.repo.git('branch', '--quiet', '--move', 'side', 'upstream')
    const upstream = scene.repo.git('rev-parse', 'upstream')
    scene.repo.git('branch', '--quiet', '--delete', '--force', 'upstream')
    const spare = mine(scene.set('spare', 'priority=P4')).files[active('spare')]
    scene.git('rebase', '--autostash', upstream)
    expect(() => abortMerge(scene.board)).toThrow('is in progress')
    expect(scene.merge()).toMatchObject({ kind: 'apply', finished: true })
    expect(scene.files).toEqual({ [archived('login')]: united, [active('spare')]: spare })
    expect(scene.repo.git('ls-files', '--unmerged')).toBe('')
  })

  test('gives an edit to its own card, where git has taken a new one for that', () => {
    const body = 'Say what the goal is.\n'.repeat(20)
    const scene = new Branches().new({ title: 'Login', body })
    scene.diverge(
      (s) => finish(s).new({ title: 'Next', body }),
      (s) => s.set('login', 'priority=P1'),
    )
    const next = scene.files[active('next')]
    expect(scene.git('cherry-pick', '--no-commit', 'side').output).toContain(`conflict in tasks/${active('next')}`)
    expect(scene.merge()).toMatchObject({ kind: 'apply', finished: true })
    expect(scene.files).toEqual({ [archived('login')]: united, [active('next')]: next })
  })

  test('is not held up in a rebase by the untracked half of a move that is in the autostash', () => {
    const note = (text) => (s) => s.set('spare', { note: text })
    const scene = new Branches().new('Login').new('Spare').diverge(note('Ours'), note('Theirs'))
    expect(scene.set('login', 'type=ongoing').git('rebase', '--autostash', 'side').status).toBe(1)
    expect(scene.merge()).toMatchObject({ kind: 'rebase', finished: true })
    scene.repo.git('rebase', '--continue')
    expect(Object.keys(scene.files).sort()).toEqual([active('spare'), active('login').replace('one-shots', 'ongoing')])
  })

  test('leaves a true conflict of a cherry-pick --no-commit to its fix', () => {
    const scene = new Branches().new('Login').diverge(prioritize('P1'), (s) => finish(prioritize('P2')(s)))
    scene.git('cherry-pick', '--no-commit', 'side')
    for (const _ of [1, 2]) expect(scene.merge().issues).toMatchObject([{ code: 'merge-conflict' }])
    applyFixes(planFixes(scene.board, { rule: 'merge-conflict', option: 'keep-ours' }))
    expect(scene.merge()).toMatchObject({ kind: 'apply', finished: true })
    expect(scene.files).toEqual({ [archived('login')]: united })
  })
})
