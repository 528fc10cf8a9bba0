// A scripted model on loopback. The test takes each turn that a client asks for, and says what the model does in it.

import { EventEmitter, on, once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** `api` reads a request and words a reply, as one maker's service does. */
export async function startModel(api) {
  const emitter = new EventEmitter()
  const turns = on(emitter, 'turn')
  let count = 0
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(404).end()
    const body = await json(request)
    const send = (call) => {
      const events = api.reply(call && { id: `call_${++count}`, ...call })
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end(
        events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join(''),
      )
    }
    const plain = api.plainReply?.(request.url)
    if (plain) response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(plain))
    // With no tools, it only asks for a title or a summary.
    else if (!api.hasTools(body)) send(undefined)
    else
      emitter.emit('turn', {
        prompt: textOf(body),
        news: textOf(api.sinceLastCall(body)),
        call: send,
        end: () => send(),
      })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, nextTurn: async () => (await turns.next()).value[0] }
}

/** Every string in it, a line each. */
function textOf(value) {
  return typeof value === 'object' && value !== null ? Object.values(value).map(textOf).join('\n') : String(value)
}

export function after(items, isCall) {
  return items.slice(items.findLastIndex(isCall) + 1)
}
