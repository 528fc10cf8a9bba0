import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { onTestFinished } from 'vitest'
import { CLI } from './cli.js'
import { tempFolder } from './files.js'

/** The SDK's own client, on the built server. */
export async function connect(root) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '--root', root], cwd: tempFolder() }),
  )
  onTestFinished(() => client.close())
  const call = async (name, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args })
    return { text: content.map((part) => part.text).join(''), isError }
  }
  return { client, call }
}

/** As the Ouroboros client: the oldest protocol version, its own name for the notification, and only a result's text. */
export async function connectBare(args, options) {
  const child = spawn(process.execPath, [CLI, ...args], options)
  onTestFinished(() => child.stdin.end())
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  let stderr = ''
  child.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  let id = 0
  const nextAnswer = async () => JSON.parse((await lines.next()).value).result
  const request = (method, params) => {
    send({ id: ++id, method, params })
    return nextAnswer()
  }
  const { protocolVersion } = await request('initialize', {
    protocolVersion: '2024-11-05',
    capabilities: {},
    clientInfo: { name: 'bare', version: '1' },
  })
  send({ method: 'initialized' })
  const call = async (name, given = {}) => (await request('tools/call', { name, arguments: given })).content[0].text
  return { child, protocolVersion, send, nextAnswer, request, call, stderr: () => stderr }
}
