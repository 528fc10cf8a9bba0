// The one way to run git. It is synchronous, as the library's functions are.

import type { SpawnSyncOptions, SpawnSyncReturns } from 'node:child_process'
import { closeSync, openSync, unlinkSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { isTaskLintError, TaskLintError } from '../../errors.js'
import { codeOf } from '../system-errors.js'

type Variables = Readonly<Record<string, string | undefined>>
type Input = string | Buffer

/** The top of a checkout, never a folder that a commit could have laid out. In a hook, with what git has named. */
export type GitPlace = string | { readonly top: string; readonly commonDir: string; readonly env: Variables }

export interface GitOptions {
  /** Those that are an answer. Any other is an error. */
  readonly exitCodes?: readonly number[]
  /** The time limit, in place of `timeLimit()`. */
  readonly seconds?: number
  readonly env?: Variables
  /** git is stopped once it has printed more than this, and what it has printed is the result. */
  readonly enough?: number
  /** For a transport. It has no terminal to ask on, and the time limit ends every process that it has started. */
  readonly isDetached?: boolean
}

export type GitResult = Pick<SpawnSyncReturns<Buffer>, 'status' | 'stdout' | 'stderr'>

const LOCAL_SECONDS = 60
/** For a fetch that may bring a whole history. */
export const NETWORK_SECONDS = 600
/** `head` ends git's input after `$0` bytes. The trap passes on the signal of the time limit. */
const THROUGH_HEAD = `exec 3<&0; head -c "$0" <&3 | git "$@" & trap 'kill $!' TERM; wait $!`
const NOT_FOUND_BY_SHELL = 127
const TIMED_OUT = 'timed out'

/** What git prints on stdout. It throws one line that names the cause. */
export function gitBytes(place: GitPlace, args: readonly string[], input?: Input, options: GitOptions = {}): Buffer {
  return runGit(place, args, input, options).stdout
}

export function gitText(place: GitPlace, args: readonly string[], input?: Input, options?: GitOptions): string {
  return gitBytes(place, args, input, options).toString()
}

/** Which of `exitCodes` git ends with. */
export function gitStatus(place: GitPlace, args: readonly string[], exitCodes: readonly number[]): number | null {
  return runGit(place, args, undefined, { exitCodes }).status
}

/** For a question that git answers with its exit code: what it prints without the last line break, or nothing. */
export function askGit(
  place: GitPlace,
  args: readonly string[],
  input?: Input,
  options?: GitOptions,
): string | undefined {
  try {
    return gitText(place, args, input, options).replace(/\n$/, '')
  } catch (error) {
    if (isTaskLintError(error, 'git') && !isGitTimeout(error)) return undefined
    throw error
  }
}

/** Not a hook's variables, which name its own checkout, nor those that would change how our pathspecs are read. */
export function isInherited(variable: string): boolean {
  return !/^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/.test(variable)
}

/** In seconds, for one call. */
export function timeLimit(usual = LOCAL_SECONDS): number {
  const setting = process.env.OURO_TASK_GIT_TIMEOUT
  if (!setting) return usual
  if (/^\d{1,6}(?:\.\d+)?$/.test(setting) && Number(setting) > 0) return Number(setting)
  throw new TaskLintError(
    'invalid-input',
    `OURO_TASK_GIT_TIMEOUT is "${setting}"; expected a number of seconds, such as 300`,
  )
}

export function timedOut(args: readonly string[], seconds: number): TaskLintError {
  const advice = 'if it needs longer, set OURO_TASK_GIT_TIMEOUT to a number of seconds'
  return new TaskLintError('git', `git ${commandOf(args)} was stopped after ${seconds} s; ${advice}`, {
    cause: TIMED_OUT,
  })
}

/** git gave no answer at all, which must not be taken for a "no". */
export function isGitTimeout(error: unknown): boolean {
  return isTaskLintError(error, 'git') && error.cause === TIMED_OUT
}

/** From all that git has printed on stderr. */
export function failure(stderr: string): TaskLintError {
  const lines = stderr.trim().split('\n')
  const cause = lines.find((line) => /^(?:fatal|error):/.test(line)) ?? lines[0]
  return new TaskLintError('git', `git: ${cause?.replace(/^fatal: /, '')}`)
}

export function runGit(
  place: GitPlace,
  args: readonly string[],
  input: Input | undefined,
  options: GitOptions,
): GitResult {
  const { exitCodes = [0], seconds = timeLimit(), enough = Infinity, isDetached = false } = options
  const { top, env: named } = typeof place === 'string' ? { top: place, env: {} } : place
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name)))
  const { pid, status, stdout, stderr, error } = spawnGit(args, Buffer.from(input ?? ''), {
    cwd: top,
    // Into a pipe git would otherwise write each commit of a log by itself.
    env: { ...inherited, GIT_OPTIONAL_LOCKS: '0', GIT_FLUSH: '0', ...named, ...options.env },
    timeout: Math.ceil(seconds * 1000),
    maxBuffer: enough,
    windowsHide: true,
    ...(isDetached && process.platform !== 'win32' && { detached: true }),
  })
  if (codeOf(error) === 'ETIMEDOUT' && isDetached) endGroup(pid)
  if (codeOf(error) === 'ETIMEDOUT') throw timedOut(args, seconds)
  if (codeOf(error) === 'ENOBUFS' && stdout.length > enough) return { status, stdout, stderr }
  if (status !== null && exitCodes.includes(status)) return { status, stdout, stderr }
  if (codeOf(error) === 'ENOENT' || status === NOT_FOUND_BY_SHELL) throw new TaskLintError('git', 'git is not on PATH')
  throw failure(String(stderr ?? '').trim() || error?.message || `${commandOf(args)} failed`)
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL')
  } catch {
    // git was the only one.
  }
}

function commandOf(args: readonly string[]): string | undefined {
  return args.find((word, at) => !word.startsWith('-') && args[at - 1] !== '-c')
}

/**
 * Node ends a child's input with `shutdown(2)`, which Codex's sandbox denies, and git would wait for ever. So git reads
 * a file, or where none can be written, a pipe that `head` ends.
 */
function spawnGit(args: readonly string[], input: Buffer, options: SpawnSyncOptions): SpawnSyncReturns<Buffer> {
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  const run = (command: string, words: readonly string[], more: SpawnSyncOptions): SpawnSyncReturns<Buffer> =>
    spawnSync(command, words, { ...options, ...more, encoding: 'buffer' })
  if (input.length === 0) return run('git', args, { stdio: ['ignore', 'pipe', 'pipe'] })
  const file = temporaryFile(input)
  if (file === undefined)
    return process.platform === 'win32'
      ? run('git', args, { input })
      : run('/bin/sh', ['-c', THROUGH_HEAD, String(input.length), ...args], { input })
  try {
    return run('git', args, { stdio: [file, 'pipe', 'pipe'] })
  } finally {
    closeSync(file)
  }
}

/** The descriptor of a file that has no name any more, so that nothing is left behind. */
function temporaryFile(bytes: Buffer): number | undefined {
  const name = `ouro-task-lint-${process.pid}-${Math.random().toString(36).slice(2)}`
  const path = join(process.getBuiltinModule('node:os').tmpdir(), name)
  let file: number | undefined
  try {
    file = openSync(path, 'wx+', 0o600)
    unlinkSync(path)
    // With a position, the descriptor stays at the start.
    for (let at = 0; at < bytes.length; ) at += writeSync(file, bytes, at, bytes.length - at, at)
    return file
  } catch {
    if (file !== undefined) closeSync(file)
    return undefined
  }
}
