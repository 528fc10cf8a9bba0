// npm run bench [-- <part>…], where a part is a size, `daily`, or a name from PARTS.

import { execFileSync } from 'node:child_process'
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir, totalmem, type } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { action } from './action.mjs'
import { makeBoard, stageOneChange } from './boards.mjs'
import { growth } from './growth.mjs'
import { importing } from './import.mjs'
import { log } from './log.mjs'
import { mcp, memory } from './mcp.mjs'
import { CLI, measure, printTable } from './measure.mjs'
import { conflicts, merge } from './merge.mjs'
import { sync } from './sync.mjs'
import { web } from './web.mjs'
import { afterEdit, largeClones, worktrees } from './worktrees.mjs'

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'ouro-bench-'))
const board = (size, options) => makeBoard(mkdtempSync(join(scratch, 'bundle-')), size, options)
const job = (name, { bundle }, args = [], more = {}) => ({ name, cwd: bundle, args: [CLI, ...args], ...more })
const floorOf = ({ bundle }) => ({ name: 'floor', cwd: bundle, args: [fromHere('floor.cjs')] })
const count = (size) => size.toLocaleString('en')

function remarkJob({ bundle }) {
  copyFileSync(fromHere('card.schema.json'), join(bundle, 'card.schema.json'))
  const plugin = (name) => fileURLToPath(import.meta.resolve(name))
  const schemas = { './card.schema.json': ['tasks/*/*.md'] }
  const plugins = [plugin('remark-frontmatter'), [plugin('remark-lint-frontmatter-schema'), { schemas }]]
  writeFileSync(join(bundle, '.remarkrc.json'), JSON.stringify({ plugins }))
  const args = [fromHere('../node_modules/remark-cli/cli.js'), '--quiet', '--no-stdout', 'tasks/*/*.md']
  return { name: 'remark-cli with remark-lint-frontmatter-schema', cwd: bundle, args, rounds: 3 }
}

function besideFloor(size) {
  const healthy = board(size)
  const jobs = [floorOf(healthy), job('lint', healthy), job('`board`', healthy, ['board'])]
  if (size <= 10_000) {
    const faulty = board(size, { archived: size / 10, dropped: 1 })
    for (const repository of [healthy, faulty]) stageOneChange(repository)
    // Only a live issue makes the hook read the parent commit too.
    jobs.push(
      job('`--staged`', healthy, ['--staged']),
      job('`--staged`, with an archive and an old live issue', faulty, ['--staged']),
    )
  }
  if (size <= 1000) jobs.push(remarkJob(healthy))
  printTable(`${count(size)} cards`, measure(jobs, size <= 10_000 ? 11 : 5))
}

/** Beside the built checkout that BENCH_BASE names, if it names one. */
function base() {
  if (!process.env.BENCH_BASE) return
  const other = join(process.env.BENCH_BASE, 'dist/bin/ouro-task-lint.js')
  for (const size of [1000, 10_000]) {
    const healthy = board(size)
    stageOneChange(healthy)
    for (const args of [[], ['--staged']]) {
      const jobs = [job('base', healthy, args, { args: [other, ...args] }), job('this checkout', healthy, args)]
      printTable(`${args[0] ?? 'lint'}, ${count(size)} cards`, measure(jobs, size === 1000 ? 101 : 61))
    }
  }
}

function lint() {
  const healthy = board(1000)
  stageOneChange(healthy)
  const jobs = [floorOf(healthy), job('lint', healthy), job('`--staged`', healthy, ['--staged'])]
  printTable('1,000 cards', measure(jobs, 41))
}

