// Giving up, on real repositories: afterwards the files, the index and the branch are as they were.

import { describe, expect, test } from 'vitest'
import { abortMerge, applyFixes, planFixes } from '../../src/library/index.js'
import { active, Branches, LONG_NOTE } from './branches.js'

const stateOf = ({ repo, files }) => ({
  files,
  code: ['main.js', 'other.js'].map((path) => repo.read(path)),
  index: repo.git('ls-files', '--stage'),
  status: repo.git('status', '--long'),
  head: repo.git('log', '--format=%H %D', '-1'),
  stashes: repo.git('stash', 'list'),
})

/** `side` finishes a card that `main` has noted, and both change one line of code. */
function diverged() {
  const scene = new Branches().new('Login').new('Spare')
  scene.repo.write({ 'main.js': 'base\n', 'other.js': 'base\n' })
  return scene.diverge(
    (s) => s.set('login', { note: 'Ours' }).repo.write({ 'main.js': 'ours\n' }),
    (s) => s.new('Extra'),
    (s) => s.set('login', { fields: ['status=done'], note: LONG_NOTE }).repo.write({ 'main.js': 'theirs\n' }),
  )
}

function workOn(scene) {
  scene.new('Unsaved').set('spare', { note: 'Not committed' }).repo.write({ 'other.js': 'mine\n', 'notes.txt': 'Mine' })
  return stateOf(scene)
}

describe('keeps what was not committed, even once it was added to the index', () => {
  test.each([
    ['merge', 'merge side'],
    ['merge', 'merge --strategy=resolve side'],
    ['squash', 'merge --squash side'],
    ['cherry-pick', 'cherry-pick side'],
    ['cherry-pick', 'cherry-pick side~ side'],
  ])('%s: git %s', (kind, command) => {
    const scene = diverged()
    const before = workOn(scene)
    expect(scene.git(...command.split(' ')).status).toBe(1)
    scene.merge()
    scene.repo.stage({ 'main.js': 'resolved\n' })
    const stopped = stateOf(scene)
    const preview = abortMerge({ ...scene.board, dryRun: true })
    expect(stateOf(scene)).toEqual(stopped)
    const { kept, ...result } = abortMerge(scene.board)
    expect(preview).toEqual({ ...result, aborted: kind, kept: null, dryRun: true })
    expect(stateOf(scene)).toEqual(before)
    expect(scene.repo.git('show', `${kept}:main.js`)).toBe('resolved')
    expect(() => abortMerge(scene.board)).toThrow('is in progress')
  })

  test.each([
    ['rebase', ['rebase', 'main']],
    ['cherry-pick', ['cherry-pick', 'main~', 'main']],
  ])('and once a %s has committed it', (kind, command) => {
    const scene = new Branches().new('Login')
    const edit = (path, text) => (s) => s.repo.write({ [path]: text })
    edit('other.js', '')(scene)
    scene.diverge(edit('main.js', 'ours'), edit('main.js', 'theirs'), edit('other.js', 'theirs'))
    scene.repo.seed({ 'other.js': 'ours' }).git('switch', '--quiet', 'side')
    const before = stateOf(scene.new('Unsaved'))
    scene.git(...command)
    scene.repo.stage({ 'main.js': 'both' })
    expect(scene.git(kind, '--continue').status).toBe(1)
    expect(abortMerge(scene.board).aborted).toBe(kind)
    expect(stateOf(scene)).toEqual(before)
  })
})

describe('keeps what was staged, and what was changed again since', () => {
  const halfStage = (scene) => {
    scene.set('spare', { note: 'Staged' }).repo.stage({ 'other.js': 'staged\n' })
    return workOn(scene)
  }

  test.each(['merge', 'rebase'])('through the autostash of a %s', (command) => {
    const scene = diverged()
    const before = halfStage(scene)
    expect(scene.git(command, '--autostash', 'side').status).toBe(1)
    scene.merge()
    abortMerge(scene.board)
    expect(stateOf(scene)).toEqual(before)
  })

  test.each([
    ['a squash that needs no merge', 'main~', ['merge', '--squash', 'side']],
    ['a revert that makes no commit', 'side', ['revert', '--no-commit', 'side']],
  ])('in %s', (_, start, command) => {
    const scene = diverged()
    scene.repo.git('switch', '--quiet', '--detach', start)
    const before = halfStage(scene)
    expect(scene.git(...command).status).toBe(0)
    abortMerge(scene.board)
    expect(stateOf(scene)).toEqual(before)
  })
})

test('leaves no trace of a folder that the merge of the board has made', () => {
  const scene = new Branches().new('Login')
  scene.repo.write({ 'main.js': '', 'other.js': '' })
  const before = stateOf(
    scene.diverge(
      (s) => s.set('login', 'type=ongoing'),
      (s) => s.set('login', 'status=done'),
    ),
  )
  scene.git('merge', 'side')
  scene.merge()
  abortMerge(scene.board)
  expect(stateOf(scene)).toEqual(before)
})

test('gives back uncommitted work that the merge of the board took in, and keeps a card that was made since', () => {
  const scene = new Branches().new('Login')
  scene.repo.write({ 'main.js': '', 'other.js': '' })
  const work = active('login').slice(0, -3)
  scene.diverge(
    (s) => s.set('login', 'priority=P1'),
    (s) => s.set('login', { fields: ['status=done', 'priority=P2'], note: LONG_NOTE }),
  )
  const before = stateOf(scene.write({ [`${work}/draft.txt`]: 'Draft' }))
  scene.git('merge', 'side')
  const [{ id }] = scene.merge().issues
  applyFixes(planFixes(scene.board, { id, option: 1 }))
  scene.merge()
  expect(scene.files).not.toHaveProperty([`${work}/draft.txt`])
  abortMerge(scene.new('Later').board)
  expect(scene.files).toEqual({ ...before.files, [active('later')]: expect.any(String) })
  expect(stateOf(scene).index).toBe(before.index)
})

test('names a write that it takes back with the merge', () => {
  const scene = new Branches().new('Login').new('Clean')
  scene.diverge(
    (s) => s.set('login', 'priority=P1'),
    (s) => s.set('login', 'priority=P2').set('clean', 'priority=P2'),
  )
  scene.git('merge', 'side')
  scene.set('clean', { note: 'Meanwhile.' })
  expect(abortMerge(scene.board).warnings).toContainEqual(expect.stringContaining('takes back "set clean --note"'))
})
