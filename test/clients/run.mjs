// `npm run test:agents`: installs the pinned clients, and runs their tests where there is no network but loopback.

import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { INSTALLED, PINS } from './pins.mjs'

/** Only root can make a network namespace without a user namespace. */
const UNSHARE = [...(process.getuid?.() === 0 ? [] : ['--user', '--map-root-user']), '--net']
const WITH_LOOPBACK = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh']

function stop(message) {
  console.error(`test:agents: ${message}`)
  process.exit(1)
}

function isolated(command, stdio) {
  return spawnSync('unshare', [...UNSHARE, ...WITH_LOOPBACK, ...command], { stdio, encoding: 'utf8' })
}

function install() {
  const manifest = JSON.stringify({ private: true, dependencies: PINS })
  const stamp = join(INSTALLED, 'installed.json')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === manifest) return
  mkdirSync(INSTALLED, { recursive: true })
  rmSync(stamp, { force: true })
  writeFileSync(join(INSTALLED, 'package.json'), manifest)
  // No code of theirs runs while there is a network.
  const args = ['install', '--prefix', INSTALLED, '--ignore-scripts', '--no-audit', '--no-fund']
  if (spawnSync('npm', args, { stdio: 'inherit' }).status !== 0) stop('npm could not install the clients')
  writeFileSync(stamp, manifest)
}

const { status, stderr, error } = isolated(['true'], 'pipe')
if (status !== 0)
  stop(
    `no client is started without a network namespace, which needs Linux, unshare and ip: ${error?.message ?? stderr.trim()}`,
  )
install()
const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--project', 'agents']
process.env.OTL_TEST_ISOLATED = '1'
process.exit(
  isolated(
    [...vitest, '--maxWorkers=1', '--testTimeout=300000', '--reporter=verbose', ...process.argv.slice(2)],
    'inherit',
  ).status ?? 1,
)
