import { request } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { onTestFinished } from 'vitest'
import { applyPatch } from '../../src/web/protocol.js'
import { startServer } from '../../src/web/server.js'
import { PROJECT } from './files.js'

/** The server in this process, until the test ends. */
export async function serve(root, options = {}) {
  const server = await startServer({ root, port: 0, page: join(PROJECT, 'dist/web/page'), ...options })
  onTestFinished(() => server.close())
  const url = new URL(server.url)

  /** With the path and the headers exactly as given, which `fetch` does not allow. */
  const send = (path, { body = undefined, headers = {} } = {}) =>
    new Promise((resolve, reject) => {
      const options = { host: url.hostname, port: url.port, path, headers, method: body ? 'POST' : 'GET', agent: false }
      request(options, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString()
        resolve({ status: response.statusCode, headers: response.headers, text })
      })
        .on('error', reject)
        .end(body)
    })

  async function call(name, args = {}) {
    return JSON.parse((await send(`${url.pathname}api/${name}`, { body: JSON.stringify(args) })).text)
  }

  /** Follows the events as the page does. `until` waits for a state of the board, and gives it. */
  async function follow() {
    const { body } = await fetch(`${url}api/events`)
    const lines = createInterface({ input: Readable.fromWeb(body) }).on('error', () => {})
    const events = lines[Symbol.asyncIterator]()
    let rows = []
    return async function until(isReached = (_) => true) {
      for (;;) {
        const { value } = await events.next()
        if (!value.startsWith('data: {')) continue
        const event = JSON.parse(value.slice('data: '.length))
        if (!event.error) rows = applyPatch(rows, event)
        const state = { ...event, rows, row: (slug) => rows.find(({ stem }) => stem.endsWith(`-${slug}`)) }
        if (isReached(state)) return state
      }
    }
  }
  return { ...server, url, send, call, follow }
}

export const stemOf = (slug) => `2026-03-30-0800-${slug}`

/** A card's path and text, to spread into a board's files. Its title is its slug, unless `fields` gives one. */
export function card(slug, fields = {}, body = '') {
  const all = { kind: 'task', type: 'one-shot', title: slug, status: 'drafting', ...fields }
  const lines = Object.entries(all).map(([key, value]) =>
    Array.isArray(value) ? `${key}:${value.map((item) => `\n- ${item}`).join('')}` : `${key}: ${value}`,
  )
  const folder = all.status === 'done' ? 'archive/one-shots' : 'one-shots'
  return { [`${folder}/${stemOf(slug)}.md`]: `---\n${lines.join('\n')}\n---\n\n${body}\n` }
}
