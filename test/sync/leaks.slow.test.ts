// What reaches the remote, and when.

import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { card, pathOf } from '../worktrees/scene.js'
import { CONFIG, REF, refusalOf, Team } from './team.js'

function objectsOf({ remote }) {
  return remote.git('cat-file', '--batch-all-objects', '--batch-check=%(objectname) %(objecttype)').split('\n')
}

test('every object that arrives is a card that git does not ignore, or says where one is', () => {
  const team = new Team()
  const ann = team.clone('ann')
  const [old, refs] = [objectsOf(team), team.remote.git('for-each-ref')]
  ann.git('config', 'push.followTags', 'true')
  ann.git('config', 'remote.origin.push', '+refs/heads/*:refs/heads/*')
  ann.git('config', 'user.email', 'SECRET@example.com')
  ann.writeProgram('.git/hooks/pre-push', '#!/bin/sh\ntouch ../pre-push-ran\nexit 1\n')
  ann.write({ '.git/info/exclude': '*excluded*\n', 'tasks/one-shots/.gitignore': '*-private*\n' })
  const agent = ann.worktree('agent')
  for (const member of [ann, agent]) {
    member.write({
      'src/code.js': 'SECRET code',
      'tasks/README.md': 'SECRET doc',
      'tasks/one-shots/notes.md': '# SECRET notes\n',
      [pathOf('a').replace('.md', '/draft.md')]: card('SECRET work file'),
      [pathOf(`SECRET-excluded-${member.name}`)]: card('SECRET excluded'),
    })
    member.stage({}).git('commit', '--quiet', '--message=SECRET message')
    member.git('tag', '--annotate', '--message=SECRET tag', `tag-${member.name}`)
  }
  ann.write({ [pathOf('SECRET-private')]: card('SECRET private'), 'tasks/one-shots/more.md': '# SECRET notes\n' })
  ann.write({ [pathOf('SECRET-private-damaged')]: '---\nkind: task\n' })
  ann.do('claim', { card: 'SECRET-private' })
  // This worktree's own patterns would not ignore a copy. It may have got one before the other's did.
  const note = () => agent.do('set', { cards: ['SECRET-private'], note: 'SECRET note' })
  expect(note).toThrow('would not ignore its copy')
  agent.write({ [pathOf('SECRET-private')]: ann.read(pathOf('SECRET-private')) })
  note()
  agent.do('claim', { card: 'b' })
  agent.do('new', { title: 'Public' })
  agent.git('add', pathOf('b'))
  agent.git('commit', '--quiet', '--message=SECRET message')
  ann.do('done', { cards: ['SECRET-private', 'c'] })
  ann.sync()

  const added = objectsOf(team).filter((one) => !old.includes(one))
  const texts = added.map((one) => [one.split(' ')[1], team.remote.git('cat-file', '-p', one.split(' ')[0])])
  expect(texts.filter(([, text]) => /secret/i.test(text) || text.includes(team.home))).toEqual([])
  const cards = texts.flatMap(([type, text]) =>
    type === 'blob' && !/^\{\n {2}"(?:format|stamp)"/.test(text) ? text : [],
  )
  expect(new Set(cards.map((text) => /^---\nkind: task\n[\s\S]*^title: (.*)/m.exec(text)?.[1]))).toEqual(
    new Set(['b', 'c', 'Public']),
  )
  expect(team.remote.git('for-each-ref').split('\n')).toEqual([...refs.split('\n'), expect.stringContaining(REF)])
  expect(existsSync(ann.path('../pre-push-ran'))).toBe(false)
})

test('a card that is finished into an ignored archive is not offered again', () => {
  const team = new Team(['a'], { [CONFIG]: 'sync: origin\n', '.gitignore': 'archive/\n' })
  team.clone('ann').finish('a', { title: 'SECRET' }).sync()
  expect([team.clone('bob').sync().slugs(), team.published()]).toEqual([[], [expect.stringMatching(/^before/)]])
})

test.each(['https://127.0.0.1/x.git', 'git@127.0.0.1:x.git', '../other.git', '--upload-pack=x', 'true'])(
  'the setting cannot be %s',
  (value) => {
    const ann = new Team(['a'], { [CONFIG]: `sync: "${value}"\n` }).clone('ann')
    expect(refusalOf(() => ann.do('claim', { card: 'a' }))).toContain('sync must be the name of a remote')
  },
)

test('a name that is no remote is not taken for a folder', () => {
  const ann = new Team(['a'], { [CONFIG]: 'sync: other\n' }).clone('ann')
  ann.git('init', '--quiet', '--bare', 'other')
  expect(refusalOf(() => ann.do('claim', { card: 'a' }))).toContain('the remote other, which this clone does not have')
  ann.set('a', 'priority=high')
  expect(ann.git('--git-dir=other', 'for-each-ref')).toBe('')
})

test("a pull request's cards are not published, and its configuration changes nothing", () => {
  const team = new Team()
  const [ann, outsider] = [team.clone('ann'), team.clone('outsider')]
  outsider
    .edit('outside')
    .seed({ [CONFIG]: 'sync: fork\n' })
    .git('push', '--quiet', 'origin', 'HEAD:refs/pull/1/head')
  ann.git('remote', 'add', 'fork', outsider.top)
  ann.git('fetch', '--quiet', 'origin', 'refs/pull/1/head:review')
  ann.git('config', 'branch.review.merge', 'refs/pull/1/head')
  ann.git('switch', '--quiet', 'review')
  expect(refusalOf(() => ann.do('claim', { card: 'a' }))).toContain(
    "needs origin: this checkout's branch tracks a pull",
  )
  expect(ann.set('b', 'priority=high').warnings).toEqual([expect.stringMatching(/^not published: /)])
  expect(ann.do('sync')).toMatchObject({ remote: 'origin', published: [] })
  expect([team.published(), outsider.git('for-each-ref', 'refs/ouro-task-lint')]).toEqual([[], ''])
})

test('a branch cannot turn it off, nor a mistake in the configuration', () => {
  const team = new Team()
  const ann = team.clone('ann')
  const agent = ann.worktree('agent').seed({ [CONFIG]: '' })
  ann.write({ [CONFIG]: 'sync: [origin\n' })
  agent.do('claim', { card: 'a' })
  expect(team.clone('bob').sync().show('a').assignee).toBe('agent')
})
