// Needs you and the report, with an agent at work in a worktree.

import { expect, test } from 'vitest'
import { filesIn } from '../support/files.js'
import { card, stemOf } from '../support/web.js'
import { accessibilityFaults, eventually, holdBack, useBrowser } from './page.js'

const open = useBrowser()

test('a question is replied to, a hand-in is sent back and then accepted, and its branch is left to merge', async () => {
  const { page, worktree, button, read, shown } = await open(card('login'), 'needs-you')
  const agent = worktree('a')
  agent.cli('ask', 'login', 'Cookie or token?')
  await shown('Cookie or token?')
  expect(await button('Accept').count()).toBe(0)
  await button('Reply').click()
  await page.keyboard.type('A cookie.')
  await page.keyboard.press('Control+Enter')
  await shown('Replied on “login”')
  expect(agent.json('show', 'login').card).toMatchObject({ status: 'processing', notes: [{}, { text: 'A cookie.' }] })

  agent.write({ 'login.js': '', 'login.test.js': '' })
  agent.git('add', 'login.js', 'login.test.js')
  agent.git('commit', '-m', 'Keep the session in a cookie')
  agent.cli('submit', 'login', '--note', 'It works.')
  await shown('1 commit, 2 files changed')
  await shown('Keep the session in a cookie')
  expect(await accessibilityFaults(page)).toEqual([])
  await button('Send back').click()
  await page.keyboard.type('Add an expiry.')
  await button('Send back with note').click()
  await shown('Sent “login” back')

  agent.cli('submit', 'login', '--note', 'It expires.')
  const theirs = filesIn(agent.path('tasks'))
  await shown('It expires.')
  await button('Accept').click()
  await shown('To merge')
  expect(read('login', 'archive/one-shots')).toContain('status: done')
  expect(filesIn(agent.path('tasks'))).toEqual(theirs)
})

test('Accept does not reach a hand-in that was corrected on the way, nor end a recurring card', async () => {
  const files = card('backup', { status: 'validating', assignee: 'agent-a', cadence: '1d' })
  const { page, repository, button, read, shown } = await open(files, 'needs-you')
  const release = await holdBack(page, 'done')
  await button('Accept').click()
  repository.cli('set', 'backup', '--note', 'One disk was missed.', '--as', 'agent-a')
  release()
  await shown('The card has changed since you saw it')
  await shown('One disk was missed.')
  await button('Accept').click()
  await shown('Recorded a run of “backup”')
  expect(read('backup')).toMatch(/status: drafting.*lastRun: /s)
})

test('the report charts what was finished by day and by whom, and copies its markdown', async () => {
  const files = {
    ...card('a', { assignee: 'ann' }),
    ...card('b', { assignee: 'ann' }),
    ...card('c', { assignee: 'bob' }),
  }
  const { page, repository, button, shown } = await open(files, 'report', {
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  await shown('0 finished')
  repository.cli('done', ...['a', 'b', 'c'].map(stemOf))
  await page.getByRole('img', { name: 'Today: 2 by ann, 1 by bob' }).waitFor()
  await button('Copy as markdown').click()
  await shown('Copied the report')
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(repository.json('report').text)
  await page.getByLabel('Period').selectOption('Since yesterday')
  await eventually(() => page.locator('.bar').count()).toBe(2)
})
