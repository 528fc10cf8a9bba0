// A remote, and clones of it whose board is shared.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { execute } from '../../src/app/operation.js'
import { OPERATIONS } from '../../src/app/operations/index.js'
import { PLAIN_OUTPUT } from '../../src/app/page/define-read.js'
import { slugOf } from '../../src/board/names.js'
import { CLI } from '../support/cli.js'
import { Checkout } from '../support/git.js'
import { makeClone, Tree } from '../worktrees/scene.js'

export const REF = 'refs/ouro-task-lint/boards/tasks/cards'
export const CONFIG = 'tasks/.ouro-task-lint.yaml'

/** A checkout whose commands run in this process, unless they are started. */
export class Member extends Tree {
  constructor(
    top,
    env,
    readonly name,
  ) {
    super(top, env)
  }

  #outcome(command, args) {
    const operation = OPERATIONS.find(({ name }) => name === command)
    return execute(operation, args, { board: { root: this.root }, as: this.name }).sync()
  }

  do(command, args = {}) {
    return this.#outcome(command, args).json(PLAIN_OUTPUT)
  }

  say(command, args = {}) {
    return this.#outcome(command, args).text(PLAIN_OUTPUT)
  }

  set(card, ...fields) {
    return this.do('set', { cards: [card], fields })
  }

  show(card) {
    return this.do('show', { card }).card
  }

  sync() {
    this.do('sync')
    return this
  }

  slugs() {
    return this.do('list')
      .cards.map(({ stem }) => slugOf(stem))
      .sort()
  }

  worktree(name) {
    return new Member(this.add(name, { at: `../${this.name}-${name}` }).top, this.env, name)
  }

  start(...args) {
    const child = spawn(process.execPath, [CLI, ...args, `--as=${this.name}`], { cwd: this.top, env: this.env })
    const output = { stdout: '', stderr: '' }
    for (const name of Object.keys(output))
      child[name].on('data', (chunk) => {
        output[name] += chunk
      })
    onTestFinished(() => void child.kill('SIGKILL'))
    return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) }
  }
}

export class Team {
  readonly home
  readonly remote
  url

  /** It is reached by its path, until it is served. */
  constructor(slugs = ['a', 'b', 'c'], files = { [CONFIG]: 'sync: origin\n' }) {
    const first = makeClone(slugs).seed(files)
    this.home = dirname(first.top)
    this.url = join(this.home, 'remote.git')
    first.git('clone', '--quiet', '--bare', '.', this.url)
    this.remote = new Checkout(this.url, first.env)
  }

  async serve() {
    appendFileSync(this.remote.env.GIT_CONFIG_GLOBAL, '[http]\nproxy = ""\n')
    const server = spawn(process.execPath, [join(import.meta.dirname, 'server.mjs'), this.home], {
      env: this.remote.env,
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    onTestFinished(() => void server.kill())
    const [port] = await once(server.stdout, 'data')
    this.url = `http://127.0.0.1:${Number(port)}/remote.git`
    return this
  }

  clone(name, ...options) {
    this.remote.git('clone', '--quiet', `--config=user.name=${name}`, ...options, this.url, join(this.home, name))
    return this.member(name)
  }

  member(name) {
    return new Member(join(this.home, name), this.remote.env, name)
  }

  fail(faults = {}) {
    writeFileSync(join(this.home, 'faults.json'), JSON.stringify(faults))
  }

  /** Waits for the server to say so. */
  until(mark) {
    return expect.poll(() => existsSync(join(this.home, mark)), { timeout: 60_000 }).toBe(true)
  }

  requestsOf(work) {
    const log = join(this.home, 'requests.log')
    rmSync(log, { force: true })
    work()
    const requests = (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []).map((one) => JSON.parse(one))
    const count = (wanted) => requests.filter(({ kind }) => kind === wanted).length
    const pushed = requests.reduce((sum, { kind, sent }) => sum + (kind === 'push' ? sent : 0), 0)
    return { fetches: count('fetch'), pushes: count('offer'), pushed }
  }

  /** The cards' files on the remote, without their clone and layer. */
  published() {
    const { stdout } = this.remote.run('git', 'ls-tree', '-r', '--name-only', REF)
    return stdout.match(/(?:before|after)\/.*/g) ?? []
  }
}

export function refusalOf(work) {
  try {
    work()
  } catch (error) {
    return error.message
  }
  throw new Error('it was not refused')
}
