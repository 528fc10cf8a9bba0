// The page shows the one board, and writes only in the checkout that is served.

import { expect, test } from 'vitest'
import { filesIn } from '../support/files.js'
import { card, stemOf } from '../support/web.js'
import { eventually, useBrowser } from './page.js'

const open = useBrowser()
const pathOf = (slug) => `tasks/one-shots/${stemOf(slug)}.md`

test('a claim in a new worktree shows with its holder, its work files and its history, and can be released', async () => {
  const { page, worktree, tile, button, read, shown } = await open(card('login'))
  await tile('Drafting', 'login').waitFor()
  const agent = worktree('a')
  agent.cli('claim', 'login')
  agent.write({ [`tasks/one-shots/${stemOf('login')}/plan.md`]: '# The steps' })
  const theirs = filesIn(agent.path('tasks'))
  await tile('Processing', 'login').getByTitle('On the branch a').click()
  await shown('agent-a holds this card on a')
  await page.getByRole('link', { name: 'plan.md' }).click()
  await shown('The steps')
  await page.goBack()
  await button('Release').click()
  await shown('Released “login”')
  expect(read('login')).toContain('status: drafting')
  expect(filesIn(agent.path('tasks'))).toEqual(theirs)

  await page.keyboard.press('Escape')
  await page.getByRole('link', { name: 'Activity' }).click()
  await eventually(() => page.locator('.event-text strong').allTextContents()).toEqual(['Test', 'agent-a', 'Test'])
})

test('Release leaves a card that another has taken over since the click', async () => {
  const { page, worktree, tile, button, read, shown } = await open(card('login'))
  const [first, second] = [worktree('a'), worktree('b')]
  first.cli('claim', 'login')
  await tile('Processing', 'login').click()
  await page.route('**/api/release', (route) => {
    second.cli('claim', 'login', '--force')
    return route.continue()
  })
  await button('Release').click()
  await shown('The card has changed since you saw it.')
  await shown('agent-b holds this card on b')
  expect(read('login')).not.toContain('otl_writes')
})

test('a card that is damaged in a worktree is not called ready, nor the board healthy', async () => {
  const { page, worktree, tile, shown } = await open(card('login'))
  worktree('a').write({ [pathOf('login')]: Object.values(card('login', { status: 'wip' }))[0] })
  await tile('Drafting', 'login').getByText('Damaged in a').waitFor()
  expect(await tile('Drafting', 'login').textContent()).not.toContain('Ready')
  expect(await page.getByRole('link', { name: /^Ready\s*1/ }).count()).toBe(0)
  await tile('Drafting', 'login').click()
  await page.getByRole('dialog').getByText('No: its file is damaged on a').waitFor()
  await page.getByRole('dialog').getByText('so it is shown as it was last readable there').waitFor()
  await page.keyboard.press('Escape')
  await page.getByRole('link', { name: 'Health' }).click()
  await shown('It cannot be read in a')
  await page.getByRole('link', { name: 'Activity' }).click()
  await page.locator('.events').waitFor()
  expect(await page.getByText(/^Damaged on a/).count()).toBe(1)
})

test('a conflict shows both values, and one click settles it', async () => {
  const { worktree, write, tile, button, read, shown } = await open(card('login', { priority: 'medium' }))
  worktree('a').cli('set', 'login', 'priority=low')
  write(card('login', { priority: 'high' }))
  await tile('Drafting', 'login').getByText('Conflict: priority').click()
  await shown('low, by agent-a')
  await button('Keep high').click()
  await button('Keep low').waitFor({ state: 'detached' })
  expect(read('login')).toContain('priority: high')
})

test('a blocker that is done and not merged holds up an epic with its children', async () => {
  const files = {
    ...card('schema'),
    ...card('epic', { depends_on: [stemOf('schema')] }),
    ...card('one', { parent_task: stemOf('epic') }),
    ...card('two', { parent_task: stemOf('epic') }),
  }
  const { page, worktree } = await open(files, 'graph')
  const blocker = () => page.locator('.node[title=schema] .facts').textContent()
  await eventually(blocker).toBe('ReadyHolds up 3')
  worktree('a').cli('done', 'schema')
  await eventually(blocker).toBe('Not mergedHolds up 3')
  expect(await page.getByRole('link', { name: 'Stuck' }).textContent()).toBe('Stuck3')
})
