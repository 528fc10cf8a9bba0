// The page beside Backlog.md's, each on 1,000 tasks, in headless Chromium; then ours alone on 10,000 cards.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { launchChromium } from '../test/support/chromium.mjs'
import { spawnServer } from '../test/support/serve.mjs'
import { BACKLOG, makeBacklog } from './backlog.mjs'
import { makeBoard } from './boards.mjs'
import { median } from './measure.mjs'

const ROUNDS = 5
/** For what a page still fetches after it has shown something. */
const SETTLE_MS = 700
const VIEWPORT = { width: 1440, height: 900 }

const kilobytes = (bytes) =>
  `${(bytes / 1000).toLocaleString('en', { maximumFractionDigits: bytes < 10_000 ? 1 : 0 })} KB`
const ms = (time) => `${Math.round(time).toLocaleString('en')} ms`

/** Both pages get a card whose title starts with "Probe", at the top of a column. */
function retitle(file, title) {
  writeFileSync(file, readFileSync(file, 'utf8').replace(/^title: .*/m, `title: ${title}`))
}

async function startOurs(scratch, size) {
  const { bundle, firstCard } = makeBoard(mkdtempSync(join(scratch, 'bundle-')), size)
  writeFileSync(firstCard, readFileSync(firstCard, 'utf8').replace(/^status: .*/m, 'status: drafting\npriority: P0'))
  retitle(firstCard, 'Probe')
  return { ...(await spawnServer(bundle)), file: firstCard }
}

async function startTheirs(scratch) {
  const { program, project, env } = makeBacklog(scratch, 1000)
  const file = join(project, 'backlog/tasks/task-1 - Task-1.md')
  retitle(file, 'Probe')
  const spare = createServer().listen(0, '127.0.0.1')
  await once(spare, 'listening')
  const { port } = spare.address()
  await once(spare.close(), 'close')
  // In a process group of its own, as the program starts a second one.
  const child = spawn(process.execPath, [program, 'browser', '--no-open', '--port', String(port)], {
    cwd: project,
    env,
    detached: true,
  })
  await once(child.stdout, 'data')
  await sleep(SETTLE_MS)
  return { url: `http://127.0.0.1:${port}/`, file, stop: () => process.kill(-child.pid) }
}

/** Runs in the page: notes the time of the frame after each new title has reached the document. */
function watchForTitles() {
  window.seen = {}
  new MutationObserver(() => {
    const title = /Probe(?:\d+!)?/.exec(document.body?.textContent)?.[0]
    if (title) requestAnimationFrame(() => (window.seen[title] ??= Date.now()))
  }).observe(document, { subtree: true, childList: true, characterData: true })
}

async function openPage(browser) {
  const page = await browser.newPage({ viewport: VIEWPORT })
  const session = await page.context().newCDPSession(page)
  const traffic = { bytes: 0 }
  // After decompression, which is the larger figure.
  session.on('Network.dataReceived', ({ dataLength }) => (traffic.bytes += dataLength))
  session.on('Network.webSocketFrameReceived', ({ response }) => (traffic.bytes += response.payloadData.length))
  await session.send('Network.enable')
  await page.addInitScript(watchForTitles)
  async function measure(title, act) {
    const [started, before] = [Date.now(), traffic.bytes]
    await act()
    const seen = await page.waitForFunction((text) => window.seen[text], title, { polling: 100, timeout: 120_000 })
    const time = (await seen.jsonValue()) - started
    await sleep(SETTLE_MS)
    return [traffic.bytes - before, time]
  }
  return { page, measure }
}

async function round(browser, { url, file }, number) {
  const { page, measure } = await openPage(browser)
  const load = await measure(/^title: (.*)/m.exec(readFileSync(file, 'utf8'))[1], () =>
    page.goto(url, { waitUntil: 'commit' }),
  )
  const edit = await measure(`Probe${number}!`, () => retitle(file, `Probe${number}!`))
  await page.close()
  return [...load, ...edit]
}

async function beside(browser, servers) {
  const rounds = servers.map(() => [])
  for (let number = 0; number < ROUNDS; number++)
    for (const [side, server] of servers.entries()) rounds[side].push(await round(browser, server, number))
  const rows = [
    ['bytes of the first load, uncompressed', kilobytes],
    ['time to the first card', ms],
    ['bytes fetched for an edit on disk', kilobytes],
    ['that edit appears after', ms],
  ]
  console.log(`\n| the page, 1,000 tasks | ours | ${BACKLOG} | ours ÷ theirs |\n| --- | --: | --: | --: |`)
  for (const [index, [name, format]] of rows.entries()) {
    const [ours, theirs] = rounds.map((side) => median(side.map((figures) => figures[index])))
    console.log(`| ${name} | ${format(ours)} | ${format(theirs)} | ${(ours / theirs).toPrecision(2)} |`)
  }
}

/** The times between frames while `act` goes on, from the shortest. */
async function framesDuring(page, act) {
  await page.evaluate(() => {
    const times = []
    const note = () => window.frameTimes === times && times.push(performance.now()) && requestAnimationFrame(note)
    window.frameTimes = times
    note()
  })
  await act()
  const times = await page.evaluate(() => window.frameTimes)
  return times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b)
}

/** Runs in the page. */
async function scrollColumn() {
  for (let frame = 0; frame < 120; frame++) {
    document.querySelector('.column-cards').scrollBy(0, 60)
    await new Promise(requestAnimationFrame)
  }
}

async function large(browser, { url, file, pid }) {
  const { page, measure } = await openPage(browser)
  let peak = 0
  const sample = () => (peak = Math.max(peak, Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024))
  const rows = [
    ['time to the first card', ms((await measure('Probe', () => page.goto(url, { waitUntil: 'commit' })))[1])],
  ]
  const edits = []
  for (let number = 0; number < 7; number++) {
    if (number === 4) await page.locator('.tile').first().click()
    edits.push((await measure(`Probe${number}!`, () => retitle(file, `Probe${number}!`)))[1])
    sample()
  }
  rows.push(['an edit on disk appears after', ms(median(edits))])
  await page.keyboard.press('Escape')
  const acts = {
    scrolling: () => page.evaluate(scrollColumn),
    // Slow enough for each key to start a search of its own.
    'typing a search': () => page.locator('#search').pressSequentially('retry queue session', { delay: 200 }),
  }
  for (const [name, act] of Object.entries(acts)) {
    const times = await framesDuring(page, act)
    rows.push([
      `a frame while ${name}: median, 95th percentile`,
      `${ms(median(times))}, ${ms(times[Math.floor(times.length * 0.95)])}`,
    ])
    sample()
  }
  console.log('\n| the page, 10,000 cards | |\n| --- | --: |')
  for (const row of [...rows, ["the server's memory, at most", `${Math.round(peak)} MB`]])
    console.log(`| ${row.join(' | ')} |`)
}

export async function web(scratch) {
  const browser = await launchChromium()
  const servers = []
  try {
    servers.push(await startOurs(scratch, 1000))
    servers.push(await startTheirs(scratch))
    await beside(browser, servers)
    servers.push(await startOurs(scratch, 10_000))
    await large(browser, servers[2])
  } finally {
    await Promise.all([browser.close(), ...servers.map(({ stop }) => stop())])
  }
}
