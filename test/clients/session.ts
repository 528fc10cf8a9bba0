// One headless session of a real client, in which the model takes a list of steps.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, symlinkSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished } from 'vitest'
import { CLI } from '../support/cli.js'
import { tempFolder, writeFiles } from '../support/files.js'
import { Checkout, makeRepository } from '../support/git.js'
import { startModel } from './model.js'

/** A repository after `init --agent`, with these cards, all committed. Of this process's environment it has nothing. */
export function makeProject(client, titles) {
  const { top, env } = makeRepository()
  const bin = tempFolder()
  symlinkSync(CLI, join(bin, 'ouro-task-lint'))
  symlinkSync(process.execPath, join(bin, 'node'))
  const PATH = `${bin}:/usr/bin:/bin`
  // A login shell sets its own.
  writeFiles(env.HOME, { '.profile': `export PATH=${PATH}\n` })
  const main = new Checkout(top, { HOME: env.HOME, PATH })
  for (const args of [['init', '--agent', client.name], ...titles.map((title) => ['new', title])])
    expect(main.cli(...args)).toMatchObject({ status: 0, stderr: '' })
  return main.seed({ 'src/a.js': 'one\n' })
}

/**
 * Starts the client in `here`. A step is one of these, and what the model gets next must match its `hears`:
 * - `{ prompt: true }`: nothing, and the model has its whole prompt
 * - `{ tool: [name, args] }`, `{ shell: command }`, `{ replace: [card or file, line, line] }`: the model's call
 * - `{ person: [...words] }`: a command in the main checkout, and what it prints
 */
export async function runSession(client, main, here, steps) {
  const model = await startModel(client.api)
  const ended = start(client.setUp(model.url, main.top, here.top), here)
  const nextTurn = async () => {
    const turn = await Promise.race([model.nextTurn(), ended])
    if (!turn.call) throw new Error(`${client.name} ended early, with ${turn.status}:\n${turn.output}`)
    return turn
  }
  let turn = await nextTurn()
  const call = async (what) => {
    turn.call(what)
    turn = await nextTurn()
    return turn.news
  }
  const actions = {
    prompt: () => turn.prompt,
    async tool([name, args]) {
      while (client.hasServer && !/^true$/m.test(await call(client.hasServer))) await sleep(300)
      return call(client.tool(name, args))
    },
    shell: (command) => call(client.shell(command)),
    replace: ([name, from, to]) => call(client.replace(fileNamed(here, name), from, to)),
    person: (words) => main.cli(...words).output,
  }
  for (const { hears, ...step } of steps) {
    const [[action, details]] = Object.entries(step)
    expect(await actions[action](details), JSON.stringify(step)).toMatch(hears)
  }
  turn.end()
  expect(await ended).toMatchObject({ status: 0 })
}

function start({ command: [program, ...words], flags, env, files }, here) {
  const reachable = Object.keys(networkInterfaces())
  if (process.env.OTL_TEST_ISOLATED !== '1' || reachable.join() !== 'lo')
    throw new Error('a client is started only where there is no network but loopback: run "npm run test:agents"')
  writeFiles(here.env.HOME, files)
  const child = spawn(program, [...words, ...flags, 'Work on the board.'], {
    cwd: here.top,
    env: { ...here.env, TMPDIR: tempFolder(), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  onTestFinished(() => void child.kill())
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => {
      output += chunk
    })
  return once(child, 'close').then(([status]) => ({ status, output }))
}

function fileNamed(checkout, name) {
  if (existsSync(checkout.path(name))) return checkout.path(name)
  const cards = checkout.path('tasks/one-shots')
  return join(
    cards,
    readdirSync(cards).find((file) => file.endsWith(`-${name}.md`)),
  )
}
