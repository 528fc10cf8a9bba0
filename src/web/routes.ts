import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { getMimeType } from 'hono/utils/mime'
import type { LiveBoard } from '../app/page/live-board.js'
import { invalidInput } from '../errors.js'
import { DEBUG_VARIABLE, type FailureJson, failureJson } from '../report/failure.js'
import { callOperation } from './calls.js'
import { eventStream } from './events.js'
import { guard, policy } from './guard.js'
import { VIEWS } from './protocol.js'

/** Room for the largest card twice: an edit of a body also sends the text that it began from. */
const MAX_REQUEST_MIB = 3

/** Any other error is a refusal by the board as it is now: 409. */
const STATUSES: Partial<Record<FailureJson['error']['code'], ContentfulStatusCode>> = {
  'invalid-input': 400,
  ambiguous: 400,
  'not-found': 404,
  io: 500,
  internal: 500,
}

export function routes(board: LiveBoard, { port, secret, page }: { port: number; secret: string; page: string }): Hono {
  const app = new Hono().use(policy, guard(port, secret))
  const own = app.basePath(`/${secret}`)

  own.get('/api/events', (context) => {
    const headers = { 'content-type': 'text/event-stream', 'content-encoding': 'gzip' }
    return context.body(context.req.raw.method === 'HEAD' ? '' : eventStream(board), 200, headers)
  })

  const tooLarge = (context: Context): Response =>
    context.json(failureJson(invalidInput(`the request is larger than ${MAX_REQUEST_MIB} MiB`)), 413)
  own.post('/api/:name', bodyLimit({ maxSize: MAX_REQUEST_MIB * 2 ** 20, onError: tooLarge }), async (context) => {
    const args = await context.req.json().catch(() => {
      throw invalidInput('the request is not JSON')
    })
    return context.json(await callOperation(board, context.req.param('name'), args))
  })

  // Each file of the page is read once and has a route of its own, so no request names a path on disk.
  for (const name of readdirSync(page)) {
    const content = readFileSync(join(page, name))
    const paths = name === 'index.html' ? ['', ...VIEWS] : [`assets/${name}`]
    app.on(
      'GET',
      paths.map((path) => `/${secret}/${path}`),
      (context) => context.body(content, 200, { 'content-type': getMimeType(name) ?? 'text/plain' }),
    )
  }
  app.get(`/${secret}`, (context) => context.redirect(`/${secret}/`))

  return app.onError((error, context) => {
    if (process.env[DEBUG_VARIABLE]) console.error(error)
    const failure = failureJson(error)
    return context.json(failure, STATUSES[failure.error.code] ?? 409)
  })
}
