import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { card, stemOf } from '../support/web.js'
import { eventually, useBrowser } from './page.js'

const open = useBrowser()
const LOGIN = `board?card=${stemOf('login')}`

test('every part of a card can be edited', async () => {
  const body = `\`\`\`\n- [ ] code\n\`\`\`\n\n- [ ] same\n- [ ] same\n- [ ] third\n\nSee the [plan](${stemOf('login')}/plan.md).`
  const files = { ...card('login', {}, body), ...card('keys'), [`one-shots/${stemOf('login')}/plan.md`]: '# The steps' }
  const { page, button, read, shown } = await open(files, LOGIN)
  const enter = async (opener, text) => {
    await button(opener).click()
    await page.locator('input:focus').fill(text)
    await page.keyboard.press('Enter')
    await page.locator('.editing').waitFor({ state: 'detached' })
  }
  await page.getByRole('checkbox').nth(1).click()
  await page.getByRole('checkbox').nth(2).click()
  await eventually(() => read('login')).toContain('- [ ] code\n```\n\n- [ ] same\n- [x] same\n- [x] third')

  await enter(/^Edit the title/, 'Fix: the login')
  await enter(/^Edit the assignee/, 'agent-a')
  await enter('Add to the labels', 'auth')
  await enter('Add a dependency', 'keys')
  await enter('Add a checklist item', 'fourth')
  await page.getByText('All fields').click()
  await enter('Add a field', 'estimate=3d')
  await page.getByRole('dialog').getByLabel('Priority', { exact: true }).selectOption('High')
  await shown('Changed the priority')
  await page.getByLabel('Note', { exact: true }).fill('Looks *good*.')
  await button('Add note').click()
  await page.locator('.notes em').waitFor()
  for (const part of [
    'Fix: the login',
    'assignee: agent-a',
    '- auth',
    `- ${stemOf('keys')}`,
    '- [ ] fourth',
    'estimate: 3d',
    'priority: P1',
    '**Test**',
  ])
    expect(read('login')).toContain(part)
  await page.locator('.events').getByText('noted on').waitFor()

  await page.getByRole('link', { name: 'plan', exact: true }).click()
  await page.getByRole('heading', { name: 'The steps' }).waitFor()
})

test('a change on disk does not disturb typing, and an edit over it is refused', async () => {
  const { page, button, write, read, shown } = await open(card('login', {}, 'First.'), LOGIN)
  await button('Edit description').click()
  await page.keyboard.press('Control+a')
  await page.keyboard.type('Mine, ')
  write(card('login', { title: 'Renamed' }, 'Theirs.'))
  await shown('Renamed')
  await page.keyboard.type('typed on.')
  await page.keyboard.press('Control+Enter')
  await shown('this changed while you were editing')
  expect(await page.getByLabel('Description').inputValue()).toBe('Mine, typed on.')
  expect(read('login')).toContain('Theirs.')
  await button('Replace it with mine').click()
  await eventually(() => read('login')).toContain('Mine, typed on.')

  await button(/^Edit the title/).click()
  await page.locator('input:focus').fill('My title')
  write(card('login', { title: 'Their title' }))
  await page.keyboard.press('Enter')
  await shown('this changed while you were editing')
  expect(read('login')).toContain('title: Their title')
})

test("a card's text stays text", async () => {
  const requests = []
  const other = createServer((request, response) => response.end(String(requests.push(request.url))))
  await once(other.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void other.close())
  const remote = `http://127.0.0.1:${other.address().port}`
  const markup = `<img src="${remote}/tag" onerror="document.title=1">`
  const body = [
    markup,
    '<script>document.title = 1</script>',
    `![remote](${remote}/image) ![by name][picture] &copy;`,
    '[script](javascript:document.title=1) [mixed](JaVa&#83;cript:1) [data](data:text/html,x) [named][code] <javascript:1>',
    `[picture]: ${remote}/named\n[code]: javascript:1`,
    `> **${markup}**, 2026-03-30:\n> ${markup}`,
  ].join('\n\n')
  const { page, shown } = await open(card('login', { title: `a ${markup}`, assignee: `a ${markup}` }, body), LOGIN)
  await shown('<script>document.title = 1</script>')
  await shown('©')
  expect(await page.locator('.panel :is(img, script), main img').count()).toBe(0)
  expect(await page.locator('.prose a').evaluateAll((links) => links.map((link) => [link.href, link.rel]))).toEqual([
    [`${remote}/image`, 'noopener noreferrer'],
    [`${remote}/named`, 'noopener noreferrer'],
  ])
  expect(requests).toEqual([])
})

test('no damage to a card blanks the page', async () => {
  const path = (slug) => `one-shots/${stemOf(slug)}.md`
  const damaged = {
    ...card('deep', {}, `${'> '.repeat(5000)}text`),
    ...card('marks', {}, '*a _b [c '.repeat(20_000)),
    ...card('odd', {
      title: '[a, b]',
      labels: '[[1], null]',
      deadline: 'never',
      priority: 'constructor',
      depends_on: [stemOf('odd'), '__proto__'],
    }),
    ...card('status', { status: 'wip' }),
    ...card('huge', {}, 'word '.repeat(250_000)),
    [path('conflict')]:
      '---\nkind: task\ntype: one-shot\n<<<<<<< ours\nstatus: paused\n=======\nstatus: drafting\n>>>>>>> theirs\n---\n',
    [path('wide')]: Buffer.from(`\uFEFF${Object.values(card('wide'))}`, 'utf16le'),
  }
  const { page, shown } = await open(damaged)
  const show = (name) =>
    page.evaluate(`history.pushState(null, '', '?card=${name}'), dispatchEvent(new Event('popstate'))`)
  await shown('missing from the board')
  for (const name of Object.keys(damaged)) {
    await show(name)
    await page.locator('.panel', { hasText: name }).getByRole('heading', { name: 'Notes' }).waitFor()
    await page.locator('.loading').first().waitFor({ state: 'detached' })
    expect(await page.getByText('cannot be shown').count()).toBe(0)
  }
  await show('nothing-of-the-kind')
  await page.getByRole('alert').waitFor()
})

test('a message begins with a capital, unless it begins with a path', async () => {
  const { page, write } = await open({}, 'board?card=loose')
  const message = () => page.getByRole('alert').innerText()
  await eventually(message).toMatch(/^No card is named/)
  write({ 'one-shots/loose.md': 'Some text.' })
  await eventually(message).toMatch(/^one-shots\/loose\.md is not a card/)
})
