// action.yml's own steps, as the runner runs them. This installs from the npm registry.

import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { scriptOf } from '../../src/io/hooks/script.js'
import { filesIn, isWindows, PROJECT, tempFolder } from '../support/files.js'
import { npmEnvironment } from '../support/npm.js'
import { broken, legacy, pathOf } from './cards.js'
import { startGithub, TOKEN } from './github.js'
import { git, Origin } from './origin.js'
import { runStep } from './runner.js'

const action = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8'))

async function runSteps(github, job, given) {
  const temp = tempFolder()
  const context = { github: { token: TOKEN }, runner: { temp }, inputs: {}, steps: {} }
  const evaluate = (text = '') =>
    text.replace(/\$\{\{ (\S+) \}\}/g, (_, path) => path.split('.').reduce((value, key) => value[key], context))
  const evaluateAll = (table = {}, pick = (value) => value) =>
    Object.fromEntries(Object.entries(table).map(([name, value]) => [name, evaluate(pick(value))]))
  context.inputs = { ...evaluateAll(action.inputs, (input) => input.default), ...given }

  const results = []
  for (const step of action.runs.steps) {
    const env = {
      ...npmEnvironment(temp),
      ...evaluateAll(step.env),
      RUNNER_TEMP: temp,
      GITHUB_ACTION_PATH: job.workspace,
    }
    const command = [step.shell, '--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run]
    results.push(await runStep(github, job, command, { env, cwd: evaluate(step['working-directory']) }))
    context.steps[step.id] = results.at(-1)
  }
  return { results, outputs: evaluateAll(action.outputs, (output) => output.value) }
}

test('no input is spliced into a script, and no step is conditional', () => {
  for (const step of action.runs.steps) {
    expect(step.run).not.toContain('${{')
    expect(step).not.toHaveProperty('if')
  }
})

test("the action and the hook ask for the package's minimum Node version", () => {
  const { engines } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'))
  const [major, minor] = engines.node.match(/\d+/g).map(Number)
  const hook = scriptOf({ manager: 'plain' }, 'pre-commit', [], false)
  for (const script of [action.runs.steps[0].run, hook]) {
    const accepts = (node) => {
      const code = /-e '(.*?)'/.exec(script)[1]
      return runInNewContext(code, { process: { versions: { node }, exit: (status) => status === 0 } })
    }
    const versions = [`${major - 2}.99.0`, `${major}.${minor - 1}.9`, `${major}.${minor}.0`, `${major + 2}.0.0`]
    expect(versions.map(accepts)).toEqual([false, false, true, true])
    expect(script).toContain(` ${major}.${minor} or later`)
  }
})

test.skipIf(isWindows)(
  'with `uses: ./` in a fresh clone, it builds and reports, and neither reads npm files there nor leaves any',
  { timeout: 600_000 },
  async () => {
    const github = await startGithub()
    const origin = new Origin({})
    const sources = git(PROJECT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')
    for (const path of sources.filter((path) => path && existsSync(join(PROJECT, path))))
      cpSync(join(PROJECT, path), join(origin.folder, path))
    origin.commit('main', {})
    const job = origin.pullRequest({
      ...broken('new', 'bundle/tasks'),
      ...legacy('legacy', 'bundle/tasks'),
      '.gitignore': null,
      '.npmrc': 'dry-run=true\n',
      'node_modules/esbuild/index.js': 'throw new Error("this came from the pull request")\n',
    })
    const workingTree = () => Object.entries(filesIn(job.workspace)).filter(([path]) => !path.startsWith('.git/'))
    const before = workingTree()

    github.setPullRequest(origin)
    const { results, outputs } = await runSteps(github, job, { root: 'bundle', suggest: 'true' })

    expect(
      results.map(({ status }) => status),
      results.map(({ log }) => log).join(''),
    ).toEqual([0, 1])
    expect(outputs).toEqual({ live: '1', migration: '1', blocking: '1', health: '1 live, 1 migration' })
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('--root=bundle/tasks') }])
    expect(github.lineComments).toMatchObject([{ path: pathOf('legacy', 'bundle/tasks') }])
    expect(results.map(({ log }) => log).join('')).not.toContain(TOKEN)
    expect(workingTree()).toEqual(before)
  },
)
