// A real transport that fails at each point. Nothing is lost, no card has two holders, and no refused claim holds one.

import { spawnSync } from 'node:child_process'
import { existsSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { CLI } from '../support/cli.js'
import { pathOf, stemOf } from '../worktrees/scene.js'
import { REF, refusalOf, Team } from './team.js'

async function served() {
  const team = await new Team().serve()
  return { team, ann: team.clone('ann'), bob: team.clone('bob') }
}

const claim = (member, card = 'a') => member.do('claim', { card })
const isUntouched = (member) => member.git('status', '--porcelain') === ''

describe('a claim', () => {
  test.each([
    [{ fetch: ['cut-before'] }, 'cannot fetch from origin'],
    [{ fetch: ['password'] }, 'terminal prompts disabled'],
    [{ offer: ['forbid'] }, '403'],
    [{ push: ['forbid'] }, '403'],
    [{ push: ['cut-before', 'ok'] }, 'cannot push to origin'],
    [{ push: ['cut-during', 'ok'] }, 'cannot push to origin'],
    // It has arrived, and only the push that takes it back gets through.
    [{ push: ['cut-after', 'ok'], fetch: ['ok', 'cut-before', 'ok'] }, 'takes it back'],
  ])('with %j names the cause, writes nothing and holds nothing', async (faults, cause) => {
    const { team, ann, bob } = await served()
    const askPass = ann.writeProgram('../ask', '#!/bin/sh\ntouch "$0.asked"\n').path('../ask')
    ann.git('config', 'core.askPass', askPass)
    team.fail(faults)
    expect(ann.cli('claim', 'a')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(new RegExp(`nothing was written.*${cause}[^]*claim a --local`)),
    })
    team.fail()
    expect([isUntouched(ann), existsSync(`${askPass}.asked`), claim(bob).card.assignee]).toEqual([true, false, 'bob'])
    expect(ann.sync().show('a')).toMatchObject({ assignee: 'bob' })
  })

  test('whose answer is lost finds out that it has won', async () => {
    const { team, ann, bob } = await served()
    team.fail({ push: ['cut-after', 'ok'] })
    expect(claim(ann).card.assignee).toBe('ann')
    expect(refusalOf(() => claim(bob))).toContain('claimed by ann')
  })

  test('that cannot find out is taken back by the next exchange', async () => {
    const { team, ann, bob } = await served()
    team.fail({ push: ['cut-after'], fetch: ['ok', 'cut-before'], offer: ['ok', 'cut-before'] })
    expect(refusalOf(() => claim(ann))).toContain('the next exchange takes it back')
    team.fail()
    expect([isUntouched(ann), ann.show('a').status]).toEqual([true, 'drafting'])
    ann.set('b', 'priority=high')
    expect(claim(bob).card.assignee).toBe('bob')
  })

  test('that is killed after its push holds the card until its clone is back', async () => {
    const { team, ann, bob } = await served()
    team.fail({ push: ['no-answer', 'ok'] })
    const { child, ended } = ann.start('claim', 'a')
    await team.until('arrived')
    child.kill('SIGKILL')
    await ended
    expect([isUntouched(ann), refusalOf(() => claim(bob))]).toEqual([true, expect.stringContaining('claimed by ann')])
    ann.sync()
    expect(claim(bob).card.assignee).toBe('bob')
  })

  test('that is killed with its push on the way cannot arrive after the next exchange', async () => {
    const { team, ann, bob } = await served()
    team.fail({ push: ['late', 'ok'] })
    const { child, ended } = ann.start('claim', 'a')
    await team.until('held')
    child.kill('SIGKILL')
    await ended
    ann.sync()
    writeFileSync(join(team.home, 'go'), '')
    await team.until('arrived')
    expect(claim(bob).card.assignee).toBe('bob')
  })

  test('that another clone gets ahead of takes the next card, while its own clone goes on reading', async () => {
    const { team, ann, bob } = await served()
    team.fail({ push: ['late', 'ok'] })
    const { ended } = ann.start('claim', '--next')
    await team.until('held')
    expect([claim(bob).card.assignee, ann.slugs()]).toEqual(['bob', ['a', 'b', 'c']])
    writeFileSync(join(team.home, 'go'), '')
    expect(await ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/^claimed b as ann/) })
  })

  test('that cannot be written after its push is taken back', async () => {
    const { team, ann, bob } = await served()
    team.fail({ push: ['late', 'ok'] })
    const { ended } = ann.start('claim', 'a')
    await team.until('held')
    ann.edit('a', { priority: 'low' })
    writeFileSync(join(team.home, 'go'), '')
    expect((await ended).status).toBe(2)
    expect(claim(bob).card).toMatchObject({ assignee: 'bob', priority: 'low' })
  })
})

