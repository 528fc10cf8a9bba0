import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'

/** V8 compiles a function at its first call, so the cache holds what these everyday commands call. */
const WARM_UP = [
  [],
  ['brief'],
  ['list'],
  ['new', 'Task'],
  ['show', 'task'],
  ['claim', 'task'],
  ['set', 'task', 'status=done'],
]

/** Writes the launcher, and gives each of the two bundles beside it a code cache. */
export function addLauncher(program) {
  const [main, lint] = ['main', 'main-lint'].map((name) => asScript(join(dirname(program), `${name}.js`)))
  const launcher = readFileSync('scripts/launcher.cjs', 'utf8')
    .replace('MAIN_BUNDLE', main)
    .replace('LINT_BUNDLE', lint)
  writeFileSync(program, launcher, { mode: 0o755 })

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

/** Rewrites a bundle as the launcher runs it, and gives its new name. */
function asScript(bundle) {
  // esbuild leaves other characters in regular expressions, and one of them doubles the size of the source in memory.
  const ascii = readFileSync(bundle, 'utf8').replace(
    /[^\0-\x7F]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  const source = `(function (require) {${ascii}\n})`
  // V8 tells a stale cache only by the source's length, so the name tells it by the content.
  const name = `${basename(bundle, '.js')}-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`
  writeFileSync(join(dirname(bundle), name), source)
  rmSync(bundle)
  return name
}
