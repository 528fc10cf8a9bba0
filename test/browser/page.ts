import axe from 'axe-core'
import type { Browser } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { launchChromium } from '../support/chromium.mjs'
import { writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { spawnServer } from '../support/serve.mjs'
import { stemOf } from '../support/web.js'

const PATIENCE = 20_000

/** Starts one browser for a file's tests. Gives the function that opens a new board's page in it. */
export function useBrowser() {
  let browser: Browser
  beforeAll(async () => {
    browser = await launchChromium()
  })
  afterAll(() => browser?.close())

  return async function open(files, path = '', options = {}) {
    const repository = makeRepository()
    const write = (changed) => writeFiles(repository.path('tasks'), changed)
    write({ 'one-shots/.gitkeep': '', ...files })
    repository.seed({})
    const server = await spawnServer(repository.top, { env: repository.env })
    onTestFinished(server.stop)
    const context = await browser.newContext({
      viewport: { width: 1800, height: 900 },
      reducedMotion: 'reduce',
      ...options,
    })
    const page = await context.newPage()
    const [faults, writes] = [[], []]
    page.setDefaultTimeout(PATIENCE)
    page.on('pageerror', (error) => faults.push(error.stack))
    page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()))
    page.on(
      'request',
      (request) => request.url().startsWith(`${new URL(server.url).origin}/`) || faults.push(request.url()),
    )
    page.on(
      'request',
      (request) => /api\/(set|done|reply|new|undo)$/.test(request.url()) && writes.push(request.postDataJSON()),
    )
    onTestFinished(async () => {
      await context.close()
      expect(faults).toEqual([])
    })
    await page.goto(server.url + path)
    return {
      page,
      server,
      repository,
      write,
      read: (slug, folder = 'one-shots') => repository.read(`tasks/${folder}/${stemOf(slug)}.md`),
      /** A card's link in a column. */
      tile: (column, title) =>
        page.getByRole('region', { name: column }).getByRole('link', { name: new RegExp(`^${title}`) }),
      button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
      /** Makes a worktree on a branch of this name. Gives its checkout, in which an agent of that name acts. */
      worktree(name) {
        repository.git('worktree', 'add', '-b', name, `../${name}`)
        return repository.at(`../${name}`, { OURO_TASK_AS: `agent-${name}` })
      },
      /** The arguments of each write that the page has asked for. */
      writes,
      shown: (text) => page.getByText(text).first().waitFor(),
    }
  }
}

/** The files of a board, from a function that gives those of its nth card. */
export const many = (length, cardAt) => Object.assign({}, ...Array.from({ length }, (_, n) => cardAt(n)))

/** Keeps the page's next call of an operation from the server. Gives the function that lets it through. */
export async function holdBack(page, name) {
  let release: (value?: unknown) => void
  const released = new Promise((resolve) => {
    release = resolve
  })
  await page.route(`**/api/${name}`, (route) => released.then(() => route.continue()), { times: 1 })
  return release
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE })

/** Whatever axe finds that is serious or worse, and whether the page scrolls sideways. */
export async function accessibilityFaults(page) {
  await page.locator('.loading').first().waitFor({ state: 'detached' })
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source)
  const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })')
  const isTooWide = await page.evaluate('document.documentElement.scrollWidth > innerWidth')
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))
    .concat(isTooWide ? 'the page is wider than the screen' : [])
}
