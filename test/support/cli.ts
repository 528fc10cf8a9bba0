import { execFile, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { PROJECT } from './files.js'

export const CLI = join(PROJECT, 'dist/bin/ouro-task-lint.js')

/** Runs the built CLI in a folder. */
export function cli(cwd, args = [], { env = {}, node = [], input = '' } = {}) {
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, [...node, CLI, ...args], {
    cwd,
    env: { ...process.env, ...env },
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
  })
  return { status, signal, stdout, stderr }
}

/** The same without waiting for it, for commands that are to overlap. */
export function cliAsync(cwd, args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    )
  })
}

export function cliJson(cwd, args = [], options = {}) {
  const { stdout, stderr } = cli(cwd, [...args, '--format', 'json'], options)
  if (stderr) throw new Error(stderr)
  return JSON.parse(stdout)
}

export function idsIn(cwd, args = []) {
  return cliJson(cwd, args).issues.map((issue) => issue.id)
}
