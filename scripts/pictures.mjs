// Takes the manual's pictures of the page. Run it from the project's top, after a build.

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchChromium } from '../test/support/chromium.mjs'
import { spawnServer } from '../test/support/serve.mjs'
import { makeDemo } from './demo-board.mjs'

const folder = mkdtempSync(join(tmpdir(), 'ouro-pictures-'))
const { top, featured } = makeDemo(folder)
const [server, browser] = await Promise.all([spawnServer(top), launchChromium()])

const PICTURES = [
  { name: 'board', path: 'board', width: 1360, height: 760, last: '.tile' },
  { name: 'needs-you', path: 'needs-you', width: 1160, height: 700, last: '.commits', colorScheme: 'dark' },
  { name: 'card', path: `board?card=${featured}`, width: 1160, height: 1010, last: '.notes .prose' },
  { name: 'graph', path: 'graph', width: 1660, height: 470, last: '.node' },
  { name: 'report', path: 'report', width: 1160, height: 700, last: '.sheet .prose' },
]

try {
  for (const { name, path, width, height, last, colorScheme } of PICTURES) {
    const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: 1.5, colorScheme })
    await page.goto(server.url + path)
    await page.waitForSelector(last)
    await page.screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' })
  }
} finally {
  await Promise.all([browser.close(), server.stop()])
  rmSync(folder, { recursive: true })
}
