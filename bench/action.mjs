// The Action's set-up step with an empty npm cache. It installs from the npm registry.

import { spawnSync } from 'node:child_process'
import { lstatSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parse } from 'yaml'

function megabytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => lstatSync(join(folder, name)))
  return (sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6).toFixed(1)
}

function setUp(scratch, checkout) {
  const [step] = parse(readFileSync(join(checkout, 'action.yml'), 'utf8')).runs.steps
  const cwd = mkdtempSync(join(scratch, 'runner-'))
  const env = { ...process.env, GITHUB_ACTION_PATH: checkout, npm_config_cache: join(cwd, 'cache') }
  const started = performance.now()
  const { status, stdout, stderr } = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd,
    env,
    encoding: 'utf8',
  })
  const seconds = ((performance.now() - started) / 1000).toFixed(1)
  if (status !== 0) throw new Error(`the set-up failed: ${stdout}${stderr}`)
  const modules = join(cwd, 'ouro-task-lint-action/node_modules')
  const count = Object.keys(JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8')).packages).length
  return `${seconds} s | ${count} | ${megabytesIn(modules)} MB | ${megabytesIn(join(cwd, 'cache'))} MB`
}

/** BENCH_BASE may name a checkout of another release, to measure beside this one. */
export function action(scratch) {
  const checkouts = {
    'this checkout': fileURLToPath(new URL('..', import.meta.url)),
    BENCH_BASE: process.env.BENCH_BASE,
  }
  console.log("\n| the Action's set-up | time | packages | installed | npm's cache |\n| --- | --: | --: | --: | --: |")
  for (const [name, checkout] of Object.entries(checkouts))
    if (checkout) console.log(`| ${name} | ${setUp(scratch, checkout)} |`)
}
