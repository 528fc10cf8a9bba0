import { expect, test } from 'vitest'
import { card, stemOf } from '../support/web.js'
import { accessibilityFaults, eventually, useBrowser } from './page.js'

const open = useBrowser()

test('Health shows a malformed card with its diffs, and applies an option and the safe fixes', async () => {
  const files = { ...card('login', { status: 'in progress' }), ...card('keys', { depends_on: `[${stemOf('login')}]` }) }
  const { page, button, read, shown } = await open(files)
  await page.getByRole('link', { name: 'Fix in Health' }).click()
  await button('Preview').click()
  await page
    .locator('.safe-fixes')
    .getByText(`+- ${stemOf('login')}`)
    .waitFor()
  await button('Apply all safe fixes').click()
  await shown('+status: processing')
  await shown('Not on the board')
  await button(/^Apply: .*processing/).click()
  await shown('The board is healthy')
  expect(read('login')).toContain('status: processing')
  await button('Undo').click()
  await shown('Not on the board')
})

const BOARD = {
  ...card('epic', { status: 'processing', labels: ['api'], priority: 'critical' }),
  ...card(
    'first',
    { parent_task: stemOf('epic'), deadline: '2026-03-31' },
    '# Steps\n\n- [x] `one`\n- [ ] [two](https://example.com)',
  ),
  ...card('second', { depends_on: [stemOf('first')], assignee: 'agent-a', status: 'validating' }),
  ...card('third', { depends_on: [stemOf('second'), stemOf('old')] }),
  ...card('old', { status: 'done' }),
  ...card('alone'),
  ...card('broken', { status: 'wip' }),
}

test('the graph lays cards out in the order of work, and Activity lists what happened', async () => {
  const { page, write, shown } = await open(BOARD, 'graph')
  const leftOf = async (title) => (await page.locator(`.node[title=${title}]`).boundingBox()).x
  expect(await leftOf('first')).toBeLessThan(await leftOf('second'))
  expect(await leftOf('second')).toBeLessThan(await leftOf('third'))
  expect(await page.locator('.node').count()).toBe(4)
  expect(await page.locator('.node.ready').textContent()).toMatch(/first.*Holds up 2/)

  await page.keyboard.press('5')
  await page.getByRole('heading', { name: 'Today' }).waitFor()
  write(card('alone', {}, `> **agent-b**, ${new Date().toISOString()}:\n> Started on it.`))
  await shown('agent-b noted on alone')
})

test.each([
  ['light', 1280],
  ['dark', 375],
])('axe finds nothing serious in the %s theme at %i pixels', async (colorScheme, width) => {
  const { page, button, shown } = await open(BOARD, '', { colorScheme, viewport: { width, height: 800 } })
  const check = async (text) => {
    await shown(text)
    expect(await accessibilityFaults(page)).toEqual([])
  }
  await check('Waits on first')
  for (const [view, text] of [
    ['Needs you', 'To review'],
    ['Graph', 'Holds up the most'],
    ['Health', 'Apply'],
    ['Report', 'In progress'],
    ['Activity', 'created'],
  ]) {
    await page.getByRole('navigation').getByRole('link', { name: view }).click()
    await check(text)
  }
  await page.locator('.events').getByRole('link', { name: 'first' }).click()
  await page.getByRole('checkbox', { name: 'two' }).click()
  await check('Undo')
  await page.keyboard.press('Escape')
  await button('New card').click()
  await check('Create card')
})

test("a card's Fix link shows its issue, however far down Health lists it", async () => {
  const files = Object.assign({}, ...Array.from({ length: 120 }, (_, n) => card(`c${n + 100}`, { status: 'wip' })))
  const { page } = await open(files, `board?card=${stemOf('c219')}`)
  await page.getByRole('dialog').getByRole('link', { name: 'Fix', exact: true }).click()
  const issue = page.locator('.issue[aria-expanded=true]', { hasText: 'c219' })
  await eventually(async () => (await issue.boundingBox()).y).toBeLessThan(900)
})