test('a remote that hangs costs the time limit, and its connection is closed', async () => {
  const { team, ann, bob } = await served()
  vi.stubEnv('OURO_TASK_GIT_TIMEOUT', '4')
  team.fail({ fetch: ['hang'] })
  expect(refusalOf(() => claim(ann))).toContain('no answer in 4 s')
  await team.until('hung-up')
  expect(ann.set('b', 'priority=high').warnings).toEqual([expect.stringMatching(/^written here, .*no answer in 4 s/)])
  team.fail()
  ann.sync()
  expect(bob.sync().show('b').priority).toBe('high')
})

test('no process of a transport that hangs is left', async () => {
  const ann = new Team().clone('ann')
  const ssh = ann.writeProgram('../ssh', '#!/bin/sh\necho $$ > "$0.pid"\nexec sleep 600\n').path('../ssh')
  ann.git('remote', 'set-url', 'origin', 'ssh://127.0.0.1/remote.git')
  const env = { GIT_SSH: ssh, GIT_SSH_VARIANT: 'ssh', OURO_TASK_GIT_TIMEOUT: '4' }
  expect(ann.with(env).cli('claim', 'a')).toMatchObject({ status: 2, stderr: expect.stringContaining('no answer') })
  const state = () => ann.run('ps', '-o', 'stat=', '-p', ann.read('../ssh.pid').trim()).stdout.trim()
  await expect.poll(state).toMatch(/^(?:Z.*)?$/)
})

test.each(['cut-before', 'cut-during', 'cut-after', 'forbid'])('a write outlasts a push with %s', async (fault) => {
  const { team, ann, bob } = await served()
  team.fail({ push: [fault, 'ok'] })
  const { warnings } = ann.do('set', { cards: ['a'], note: 'First.' })
  expect(warnings).toEqual([expect.stringMatching(/^written here, and not published until the next exchange: .+$/)])
  bob.do('set', { cards: ['c'], note: 'Between.' })
  expect(ann.do('set', { cards: ['b'], note: 'Second.' }).warnings).toBeUndefined()
  bob.sync()
  for (const member of [ann, bob])
    expect(
      ['a', 'b', 'c'].map((card) =>
        member
          .show(card)
          .notes.map(({ text }) => text)
          .join(),
      ),
    ).toEqual(['First.', 'Second.', 'Between.'])
})

test('a remote that refuses the ref is named with its reason, and can still be read', () => {
  const team = new Team()
  const [ann, bob] = [team.clone('ann'), team.clone('bob')]
  claim(bob, 'b')
  team.remote.writeProgram('hooks/pre-receive', '#!/bin/sh\necho "only claude/* may be pushed"\nexit 1\n')
  expect(refusalOf(() => claim(ann))).toContain(`origin refused ${REF}: only claude/* may be pushed`)
  expect([isUntouched(ann), ann.show('b').assignee]).toEqual([true, 'bob'])
  expect(ann.do('claim', { card: 'a', local: true }).warnings).toEqual([expect.stringContaining('in this clone alone')])
  expect(ann.cli('sync')).toMatchObject({ status: 1, stderr: expect.stringMatching(/not published: .*only claude/) })
})

test('two holders that did not hear of each other are a conflict, which each is shown', () => {
  const team = new Team()
  const [ann, bob] = [team.clone('ann'), team.clone('bob')]
  ann.do('claim', { card: 'a', local: true })
  expect(team.published()).toEqual([])
  claim(bob)
  for (const member of [ann.sync(), bob.sync()])
    expect(member.say('show', { card: 'a' })).toContain('assignee is ann (ann) or bob (bob)')
  ann.do('release', { card: 'a' })
  expect(claim(bob).card.assignee).toBe('bob')
})

test('a git directory that is read-only stops only a claim', () => {
  const team = new Team()
  const [ann, bob] = [team.clone('ann').sync(), team.clone('bob')]
  // No permission stops root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {}
  const cli = (...args) =>
    spawnSync(process.execPath, [CLI, ...args], { ...user, cwd: ann.top, env: ann.env, encoding: 'utf8' })
  ann.git('config', '--global', 'safe.directory', '*')
  ann.run('chmod', '-R', 'a+rwX', team.home)
  ann.run('chmod', '-R', 'a-w', '.git')
  try {
    expect(cli('claim', 'a')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/needs origin: .*permission denied/),
    })
    expect(cli('claim', 'a', '--local').status).toBe(0)
    expect(cli('set', 'b', 'priority=high')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^.*written here, .*permission denied\n$/),
    })
  } finally {
    ann.run('chmod', '-R', 'u+w', '.git')
  }
  ann.sync()
  expect([bob.sync().show('a').assignee, bob.show('b').priority]).toEqual(['ann', 'high'])
})

