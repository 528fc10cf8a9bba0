// An action reaches the card that the person saw when they chose it, once, or else nothing.

import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { card, stemOf } from '../support/web.js'
import { eventually, useBrowser } from './page.js'

const open = useBrowser()
const READY = { ...card('a'), ...card('b'), ...card('c') }
const HANDED_IN = { status: 'validating', assignee: 'agent-a' }
const RECURRING = {
  [`ongoing/${stemOf('backup')}.md`]: Object.values(card('backup', { type: 'ongoing', cadence: '1d' }))[0],
}
const namedIn = (writes) => [...new Set(writes.flatMap(({ cards, card }) => cards ?? card ?? []))]

async function clickInPlace(page, clickCount = 1) {
  await page.mouse.down({ clickCount })
  await page.mouse.up({ clickCount })
}

test('the focus follows its card out of a filter, through an undo and through a claim', async () => {
  const { page, tile, write, writes, shown } = await open(READY, 'board?is=ready')
  const focusedIn = (column) => tile(column, 'b').and(page.locator(':focus')).waitFor()
  await tile('Drafting', 'b').focus()
  for (const column of ['Processing', 'Validating']) {
    await page.keyboard.press('Shift+ArrowRight')
    await shown(`Moved “b” to ${column}`)
    await focusedIn(column)
  }
  await page.keyboard.press('Control+z')
  await shown('Undone')
  await focusedIn('Processing')
  write(card('b', { status: 'paused', assignee: 'agent-a' }))
  await focusedIn('Paused')
  await page.keyboard.press('Shift+ArrowRight')
  await shown('Moved “b” to Done')
  expect(namedIn(writes)).toEqual([stemOf('b')])
})

test('with no card in focus, a move does nothing', async () => {
  const { page, repository, tile, writes, shown } = await open(READY)
  await tile('Drafting', 'b').focus()
  rmSync(repository.path(`tasks/one-shots/${stemOf('b')}.md`))
  await tile('Drafting', 'b').waitFor({ state: 'detached' })
  for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight', 'd', 'Control+z']) await page.keyboard.press(key)
  await shown('Nothing to undo')
  expect(writes).toEqual([])
})

test('Done takes one key, and keys in a row make one write', async () => {
  const { page, tile, writes, read, shown } = await open(READY)
  await tile('Drafting', 'a').press('d')
  await shown('Moved “a” to Done')
  await tile('Drafting', 'b').focus()
  await page.clock.install()
  await page.clock.pauseAt(Date.now() + 1000)
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('Shift+ArrowRight')
  await page.clock.resume()
  await shown('Moved “b” to Paused')
  expect(writes).toHaveLength(2)
  expect([read('a', 'archive/one-shots'), read('b')]).toEqual([
    expect.stringContaining('status: done'),
    expect.stringContaining('status: paused'),
  ])
})

test('a row of Needs you stays under the pointer, whatever comes, grows or goes above it', async () => {
  const files = { ...card('b', HANDED_IN), ...card('c', HANDED_IN), ...card('d', HANDED_IN) }
  const { page, write, writes, shown } = await open(files, 'needs-you')
  const accept = page.locator('li', { hasText: /^Validatingc/ }).getByRole('button', { name: 'Accept' })
  await accept.hover()
  const { y } = await accept.boundingBox()
  for (const [change, sign] of [
    [card('first', { ...HANDED_IN, priority: 'critical' }), 'first'],
    [card('question', { status: 'collaborating' }), 'Questions'],
    [card('b', HANDED_IN, '> **agent-a**, 2026-03-30:\n> One line.\n> And another.'), 'And another.'],
    [card('b', { status: 'processing' }), 'Now processing'],
  ]) {
    write(change)
    await shown(sign)
    expect(Math.abs((await accept.boundingBox()).y - y)).toBeLessThan(2)
  }
  await clickInPlace(page)
  await shown('Now done')
  await clickInPlace(page)
  expect(namedIn(writes)).toEqual([stemOf('c')])

  await page.mouse.move(0, 0)
  await eventually(() => page.locator('.row-title').allTextContents()).toEqual(['question', 'first', 'd'])
})