/** Each write is undone, untimed, so that every job meets the same board. */
function commandJobs(healthy) {
  const { bundle, stems } = healthy
  const slug = stems[10].slice(16)
  const after = () => execFileSync(process.execPath, [CLI, 'undo'], { cwd: bundle })
  return [
    job('`brief`', healthy, ['brief']),
    job('`list`', healthy, ['list']),
    job('`show`', healthy, ['show', slug]),
    job('`new`', healthy, ['new', 'A new task', `depends_on=${slug}`], { after }),
    job('`set`', healthy, ['set', slug, 'priority=high'], { after }),
    job('`done`', healthy, ['done', slug], { after }),
  ]
}

function commands(size, rounds) {
  const healthy = board(size)
  printTable(`${count(size)} cards`, measure([floorOf(healthy), ...commandJobs(healthy)], rounds))
}

function archive() {
  const [without, withArchive] = [board(1000), board(1000, { archived: 10_000 })].map(commandJobs)
  const pairs = without.flatMap((one, at) => [one, withArchive[at]])
  const results = measure(pairs, 15)
  console.log('\n| 1,000 cards | no archive | 10,000 archived | ratio |\n| --- | --: | --: | --: |')
  for (const at of without.keys()) {
    const [{ name, ms }, { ms: slower }] = results.slice(2 * at)
    console.log(`| ${name} | ${Math.round(ms)} ms | ${Math.round(slower)} ms | ${(slower / ms).toFixed(2)} |`)
  }
}

function extras() {
  const jobs = [
    job('none', board(1000)),
    job('10,000 archived cards', board(1000, { archived: 10_000 })),
    job('10,000 files in work directories', board(1000, { workFiles: 10_000 })),
  ]
  printTable('lint of 1,000 cards, with', measure(jobs, 21))
}

function fix() {
  const jobs = [1000, 10_000].map((size) => {
    const legacy = board(size, { kind: 'legacy' })
    const isFixed = () => existsSync(join(legacy.bundle, 'tasks/.ouro-task-lint'))
    const before = () => isFixed() && execFileSync(process.execPath, [CLI, 'undo'], { cwd: legacy.bundle })
    return job(`${count(size)} legacy cards`, legacy, ['--fix=safe'], { before })
  })
  printTable('`--fix=safe` on', measure(jobs, 5))
}

function faults() {
  const boards = {
    '10,000 broken links': board(10_000, { kind: 'broken' }),
    'a cycle of 20,000 cards': board(20_000, { kind: 'cycle' }),
  }
  const jobs = Object.entries(boards).flatMap(([name, { bundle }]) =>
    ['text', 'json'].map((format) => ({
      name: `${name}, ${format}`,
      cwd: bundle,
      args: ['--max-old-space-size=512', CLI, '--format', format],
      status: 1,
    })),
  )
  printTable('lint in a 512 MB heap of', measure(jobs, 3))
}

const PARTS = {
  action,
  'after-edit': afterEdit,
  archive,
  base,
  commands: () => commands(1000, 31),
  conflicts,
  extras,
  fix,
  import: importing,
  faults,
  growth: () => growth(),
  'large-board': () => commands(10_000, 7),
  lint,
  log,
  mcp,
  memory,
  merge,
  sync,
  web,
  worktrees,
  'large-clones': largeClones,
}
/** What a change is most likely to slow down, in a few minutes. */
const DAILY = ['lint', 'commands', 'archive', 'mcp', 'merge']
const asked = process.argv.slice(2).flatMap((part) => (part === 'daily' ? DAILY : part))
const unknown = asked.find((part) => !PARTS[part] && !(Number(part) >= 10))
try {
  if (unknown)
    throw new Error(
      `unknown part "${unknown}"; give a number of cards from 10 up, daily, or ${Object.keys(PARTS).join(', ')}`,
    )
  console.log(
    `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}, Node ${process.version}`,
  )
  for (const part of asked.length > 0 ? asked : [100, 1000, 10_000, 100_000, ...Object.keys(PARTS)]) {
    if (PARTS[part]) await PARTS[part](scratch)
    else besideFloor(Number(part))
  }
} finally {
  rmSync(scratch, { recursive: true })
}
