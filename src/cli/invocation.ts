import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, join } from 'node:path'
import { pathInside } from '../io/root.js'

const NAME = 'ouro-task-lint'

/** The words that start this very program from the user's shell, which need not have it on PATH. */
export function invocation(): string[] {
  const started = process.argv[1] ?? ''
  const script = createRequire(started).resolve(started)
  // What npm, npx and husky put on PATH is gone when they end.
  const folders = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && !folder.includes('node_modules'))
  const onPath = (name: string): string | undefined => folders.map((folder) => join(folder, name)).find(existsSync)
  const isScript = (file: string | undefined): boolean =>
    file !== undefined && existsSync(file) && realpathSync(file) === script

  if (isScript(onPath(NAME))) return [NAME]
  // Only for a local install: otherwise npx would download whatever has this name.
  if (isScript(join('node_modules', '.bin', NAME)) && onPath('npx')) return ['npx', NAME]
  const node = onPath('node') || onPath('node.exe') ? 'node' : process.execPath
  return [node, (pathInside(process.cwd(), script) ?? script).replace(/\.js$/, '')]
}