test('a row that is accepted by keys keeps the focus, so a second Enter accepts no other', async () => {
  const { page, button, writes, shown } = await open({ ...card('a', HANDED_IN), ...card('b', HANDED_IN) }, 'needs-you')
  await button('Send back').first().press('Tab')
  await page.keyboard.press('Enter')
  await shown('Now done')
  await page.keyboard.press('Enter')
  await page.getByRole('dialog', { name: 'a', exact: true }).waitFor()
  expect(namedIn(writes)).toEqual([stemOf('a')])
})

test("an issue that someone else fixes leaves no other issue's Apply under the pointer", async () => {
  const files = { ...card('a', { status: 'wip' }), ...card('b', { status: 'wip' }) }
  const { page, button, write, read, shown } = await open(files, 'health')
  await button(/^Apply: /)
    .first()
    .hover()
  write(card('a'))
  await shown('Fixed')
  await clickInPlace(page)
  await page.locator('.issue', { has: page.getByText('b', { exact: true }) }).click()
  expect(read('b')).toContain('status: wip')
  await button(/^Apply: /)
    .first()
    .click()
  await shown('Fixed “b”')
})

test('a box that slides under a resting pointer is not ticked', async () => {
  const { page, write, read, shown } = await open(card('a', {}, '- [ ] tests'), `board?card=${stemOf('a')}`)
  await page.getByRole('checkbox').hover()
  write(card('a', {}, '- [ ] deploy\n- [ ] tests'))
  await page.getByRole('checkbox', { name: 'deploy' }).waitFor()
  await clickInPlace(page)
  await page.getByRole('checkbox', { name: 'tests' }).click()
  await shown('Ticked “tests” in “a”')
  expect(read('a')).toContain('- [ ] deploy\n- [x] tests')
})

test('a double click on Undo, or a key that is held, takes back one write', async () => {
  const { page, tile, button, writes, shown } = await open(READY)
  for (const title of ['a', 'b', 'c']) {
    await tile('Drafting', title).press('Shift+ArrowRight')
    await shown(`Moved “${title}”`)
  }
  await button('Undo').dblclick()
  await shown('Undone: Moved “c”')
  for (const key of ['Control', 'z', 'z', 'z']) await page.keyboard.down(key)
  await tile('Drafting', 'b').waitFor()
  await tile('Processing', 'a').waitFor()
  expect(writes.filter(({ run }) => run)).toHaveLength(2)
})

test('a key that is held records one run of a recurring card', async () => {
  const { page, tile, writes, shown } = await open(RECURRING)
  await tile('Drafting', 'backup').focus()
  await page.keyboard.down('d')
  await shown('Recorded a run')
  await tile('Drafting', 'backup').waitFor()
  await page.keyboard.down('d')
  await page.keyboard.press('Control+z')
  await shown('Undone')
  expect(namedIn(writes)).toEqual([stemOf('backup')])
  expect(writes.filter(({ cards }) => cards)).toHaveLength(1)
})

test('Done in the Status field records a run of a recurring card, as on the board', async () => {
  const { page, read, shown } = await open(RECURRING, `board?card=${stemOf('backup')}`)
  const status = page.getByLabel('Status', { exact: true })
  await status.selectOption('done')
  await shown('Recorded a run of “backup”')
  expect(read('backup', 'ongoing')).toContain('lastRun: 2')
  await eventually(() => status.inputValue()).toBe('drafting')
})

test('arrow keys in the Status field make one write, where each of them changes its value', async () => {
  const { page, writes, shown } = await open(READY, `board?card=${stemOf('a')}`)
  const status = page.getByLabel('Status', { exact: true })
  // As in Firefox, where an arrow key does not open the list.
  await status.evaluate((select) => select.style.setProperty('appearance', 'auto'))
  await status.focus()
  await page.clock.install()
  await page.clock.pauseAt(Date.now() + 1000)
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('ArrowDown')
  await page.clock.resume()
  await shown('Moved “a” to Paused')
  expect(writes).toHaveLength(1)
})
