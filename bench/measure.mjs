import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

// It makes every start of Node slower, which would flatter each ratio.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env

export const CLI = fileURLToPath(new URL('../dist/bin/ouro-task-lint.js', import.meta.url))

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

function run({ cwd, args, status = 0, before, after, input }, preload = []) {
  before?.()
  const started = performance.now()
  const result = spawnSync(process.execPath, [...preload, ...args], {
    cwd,
    env,
    maxBuffer: 1e9,
    input,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  })
  const ms = performance.now() - started
  after?.()
  if (result.status !== status)
    throw new Error(`${args.join(' ')} ended with ${result.status ?? result.signal}: ${result.stderr}`)
  return { ms, kilobytes: Number(result.output[3]) }
}

/** Runs the jobs in turn, round after round, and gives each one's median time and peak memory. */
export function measure(jobs, rounds) {
  const preload = ['--require', fileURLToPath(new URL('peak-memory.cjs', import.meta.url))]
  const results = jobs.map((job) => ({ name: job.name, megabytes: run(job, preload).kilobytes / 1024, times: [] }))
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries())
      if (round < (job.rounds ?? rounds)) results[index].times.push(run(job).ms)
  }
  return results.map(({ times, ...result }) => ({ ...result, ms: median(times) }))
}

/** A markdown table, with each time as a multiple of the first job's. */
export function printTable(title, results) {
  const [base] = results
  console.log(`\n| ${title} | median | × first row | peak memory |\n| --- | --: | --: | --: |`)
  for (const { name, ms, megabytes } of results) {
    console.log(
      `| ${name} | ${Math.round(ms).toLocaleString('en')} ms | ${(ms / base.ms).toFixed(2)} | ${Math.round(megabytes)} MB |`,
    )
  }
}
