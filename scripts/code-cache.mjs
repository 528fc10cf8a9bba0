import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'

/** V8 compiles a function at its first call, so the cache holds what these everyday commands call. */
const WARM_UP = [[], ['brief'], ['list'], ['new', 'Task'], ['show', 'task'], ['set', 'task', 'status=done']]

/** Puts a launcher in a bundle's place, and the bundle with its code cache beside it. */
export function addCodeCache(program) {
  // esbuild leaves other characters in regular expressions, and one of them doubles the size of the source in memory.
  const ascii = readFileSync(program, 'utf8').replace(
    /[^\0-\x7F]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  const source = `(function (require) {${ascii.replace(/^#!.*\n/, '')}\n})`
  // V8 tells a stale cache only by the source's length, so the name tells it by the content.
  const name = `main-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`
  writeFileSync(join(dirname(program), name), source)
  writeFileSync(program, readFileSync('scripts/launcher.cjs', 'utf8').replace('BUNDLE_NAME', name))

  const cwd = mkdtempSync('dist/warm-up-')
  cpSync('example', cwd, { recursive: true })
  for (const args of WARM_UP) {
    const { status, stderr } = spawnSync(
      process.execPath,
      ['--require', resolve('scripts/save-code-cache.cjs'), resolve(program), ...args],
      { cwd },
    )
    if (status !== 0 && status !== 1) throw new Error(`the built program failed: ${stderr}`)
  }
  rmSync(cwd, { recursive: true })
}
