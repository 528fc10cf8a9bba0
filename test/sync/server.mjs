// `git http-backend` on loopback, for the repositories in a folder. It is a process of its own, as a command blocks.
//
// `faults.json` there says what goes wrong: for each kind of request, a list whose last entry holds from then on.
// `requests.log` gets one line of JSON for each request.

import { spawn } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const [folder, delay = 0] = process.argv.slice(2)
const faultsFile = join(folder, 'faults.json')
const mark = (name) => writeFileSync(join(folder, name), '')

function nextFault(kind) {
  const faults = existsSync(faultsFile) ? JSON.parse(readFileSync(faultsFile, 'utf8')) : {}
  const [fault, ...rest] = faults[kind] ?? []
  if (rest.length > 0) writeFileSync(faultsFile, JSON.stringify({ ...faults, [kind]: rest }))
  return fault
}

/** A fetch and a push each start with one GET. What a push sends is one POST. */
function kindOf({ method, url }) {
  if (url.includes('git-upload-pack')) return method === 'GET' ? 'fetch' : 'download'
  return method === 'GET' ? 'offer' : 'push'
}

function backend({ method, url, headers }, body) {
  const [PATH_INFO, QUERY_STRING = ''] = url.split('?')
  const env = {
    ...process.env,
    ...{ GIT_PROJECT_ROOT: folder, GIT_HTTP_EXPORT_ALL: '1', REMOTE_USER: 'test', PATH_INFO, QUERY_STRING },
    REQUEST_METHOD: method,
    CONTENT_TYPE: headers['content-type'] ?? '',
    HTTP_CONTENT_ENCODING: headers['content-encoding'] ?? '',
    GIT_PROTOCOL: headers['git-protocol'] ?? '',
  }
  const child = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] })
  child.stdin.on('error', () => {}).end(body)
  return buffer(child.stdout)
}

async function answer(request, response) {
  const kind = kindOf(request)
  const fault = nextFault(kind)
  const body = await buffer(request)
  const log = (received = 0) =>
    appendFileSync(join(folder, 'requests.log'), `${JSON.stringify({ kind, sent: body.length, received })}\n`)
  await sleep(Number(delay))
  if (fault === 'hang') return request.socket.on('close', () => mark('hung-up'))
  if (fault === 'forbid') return response.writeHead(403).end()
  if (fault === 'password') return response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end()
  if (fault === 'cut-before') return request.socket.destroy()
  if (fault === 'late') {
    mark('held')
    while (!existsSync(join(folder, 'go'))) await sleep(10)
  }
  const output = await backend(request, fault === 'cut-during' ? body.subarray(0, body.length - 40) : body)
  if (fault === 'late' || fault === 'no-answer') mark('arrived')
  if (fault === 'no-answer') return
  if (fault === 'cut-during' || fault === 'cut-after') return request.socket.destroy()

  const end = output.indexOf('\r\n\r\n')
  const lines = output.subarray(0, end).toString().split('\r\n')
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')))
  log(output.length - end - 4)
  response.writeHead(Number.parseInt(Status, 10), { ...headers, connection: 'close' }).end(output.subarray(end + 4))
}

const server = createServer((request, response) => answer(request, response).catch(() => request.socket.destroy()))
server.listen(0, '127.0.0.1', () => console.log(server.address().port))
// It ends with whoever has started it.
process.stdin.on('end', () => process.exit()).resume()
