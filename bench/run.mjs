// npm run bench [-- <part>…], where a part is a size, or a name from PARTS.

import { execFileSync, spawnSync } from 'node:child_process'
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
import { merge } from './merge.mjs'
import { sync } from './sync.mjs'
import { web } from './web.mjs'
import { afterEdit, largeClones, worktrees } from './worktrees.mjs'

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'ouro-bench-'))
const board = (size, options) => makeBoard(mkdtempSync(join(scratch, 'bundle-')), size, options)
const job = (name, { bundle }, args = [], more = {}) => ({ name, cwd: bundle, args: [CLI, ...args], ...more })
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
  const jobs = [
    { name: 'floor', cwd: healthy.bundle, args: [fromHere('floor.cjs')] },
    job('lint', healthy),
    job('`board`', healthy, ['board']),
  ]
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

/** Each write is undone, untimed, before the next. */
function commandJobs(healthy, label) {
  const { bundle, stems } = healthy
  const slug = stems[10].slice(16)
  const before = () => spawnSync(process.execPath, [CLI, 'undo'], { cwd: bundle })
  const timed = (name, args, more) => job(`${name}, ${label}`, healthy, args, more)
  return [
    timed('`brief`', ['brief']),
    timed('`list`', ['list']),
    timed('`show`', ['show', slug]),
    timed('`new`', ['new', 'A new task', `depends_on=${slug}`], { before }),
    timed('`set` a field', ['set', slug, 'priority=high'], { before }),
    timed('`set status=done`', ['set', slug, 'status=done'], { before }),
  ]
}

function commands() {
  const usual = board(1000)
  const input = JSON.stringify({ cwd: usual.bundle, tool_input: { file_path: 'src/main.js' } })
  const jobs = [
    { name: 'floor, 1,000 cards', cwd: usual.bundle, args: [fromHere('floor.cjs')] },
    job('`after-edit` of a file outside the board', usual, ['after-edit', '--root=tasks'], { input }),
    ...commandJobs(usual, '1,000 cards'),
    ...commandJobs(board(1000, { archived: 10_000 }), 'with 10,000 archived'),
    ...commandJobs(board(10_000), '10,000 cards'),
  ]
  printTable('commands', measure(jobs, 15))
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
  base,
  commands,
  extras,
  fix,
  import: importing,
  faults,
  growth: () => growth(),
  log,
  mcp,
  memory,
  merge,
  sync,
  web,
  worktrees,
  'large-clones': largeClones,
}
const asked = process.argv.slice(2)
const unknown = asked.find((part) => !PARTS[part] && !(Number(part) >= 10))
try {
  if (unknown)
    throw new Error(`unknown part "${unknown}"; give a number of cards from 10 up, or ${Object.keys(PARTS).join(', ')}`)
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
