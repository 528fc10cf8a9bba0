// The two calls that use the network. They move no branch, tag or remote-tracking branch, here or there.

import { isTaskLintError, TaskLintError } from '../../errors.js'
import { askGit, type GitResult, gitText, isGitTimeout, runGit, timeLimit } from '../git/run.js'
import type { SharedBoard } from './setting.js'

const NAMESPACE = 'refs/ouro-task-lint'
const FETCH = [
  ...['fetch', '--quiet', '--prune', '--refmap=', '--no-tags', '--no-prune-tags', '--no-recurse-submodules'],
  ...['--no-write-fetch-head', '--no-auto-gc', '--no-filter'],
]
/** The `pre-push` hook is for code, and often a whole test suite. */
const PUSH = ['push', '--porcelain', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no']
const NEVER_PROMPT = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
}
const EXIT_CODES = [0, 1, 128]

export interface Fetched {
  readonly tip: string | null
  readonly trunk: string | null
}

export interface PushFailure {
  readonly cause: string
  /** The remote has answered, so the push has not arrived and never will. */
  readonly isRefused: boolean
  /** Where the remote's ref was taken to be. */
  readonly expected: string | null
}

export class Remote {
  /** Keeps the last commit that this clone has made. */
  readonly sentRef: string
  readonly #top: string
  readonly #theirs: string
  readonly #ours: string
  #isChecked = false

  /** `seconds` limits each call. */
  constructor(
    private readonly board: SharedBoard,
    private readonly seconds: number,
  ) {
    const { top, folder } = board.refs.own
    this.#top = top
    this.#theirs = `${NAMESPACE}/boards/${refName(folder)}`
    this.#ours = `${NAMESPACE}/remotes/${refName(board.remote)}/${refName(folder)}`
    this.sentRef = `${this.#ours}/sent`
  }

  /** The default branch comes too, as the cards that have reached it are no longer published. */
  fetch(): Fetched {
    const { remote, trunk } = this.board
    // A pattern may match nothing, as it does before the first push.
    const cards = `+${this.#theirs}/*:${this.#ours}/fetched/*`
    const branch = `+refs/heads/${trunk.name}:${this.#ours}/trunk`
    const isOneRemote = trunk.remote === remote || !this.#has(trunk.remote)
    if (!isOneRemote) this.#fetch(remote, [cards])
    const hasTrunk = isOneRemote ? this.#fetch(remote, [cards, branch]) : this.#fetch(trunk.remote, [branch])
    if (!hasTrunk && isOneRemote) this.#fetch(remote, [cards])
    const listed = gitText(this.#top, ['for-each-ref', '--format=%(refname) %(objectname)', this.#ours])
    const tips = new Map(listed.split('\n').map((line) => line.split(' ') as [string, string]))
    const tipOf = (name: string): string | null => tips.get(`${this.#ours}/${name}`) ?? null
    return { tip: tipOf('fetched/cards'), trunk: hasTrunk ? tipOf('trunk') : null }
  }

  /** A compare-and-swap: it fails unless the remote's ref is still at `expected`. */
  push(commit: string, expected: string | null): PushFailure | undefined {
    const { remote } = this.board
    const ref = `${this.#theirs}/cards`
    const args = [...PUSH, `--force-with-lease=${ref}:${expected ?? ''}`, '--', remote, `${commit}:${ref}`]
    const result = this.#run(remote, ['-c', `remote.${remote}.mirror=false`, ...args])
    if (result.status === 0) return undefined
    const refusal = /^!\t.*\t\[(?:remote )?rejected\] \((.*)\)$/m.exec(result.stdout.toString())?.[1]
    if (refusal === undefined)
      return { cause: `cannot push to ${remote}: ${causeIn(result)}`, isRefused: false, expected }
    const said = /^remote: *(\S.*?) *$/m.exec(result.stderr.toString())?.[1]
    return { cause: `${remote} refused ${ref}: ${said ?? refusal}`, isRefused: true, expected }
  }

  /** False if the remote lacks a ref. */
  #fetch(remote: string, refspecs: readonly string[]): boolean {
    const result = this.#run(remote, [...FETCH, '--', remote, ...refspecs])
    if (result.status === 0) return true
    if (result.stderr.includes("couldn't find remote ref")) return false
    throw new TaskLintError('git', `cannot fetch from ${remote}: ${causeIn(result)}`)
  }

  #run(remote: string, args: readonly string[]): GitResult {
    // git would take any other name for a path.
    this.#isChecked ||= this.#has(remote)
    if (!this.#isChecked)
      throw new TaskLintError('invalid-config', `sync names the remote ${remote}, which this clone does not have`)
    const seconds = timeLimit(this.seconds)
    // With this git gives up by itself, should we be killed while it waits.
    const stalled = { GIT_HTTP_LOW_SPEED_LIMIT: '1', GIT_HTTP_LOW_SPEED_TIME: String(Math.ceil(seconds) + 1) }
    const env = { ...NEVER_PROMPT, ...stalled, LC_ALL: 'C' }
    const options = { seconds, env, exitCodes: EXIT_CODES, isDetached: true }
    try {
      return runGit(this.#top, ['-c', 'credential.interactive=false', ...args], undefined, options)
    } catch (error) {
      if (!isTaskLintError(error, 'git')) throw error
      const cause = isGitTimeout(error)
        ? `no answer in ${seconds} s (OURO_TASK_GIT_TIMEOUT sets that limit)`
        : error.message
      return { status: null, stdout: Buffer.alloc(0), stderr: Buffer.from(cause) }
    }
  }

  #has(remote: string): boolean {
    return askGit(this.#top, ['config', '--get', `remote.${remote}.url`]) !== undefined
  }
}

/** One part of a ref's name, for any folder or remote. */
function refName(name: string): string {
  return name.normalize().replace(/[^A-Za-z\d-]/gu, (sign) => `_${Buffer.from(sign).toString('hex')}`) || '_'
}

/** ssh names the cause before git says that it has failed. */
function causeIn({ stderr }: GitResult): string {
  const lines = stderr.toString().split(/\s*[\r\n]\s*/)
  const cause = lines.find((line) => line !== '' && !/^(?:warning|hint):/i.test(line)) ?? 'git has failed'
  return cause.replace(/^(?:fatal|error): |\.$/g, '')
}
