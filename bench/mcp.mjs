// The MCP server beside Backlog.md's, each on 1,000 tasks, through the SDK's client.

import { execFileSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { BACKLOG, makeBacklog } from './backlog.mjs'
import { makeBoard } from './boards.mjs'
import { CLI, median } from './measure.mjs'

const SIZE = 1000
const ROUNDS = 31
const WARM_UP = 5

async function connect(args, cwd, env) {
  const client = new Client({ name: 'bench', version: '1' })
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, env })
  await client.connect(transport)
  async function time(name, given) {
    const started = performance.now()
    const { isError, content } = await client.callTool({ name, arguments: given })
    if (isError) throw new Error(`${name}: ${content[0].text}`)
    return performance.now() - started
  }
  return { client, pid: transport.pid, time }
}

export async function mcp(scratch) {
  const { bundle, stems } = makeBoard(mkdtempSync(join(scratch, 'bundle-')), SIZE)
  const { program, project, env } = makeBacklog(scratch, SIZE)
  const [ours, theirs] = [await connect([CLI, 'mcp'], bundle), await connect([program, 'mcp', 'start'], project, env)]
  const pairs = [
    ['list', () => ({}), 'task_list', () => ({})],
    [
      'set',
      (n) => ({ cards: [stems[n]], fields: ['priority=high'] }),
      'task_edit',
      (n) => ({ id: `TASK-${n + 1}`, priority: 'high' }),
    ],
    ['new', (n) => ({ title: `New ${n}` }), 'task_create', (n) => ({ title: `New ${n}` })],
  ]
  try {
    console.log(`\n| MCP, 1,000 tasks | ours | ${BACKLOG} | times as fast |\n| --- | --: | --: | --: |`)
    const listings = await Promise.all([ours, theirs].map(({ client }) => client.listTools()))
    console.log(
      `| \`tools/list\` | ${listings.map(({ tools }) => `${Buffer.byteLength(JSON.stringify({ tools }))} bytes`).join(' | ')} | |`,
    )
    for (const [ourTool, ourArgs, theirTool, theirArgs] of pairs) {
      const rounds = []
      for (let n = 0; n < WARM_UP + ROUNDS; n++)
        rounds.push([await ours.time(ourTool, ourArgs(n)), await theirs.time(theirTool, theirArgs(n))])
      const [a, b] = [0, 1].map((side) => median(rounds.slice(WARM_UP).map((round) => round[side])))
      console.log(
        `| \`${ourTool}\`, \`${theirTool}\` | ${a.toFixed(1)} ms | ${b.toFixed(1)} ms | ${(b / a).toFixed(1)} |`,
      )
    }
  } finally {
    await Promise.all([ours, theirs].map(({ client }) => client.close()))
  }
}

/** The server's resident memory, over 10,000 calls of which a fifth write. */
export async function memory(scratch) {
  const { bundle, stems } = makeBoard(mkdtempSync(join(scratch, 'bundle-')), SIZE)
  const { client, pid, time } = await connect([CLI, 'mcp'], bundle)
  const calls = [
    () => ['list', { ready: true }],
    (n) => ['show', { card: stems[n % SIZE] }],
    () => ['brief', {}],
    () => ['list', { due: true }],
    (n) => ['set', { cards: [stems[n % SIZE]], fields: [`round=${n}`] }],
  ]
  const megabytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024
  console.log('\n| MCP calls, 1,000 cards | median memory | peak |\n| --- | --: | --: |')
  try {
    for (let first = 0; first < 10_000; first += 2000) {
      const samples = []
      for (let n = first; n < first + 2000; n++) {
        await time(...calls[n % calls.length](n))
        if (n % 50 === 0) samples.push(megabytes())
      }
      console.log(
        `| ${first + 1} to ${first + 2000} | ${Math.round(median(samples))} MB | ${Math.round(Math.max(...samples))} MB |`,
      )
    }
  } finally {
    await client.close()
  }
}
