import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { onPath, pathInside } from '../io/paths.js'

const NAME = 'ouro-task-lint'

/** The real path of this program's entry file. */
export function ownScript(): string {
  const started = process.argv[1] ?? ''
  return createRequire(started).resolve(started)
}

/** git and hook managers choose a hook's folder and PATH, so neither says anything about the user's shell. */
export function isInHook(): boolean {
  return process.env.GIT_INDEX_FILE !== undefined
}

/** The words that start this very program from the user's shell, which need not have it on PATH. */
export function invocation(): string[] {
  const script = ownScript()
  if (isInHook()) return [process.execPath, script]

  const isScript = (file: string | undefined): boolean =>
    file !== undefined && existsSync(file) && realpathSync(file) === script

  if (isScript(onPath(NAME))) return [NAME]
  // Only for a local install: otherwise npx would download whatever has this name.
  if (isScript(join('node_modules', '.bin', NAME)) && onPath('npx')) return ['npx', NAME]
  const node = onPath('node') || onPath('node.exe') ? 'node' : process.execPath
  return [node, (pathInside(process.cwd(), script) ?? script).replace(/\.js$/, '')]
}