describe('a ref that someone has tampered with', () => {
  /** A commit on top of what is published, as whoever may push can make one. */
  function rewrite(team, change) {
    const other = team.clone('other')
    other.git('fetch', '--quiet', 'origin', REF)
    other.git('switch', '--quiet', '--detach', 'FETCH_HEAD')
    change(other, other.git('ls-files').split('\n'))
    other.save().git('push', '--quiet', 'origin', `HEAD:${REF}`)
  }
  const ending = (files, end) => files.find((file) => file.endsWith(end))
  const claimed = `after/${pathOf('a').slice('tasks/'.length)}`

  test.each([
    ['deleted', ({ remote }) => remote.git('update-ref', '-d', REF)],
    ['set back', ({ remote }) => remote.git('update-ref', REF, `${REF}~1`)],
    ['set to a branch', ({ remote }) => remote.git('update-ref', REF, 'main')],
    ['set to a tree', ({ remote }) => remote.git('update-ref', REF, 'main^{tree}')],
    ['without a clone.json', (team) => rewrite(team, (at, all) => at.write({ [ending(all, 'clone.json')]: '[' }))],
    ['with a damaged card', (team) => rewrite(team, (at, all) => at.write({ [ending(all, claimed)]: '\0' }))],
  ])('%s is put right by any clone that had read it', (_, tamper) => {
    const team = new Team()
    const [ann, bob] = [team.clone('ann'), team.clone('bob')]
    ann.set('c', 'priority=high')
    claim(ann)
    bob.sync()
    tamper(team)
    expect(bob.do('claim', { next: true }).card.stem).toBe(stemOf('c'))
    const cy = team.clone('cy').sync()
    expect(['a', 'b', 'c'].map((card) => cy.show(card).assignee)).toEqual(['ann', null, 'bob'])
    ann.do('release', { card: 'a' })
    expect(claim(cy).card.assignee).toBe('cy')
    expect(cy.do('list').warnings).toBeUndefined()
  })

  test('is sent its cards again, and sync says which', () => {
    const team = new Team()
    const ann = team.clone('ann')
    claim(ann)
    team.remote.git('update-ref', '-d', REF)
    expect([ann.do('sync').published, ann.do('sync').published]).toEqual([[stemOf('a')], []])
  })

  test('brings only cards, and a damaged one stops nobody', () => {
    const team = new Team()
    const ann = team.clone('ann')
    claim(ann)
    ann.set('b', 'priority=high')
    rewrite(team, (at, all) => {
      const after = ending(all, claimed).replace(/one-shots.*/, '')
      at.write({ [ending(all, claimed)]: '---\nkind: task\n', [`${after}.ouro-task-lint.yaml`]: 'preset: none\n' })
    })
    const bob = team.clone('bob')
    expect(bob.do('sync').warnings).toEqual([expect.stringMatching(/^damaged on main in ann's clone.*: a$/)])
    expect(bob.show('a').ready).toBe(false)
    expect(claim(bob, 'b').card.priority).toBe('high')
    expect(team.published().filter((path) => !path.endsWith('.md'))).toEqual([])
    ann.sync()
    expect(bob.sync().show('a').assignee).toBe('ann')
  })
})

test('a copy of a clone is another clone', () => {
  const team = new Team()
  const ann = team.clone('ann')
  claim(ann)
  ann.run('cp', '-R', ann.top, ann.path('../copy'))
  const copy = team.member('copy')
  copy.git('checkout', '--quiet', '.')
  claim(copy, 'b')
  claim(ann, 'c')
  const bob = team.clone('bob').sync()
  expect(['a', 'b', 'c'].map((card) => bob.show(card).assignee)).toEqual(['ann', 'copy', 'ann'])
})

test('a worktree that cannot be read keeps its claims', () => {
  const team = new Team()
  const [ann, bob] = [team.clone('ann'), team.clone('bob')]
  const agent = ann.worktree('agent')
  claim(agent)
  renameSync(agent.root, agent.path('moved'))
  ann.set('b', 'priority=high')
  expect(bob.sync().show('a').assignee).toBe('agent')
})
