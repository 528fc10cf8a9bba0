// How the user's shell starts this program, for the commands that it suggests.

import { existsSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { onPath, pathInside, relativePath } from '../io/paths.js'

const NAME = 'ouro-task-lint'

/** The real path of this program's entry file. */
export function ownScript(): string {
  const started = process.argv[1] ?? ''
  return process.getBuiltinModule('node:module').createRequire(started).resolve(started)
}

export function isInHook(): boolean {
  return process.env.GIT_INDEX_FILE !== undefined
}

/** `git commit <path>` takes no other path, staged or not. */
export function isPartialCommit(): boolean {
  return basename(process.env.GIT_INDEX_FILE ?? '').startsWith('next-index-')
}

/** Where the user typed the command. git starts a hook at the top of the working tree instead. */
export function shellFolder(): string {
  return resolve((isInHook() && process.env.GIT_PREFIX) || '.')
}

/** A path as an argument in that shell. */
export function fromShell(file: string): string {
  const path = relativePath(shellFolder(), file) || '.'
  // git and we would read these as an option or a pathspec's magic.
  return /^[-:]/.test(path) ? `./${path}` : path
}

/** The words that start this program in any folder and with any PATH. */
export function fullInvocation(): string[] {
  return [process.execPath, ownScript()]
}

/** The shortest words that start this program from the user's shell, which need not have it on PATH. */
export function invocation(): string[] {
  const script = ownScript()
  // A hook runs a copy. The entry file names its bundle by a hash, so equal files are the same release.
  const isSame = (file: string | undefined): boolean =>
    file !== undefined && existsSync(file) && readFileSync(file).equals(readFileSync(script))

  if (isSame(onShellPath(NAME))) return [NAME]
  // Only for a local install: otherwise npx would download whatever has this name.
  if (isSame(join('node_modules', '.bin', NAME)) && onShellPath('npx')) return ['npx', NAME]
  const node = onShellPath('node') || onShellPath('node.exe') ? 'node' : process.execPath
  // A linked worktree has the hook's copy outside it.
  const isNear = pathInside(process.cwd(), script) || (isInHook() && fromShell(script).length < script.length)
  return [node, (isNear ? fromShell(script) : script).replace(/\.js$/, '')]
}

/** The pre-commit framework puts an environment of its own on a hook's PATH. */
function onShellPath(name: string): string | undefined {
  return onPath(name, process.env.PRE_COMMIT ? process.env.NODE_VIRTUAL_ENV : undefined)
}
