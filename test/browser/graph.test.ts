import { expect, test } from 'vitest'
import { card, stemOf } from '../support/web.js'
import { eventually, many, useBrowser } from './page.js'

const open = useBrowser()

test('a blocker that is cancelled, malformed or missing is drawn, and says so', async () => {
  const { page, shown } = await open(
    {
      ...card('dropped', { status: 'cancelled' }),
      ...card('broken', { status: 'wip' }),
      ...card('release', { depends_on: ['dropped', 'broken', 'nothing'].map(stemOf) }),
    },
    'graph',
  )
  await shown('Holds up the most')
  expect((await page.locator('.node .danger').allTextContents()).sort()).toEqual([
    'Cancelled',
    'Malformed',
    'No such card',
  ])
  expect(await page.locator('.edge').count()).toBe(3)
})

test('implied links make room for the others, and every ready card can be listed', async () => {
  const step = (n) => stemOf(`s${n + 10}`)
  const files = {
    ...many(30, (n) => card(`s${n + 10}`, n > 0 ? { depends_on: Array.from({ length: n }, (_, m) => step(m)) } : {})),
    ...many(9, (n) => card(`free${n}`)),
  }
  const { page, button } = await open(files, 'graph')
  await eventually(() => page.locator('.edge').count()).toBe(29)
  const ready = page.locator('.graph-side section', { hasText: 'Ready to start 10' })
  await ready.locator(button(/^Show more/)).click()
  expect(await ready.getByRole('link').count()).toBe(10)
})

test('links beyond those that can be drawn are counted', async () => {
  const firsts = Array.from({ length: 18 }, (_, n) => stemOf(`a${n}`))
  const { shown } = await open(
    many(18, (n) => ({ ...card(`a${n}`), ...card(`b${n}`, { depends_on: firsts }) })),
    'graph',
  )
  await shown('24 more links show only when you point at their cards')
})

test('an older finished card has its graph', async () => {
  const files = {
    ...many(21, (n) => card(`recent${n}`, { status: 'done', updated: '2026-04-02' })),
    ...card('older', { status: 'done', updated: '2026-03-30' }),
    ...card('old', { status: 'done', updated: '2026-03-30', depends_on: [stemOf('older')] }),
    ...card('next', { depends_on: [stemOf('old')] }),
  }
  const { page } = await open(files, `board?card=${stemOf('old')}`)
  await page.getByRole('dialog').getByRole('link', { name: 'Graph' }).click()
  await eventually(() => page.locator('.node .tile-title').allTextContents()).toEqual(['old', 'older', 'next'])
})

test('on a phone the graph opens on the card that holds up the most', async () => {
  const files = { ...card('root'), ...many(24, (n) => card(`leaf${n}`, { depends_on: [stemOf('root')] })) }
  const { page } = await open(files, 'graph', { viewport: { width: 375, height: 700 } })
  const frame = await page.locator('.viewport').boundingBox()
  const top = async () => (await page.locator('.node[title=root]').boundingBox()).y - frame.y
  await eventually(top).toSatisfy((y) => y > 0 && y < frame.height)
})
