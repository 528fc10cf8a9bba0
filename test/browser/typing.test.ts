// Nothing that was typed is lost, and nothing that a card says is hidden.

import { expect, test } from 'vitest'
import { card, stemOf } from '../support/web.js'
import { eventually, holdBack, useBrowser } from './page.js'

const open = useBrowser()
const LOGIN = `board?card=${stemOf('login')}`

test('a body, a note and a new card outlast a reload, until they are saved', async () => {
  const { page, button, read, shown } = await open(card('login', {}, 'First.'), LOGIN)
  const note = page.getByLabel('Note', { exact: true })
  await button('Edit description').click()
  await page.getByLabel('Description').fill('Second.')
  await note.fill('A thought.')
  await page.reload()
  expect([await page.getByLabel('Description').inputValue(), await note.inputValue()]).toEqual([
    'Second.',
    'A thought.',
  ])
  await button('Save').click()
  await button('Add note').click()
  await shown('Added a note')
  expect(read('login')).toMatch(/Second\..*A thought\./s)
  await page.reload()
  expect([await note.inputValue(), await page.getByLabel('Description').count()]).toEqual(['', 0])

  await page.keyboard.press('Escape')
  await button('New card').click()
  await page.getByLabel('Title').fill('An idea')
  await page.reload()
  expect(await page.getByLabel('Title').inputValue()).toBe('An idea')
})

test('what is typed while a note or a body is being saved stays', async () => {
  const { page, button, read, shown } = await open(card('login'), LOGIN)
  async function typeThroughSave(field, toast) {
    const release = await holdBack(page, 'set')
    await field.fill('Saved.')
    await page.keyboard.press('Control+Enter')
    await page.keyboard.type(' More.')
    release()
    await shown(toast)
    return () => field.inputValue()
  }
  await eventually(await typeThroughSave(page.getByLabel('Note', { exact: true }), 'Added a note')).toBe('More.')
  await button('Edit description').click()
  await eventually(await typeThroughSave(page.getByLabel('Description'), 'Changed the description')).toBe(
    'Saved. More.',
  )
  await button('Save').click()
  await eventually(() => read('login')).toContain('Saved. More.')
})

test('a card that is moved out of Blocked and back has its reason again', async () => {
  const { page, tile, read, shown } = await open(card('login', { status: 'blocked', reason: 'no test account' }))
  await tile('Blocked', 'login').press('Shift+ArrowRight')
  await shown('to Paused')
  await page.reload()
  await tile('Paused', 'login').dragTo(page.getByRole('region', { name: 'Blocked' }))
  await shown('to Blocked')
  expect(read('login')).toContain('reason: no test account')
})

test('a card is taken from its parent only after a yes', async () => {
  const files = { ...card('login'), ...card('epic'), ...card('keys', { parent_task: stemOf('epic') }) }
  const { page, button, read, shown } = await open(files, LOGIN)
  await button('Add a child').click()
  await page.keyboard.type('keys\n')
  await shown('“keys” is a part of “epic”')
  expect(read('keys')).toContain(`parent_task: ${stemOf('epic')}`)
  await button('Move it to “login”').click()
  await shown('“keys” is now a part of “login”')
  expect(read('keys')).toContain(`parent_task: ${stemOf('login')}`)
})

test("an open Send back form shows the agent's correction, and that the card no longer waits", async () => {
  const handIn = (status, note) =>
    card('login', { status, assignee: 'agent-a' }, `> **agent-a**, 2026-03-30:\n> ${note}`)
  const { page, button, write, read, shown } = await open(handIn('validating', 'All green.'), 'needs-you')
  await button('Send back').click()
  await page.keyboard.type('Add a test.')
  write(handIn('validating', 'One test fails after all.'))
  await shown('One test fails after all.')
  write(handIn('paused', 'Stopped.'))
  await shown('Now paused')
  expect(await button('Accept').count()).toBe(0)
  expect(await page.locator('.waiting').innerText()).toContain('One test fails after all.')
  await button('Add as a note').click()
  await shown('Nothing needs you')
  expect(read('login')).toMatch(/status: paused.*Add a test\./s)
})

test('a form with nothing typed in it does not keep an accepted card in Needs you', async () => {
  const { page, button, shown } = await open(card('login', { status: 'validating' }), 'needs-you')
  await button('Send back').click()
  await button('Accept').click()
  await shown('Nothing needs you')
  await page.reload()
  await shown('Nothing needs you')
})

test('a reply does not send back the hand-in that takes the place of its question', async () => {
  const { page, button, write, read, shown } = await open(card('login', { status: 'collaborating' }), 'needs-you')
  await button('Reply').click()
  await page.keyboard.type('Use ')
  write(card('login', { status: 'validating' }))
  await shown('Now validating')
  await page.keyboard.type('tokens.')
  await page.keyboard.press('Control+Enter')
  await eventually(() => read('login')).toContain('Use tokens.')
  expect(read('login')).toContain('status: validating')
})

test('whatever an agent reads in a body, the person sees', async () => {
  const body = [
    '<!-- first secret -->',
    'Text <!-- second secret --> and a [link](https://example.com "third secret") and [](fourth-secret).',
    '[//]: # (fifth secret)',
    '```js sixth secret\ncode\n```',
    '- [~] begun',
  ].join('\n\n')
  const { page, read } = await open(card('login', {}, body), LOGIN)
  expect((await page.locator('.prose').innerText()).match(/secret/g)).toHaveLength(6)
  await page.getByRole('checkbox', { name: 'begun' }).click()
  await eventually(() => read('login')).toContain('- [x] begun')
})

test('a cancelled new card leaves nothing in the next, and can be restored', async () => {
  const { page, button } = await open(card('login'))
  await button('New card').click()
  await page.getByLabel('Title').fill('An idea')
  await page.getByPlaceholder('Labels').fill('bug')
  await button('Cancel').click()
  await button('New card').click()
  expect(await page.getByPlaceholder('Labels').inputValue()).toBe('')
  await page.keyboard.press('Escape')
  await button('Restore').click()
  expect(await page.getByLabel('Title').inputValue()).toBe('An idea')
})

test('a title cannot be cleared', async () => {
  const { page, button, writes, shown } = await open(card('login'), LOGIN)
  await button(/^Edit the title/).click()
  await page.locator('input:focus').fill(' ')
  await page.keyboard.press('Enter')
  await shown('A card needs a title.')
  await page.keyboard.press('Escape')
  await page.getByText('All fields').click()
  await button('Add a field').click()
  await page.keyboard.type('title=\n')
  await page.locator('details').getByText('A card needs a title.').waitFor()
  expect(writes).toEqual([])
})
