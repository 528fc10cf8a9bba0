// npm run bench [-- <part>…], where a part is a size, or one of extras, fix and faults.

import { execFileSync } from 'node:child_process'
import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir, totalmem, type } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { makeBoard, stageOneChange } from './boards.mjs'
import { measure, printTable } from './measure.mjs'

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url))
const CLI = fromHere('../dist/bin/ouro-task-lint.js')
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
    'a ring of 20,000 cards': board(20_000, { kind: 'ring' }),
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

const PARTS = { extras, fix, faults }
const asked = process.argv.slice(2)
const unknown = asked.find((part) => !PARTS[part] && !(Number(part) >= 10))
try {
  if (unknown) throw new Error(`unknown part "${unknown}"; give a number of cards from 10 up, extras, fix or faults`)
  console.log(
    `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}, Node ${process.version}`,
  )
  for (const part of asked.length > 0 ? asked : [100, 1000, 10_000, 100_000, ...Object.keys(PARTS)]) {
    if (PARTS[part]) PARTS[part]()
    else besideFloor(Number(part))
  }
} finally {
  rmSync(scratch, { recursive: true })
}
