import { rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { isWindows } from '../support/files.js'
import { spawnServer } from '../support/serve.mjs'
import { card, stemOf } from '../support/web.js'
import { eventually, useBrowser } from './page.js'

const open = useBrowser()
const BOARD = {
  ...card('login', { labels: ['auth'] }, 'The cookie expires early.'),
  ...card('keys', { depends_on: [stemOf('login')], assignee: 'agent-a' }),
}

test('a card is moved by dragging or by keys, and each move can be undone', async () => {
  const { page, tile, button, read, repository, shown } = await open(BOARD)
  await tile('Drafting', 'login').dragTo(page.getByRole('region', { name: 'Done' }))
  await shown('Moved “login” to Done')
  expect(read('login', 'archive/one-shots')).toContain('status: done')
  await button('Undo').click()

  await tile('Drafting', 'login').focus()
  for (const column of ['Processing', 'Validating']) {
    await page.keyboard.press('Shift+ArrowRight')
    await shown(`Moved “login” to ${column}`)
    await tile(column, 'login').and(page.locator(':focus')).waitFor()
  }
  await page.keyboard.press('ArrowLeft')
  await tile('Drafting', 'keys').and(page.locator(':focus')).waitFor()
  for (const column of ['Processing', 'Drafting']) {
    await page.keyboard.press('Control+z')
    await tile(column, 'login').waitFor()
  }
  expect(repository.git('status', '--porcelain')).toBe('')
})

test('a search, a filter and a card each have a URL, and Back works', async () => {
  const { page, tile, shown } = await open(BOARD)
  const titles = () => page.locator('.tile-title').allTextContents()
  await shown('Waits on login')
  await page.keyboard.press('/')
  await page.locator('#search:focus').pressSequentially('cookie')
  await page.waitForURL(/q=cookie/)
  await eventually(titles).toEqual(['login'])
  await tile('Drafting', 'login').click()
  await page.reload()
  await shown('The cookie expires early.')
  await page.goBack()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await page.getByLabel('Filter by assignee').selectOption('agent-a')
  await shown('No card matches')
  await page.goBack()
  await page.goBack()
  await eventually(titles).toEqual(['keys', 'login'])
  expect(await page.locator('#search').inputValue()).toBe('')
})

test('a card is added by keys alone, and a refusal keeps what was typed', async () => {
  const { page, tile, shown } = await open({})
  await shown('No cards yet')
  await page.keyboard.press('n')
  await page.locator('input:focus').pressSequentially('Write the notes')
  await page.getByLabel('Deadline').fill('some day or other')
  await page.keyboard.press('Enter')
  await page.getByRole('alert').waitFor()
  await page.getByLabel('Deadline').fill('2099-01-02')
  await page.keyboard.press('Enter')
  expect(await tile('Drafting', 'Write the notes').textContent()).toContain('Jan 2, 2099')
  await page.getByRole('status').getByRole('link', { name: 'Open' }).press('Enter')
  await page.getByRole('dialog', { name: 'Write the notes' }).waitFor()
})

test('a checkout appears with no reload, and the page outlives its server', async () => {
  const { page, server, repository, write, tile, shown } = await open(BOARD)
  repository.git('switch', '-c', 'other')
  write(card('notes'))
  repository.seed({})
  await tile('Drafting', 'notes').waitFor()
  repository.git('switch', 'main')
  await tile('Drafting', 'notes').getByTitle('On the branch other').waitFor()

  await server.stop()
  await shown('The connection to the server is lost')
  write(card('meanwhile'))
  const again = await spawnServer(repository.top, { args: ['--port', new URL(server.url).port], env: repository.env })
  onTestFinished(again.stop)
  await tile('Drafting', 'meanwhile').waitFor()
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('a long column draws only what is in sight, and keys reach its end', async () => {
  const { page, tile } = await open(Object.assign({}, ...Array.from({ length: 400 }, (_, n) => card(`c${n + 100}`))))
  await tile('Drafting', 'c100').focus()
  await page.keyboard.press('End')
  await tile('Drafting', 'c499').and(page.locator(':focus')).waitFor()
  expect(await page.locator('.tile').count()).toBeLessThan(40)
})

test('an arrow key reaches the first card, and quick moves add up', async () => {
  const { page, tile, read } = await open(BOARD)
  await tile('Drafting', 'keys').waitFor()
  await page.keyboard.press('ArrowDown')
  await tile('Drafting', 'keys').and(page.locator(':focus')).waitFor()
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Shift+ArrowRight')
  await tile('Collaborating', 'keys').and(page.locator(':focus')).waitFor()
  await eventually(() => read('keys')).toContain('status: collaborating')
})

test('an undo that is refused says which write stays, and why', async () => {
  const { page, server, tile, button, shown } = await open(BOARD)
  await tile('Drafting', 'login').press('Shift+ArrowRight')
  await shown('Moved “login”')
  await page.request.post(`${server.url}api/set`, { data: { cards: ['keys'], note: 'Started.' } })
  await button('Undo').click()
  await shown('Not undone: Moved “login” to Processing')
  await shown('Someone else has written to this checkout since')
})

test('a form stops saying that the server is away once it is back, and keeps its text', async () => {
  const { page, server, repository, button, shown } = await open(BOARD, `board?card=${stemOf('login')}`)
  await page.getByLabel('Note', { exact: true }).fill('Typed.')
  await server.stop()
  await shown('The connection to the server is lost')
  await button('Add note').click()
  await shown('The server cannot be reached')
  const again = await spawnServer(repository.top, { args: ['--port', new URL(server.url).port], env: repository.env })
  onTestFinished(again.stop)
  await eventually(() => page.getByRole('alert').count()).toBe(0)
  expect(await page.getByLabel('Note', { exact: true }).inputValue()).toBe('Typed.')
})

test('the search finds what list finds', async () => {
  const files = {
    ...BOARD,
    ...card('plan', { priority: 'high', source: 'backlog:TASK-12' }, 'For 2026.'),
    ...card('shipped', { status: 'done' }),
  }
  const { page } = await open(files)
  for (const [query, titles] of [
    ['2026', ['plan']],
    ['#auth', ['login']],
    ['priority=high', ['plan']],
    ['shipped', ['shipped']],
    ['task-12', ['plan']],
    ['"for 2026"', ['plan']],
    ['"no such words"', []],
    ['priority="high" “for 20', ['plan']],
  ]) {
    await page.getByLabel('Search cards').fill(query)
    await eventually(() => page.locator('.tile-title').allTextContents()).toEqual(titles)
  }
  await page.getByLabel('Search cards').fill('status=nonsense')
  await page.getByRole('alert').getByText('nonsense').waitFor()
})

test.skipIf(isWindows)('a suspended server is said to be lost, and gets no write', async () => {
  const { page, server, tile, writes, shown } = await open(BOARD)
  await tile('Drafting', 'login').focus()
  process.kill(server.pid, 'SIGSTOP')
  try {
    await shown('The connection to the server is lost')
    await page.keyboard.press('d')
    await shown('Not saved: “login”')
  } finally {
    process.kill(server.pid, 'SIGCONT')
  }
  await page.getByRole('alert').waitFor({ state: 'detached' })
  expect(writes).toEqual([])
})

test('after a key reset the page says which address to open, and stops trying', async () => {
  const { page, server, repository, button, shown } = await open(BOARD, `board?card=${stemOf('login')}`)
  await page.getByLabel('Note', { exact: true }).fill('Typed.')
  await page.clock.install()
  await server.stop()
  rmSync(repository.path('tasks/.ouro-task-lint/page-key'))
  const again = await spawnServer(repository.top, { args: ['--port', new URL(server.url).port], env: repository.env })
  onTestFinished(again.stop)
  await shown('This address no longer opens the board')
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await page.clock.runFor(60_000)
  await button('Add note').click()
  await page.locator('form').getByText('This address no longer opens the board').waitFor()
  expect(requests).toEqual([])

  await page.goto(`${again.url}board?card=${stemOf('login')}`)
  expect(await page.getByLabel('Note', { exact: true }).inputValue()).toBe('Typed.')
})
