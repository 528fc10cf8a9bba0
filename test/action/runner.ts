// GitHub's runner, as far as the action can tell.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { PROJECT, tempFolder, writeFiles } from '../support/files.js'
import { REPOSITORY, TOKEN } from './github.js'
import { cleanEnvironment } from './origin.js'

export const SERVER = 'https://github.example'

/** Runs the built entry point. */
export function runAction(github, job, inputs = {}) {
  const variables = Object.entries({ 'github-token': TOKEN, ...inputs }).map(([name, value]) => [
    `INPUT_${name.toUpperCase().replaceAll('-', '_')}`,
    value,
  ])
  // Optimizing the HTTP parser's WebAssembly takes a fifth of a run's CPU time.
  const command = [process.execPath, '--liftoff-only', join(PROJECT, 'dist/action/main.js')]
  return runStep(github, job, command, { env: Object.fromEntries(variables) })
}

export async function runStep(github, job, [program, ...args], { env, cwd = job.workspace }) {
  const files = tempFolder()
  writeFiles(files, { event: JSON.stringify(job.payload), output: '', summary: '' })
  const child = spawn(program, args, {
    cwd,
    env: {
      ...cleanEnvironment(),
      GITHUB_API_URL: github.url,
      GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
      GITHUB_SERVER_URL: SERVER,
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_WORKSPACE: job.workspace,
      GITHUB_EVENT_NAME: job.event,
      GITHUB_SHA: job.sha,
      GITHUB_REF: job.ref,
      GITHUB_EVENT_PATH: join(files, 'event'),
      GITHUB_OUTPUT: join(files, 'output'),
      GITHUB_STEP_SUMMARY: join(files, 'summary'),
      ...env,
    },
  })
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  const read = (name) => readFileSync(join(files, name), 'utf8')
  const outputs = read('output').matchAll(/^([\w-]+)<<(\S+)\r?\n(.*?)\r?\n\2/gms)
  return {
    status,
    log: stdout + stderr,
    ...commandsIn(stdout + stderr),
    outputs: Object.fromEntries(Array.from(outputs, ([, name, , value]) => [name, value])),
    summary: read('summary'),
  }
}

/** Every command that the runner would obey in a log. */
export function commandsIn(log) {
  const commands = []
  let resumeAt: string | undefined
  for (const line of log.split(/\r\n|[\r\n]/)) {
    const [, name, list = '', message] = /^\s*::(\S+?)(?: (.*?))?::(.*)$/.exec(line) ?? []
    if (resumeAt) resumeAt = name === resumeAt ? undefined : resumeAt
    else if (name === 'stop-commands') resumeAt = message
    else if (line.includes('##[')) commands.push({ name: line.slice(line.indexOf('##[')) })
    else if (name) {
      const properties = list.split(',').map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent))
      commands.push({ ...Object.fromEntries(properties), name, message: decodeURIComponent(message) })
    }
  }
  const named = (name) => commands.filter((command) => command.name === name)
  return { commands, errors: named('error'), warnings: named('warning'), notices: named('notice') }
}
