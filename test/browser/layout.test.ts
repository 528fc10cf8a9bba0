import { expect, test } from 'vitest'
import { STATUSES } from '../../src/card/format.js'
import { card, stemOf } from '../support/web.js'
import { accessibilityFaults, eventually, many, useBrowser } from './page.js'

const open = useBrowser()
const PHONE = { viewport: { width: 375, height: 700 } }
const linesOf = (locator) =>
  locator.evaluate((element) => {
    const range = element.ownerDocument.createRange()
    range.selectNodeContents(element)
    return new Set([...range.getClientRects()].map(({ top }) => top)).size
  })

test('a wide table and a long line of code scroll', async () => {
  const body = `| method | what |\n| --- | --- |\n| POST | ${'/a_long_path'.repeat(12)} |\n\n    ${'call(argument) '.repeat(20)}`
  const { page } = await open(card('api', {}, body), `board?card=${stemOf('api')}`, PHONE)
  expect(await linesOf(page.getByRole('cell', { name: 'POST' }))).toBe(1)
  expect(await linesOf(page.locator('.prose pre'))).toBe(1)
  expect(await accessibilityFaults(page)).toEqual([])
})

test('a note keeps its lines and is rendered, in every view', async () => {
  const note = `> **agent-a**, ${new Date().toISOString()}:\n> Is it **this**\n> or that?`
  const { page, server } = await open(card('a', { status: 'collaborating' }, note))
  for (const path of ['needs-you', 'activity', `board?card=${stemOf('a')}`]) {
    await page.goto(server.url + path)
    expect(await page.locator('.note-text p').innerText()).toBe('Is it this\nor that?')
  }
})

test('at 1280 pixels every column is on the screen', async () => {
  const files = many(70, (n) => card(`c${n}`, { status: STATUSES[n % STATUSES.length] }))
  const { page } = await open(files, '', { viewport: { width: 1280, height: 720 } })
  await eventually(() => page.locator('.column').count()).toBe(7)
  for (const column of await page.locator('.column').all()) {
    const { x, y, width, height } = await column.locator('.tile').first().boundingBox()
    expect([x + width <= 1280, y + height <= 720, width > 180]).toEqual([true, true, true])
  }
})

test("a phone has the theme switch, and room for an issue's message", async () => {
  const { page, button } = await open(card('a', { status: 'wip' }), 'health', PHONE)
  expect((await page.locator('.issue .issue-summary').boundingBox()).width).toBeGreaterThan(250)
  await button('Use the dark theme').click()
  expect(await page.locator('html').evaluate((html) => html.style.colorScheme)).toBe('dark')
})

test('a toast and Health speak of cards, not of commands and ids', async () => {
  const files = {
    ...card('login', { status: 'processing', assignee: 'agent-a' }),
    [`one-shots/${stemOf('wrapped')}.md`]: `\`\`\`md\n${Object.values(card('wrapped', { status: 'wip' }))}\`\`\`\n`,
  }
  const { page, tile, shown } = await open(files)
  await tile('Processing', 'login').press('Shift+ArrowLeft')
  await shown('Moved “login”')
  expect(await page.locator('.toast-text').innerText()).toMatch(/still assigned to agent-a$/)
  await page.getByRole('link', { name: 'Fix in Health' }).click()
  await shown('After this, another issue shows')
  expect(await page.locator('.page').innerText()).not.toMatch(/[a-z]:one-shots|`[a-z]+`/)
})

test('Health names a card by its title, and quotes a link that names none', async () => {
  const files = {
    ...card('vendor', { title: 'Choose a vendor', status: 'cancelled' }),
    ...card('login', { depends_on: [stemOf('vendor'), stemOf('gone')] }),
  }
  const { shown } = await open(files, 'health')
  await shown('The dependency “Choose a vendor” is cancelled')
  await shown(`"${stemOf('gone')}"`)
})
