import { spawnSync } from 'node:child_process'
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { CLI } from './cli.js'
import { tempFolder, writeFiles } from './files.js'

/** Nothing of this machine's git setup, or of a hook that may be running the tests. */
function isolatedEnvironment(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT|HUSKY|XDG_)/i.test(name))
  writeFiles(home, {
    '.gitconfig':
      '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n',
  })
  return {
    ...Object.fromEntries(inherited),
    HOME: home,
    GIT_CONFIG_GLOBAL: join(home, '.gitconfig'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: home,
    LC_ALL: 'C',
  }
}

/** Gives the git that this very process runs an isolated environment, until the test ends. */
export function useEnvironment(env) {
  const names = Object.keys({ ...process.env, ...env }).filter((name) => /^(?:GIT|HUSKY|XDG_|HOME$)/i.test(name))
  for (const name of names) vi.stubEnv(name, env[name])
  onTestFinished(() => void vi.unstubAllEnvs())
}

/** A folder in which to run real git and the built CLI. */
export class Checkout {
  constructor(
    readonly top,
    readonly env,
  ) {}

  path(...names) {
    return join(this.top, ...names)
  }

  /** The same from another folder, or with more variables. */
  at(folder, env = {}) {
    return new Checkout(this.path(folder), { ...this.env, ...env })
  }

  with(env) {
    return this.at('.', env)
  }

  run(program, ...args) {
    const { status, stdout, stderr, error } = spawnSync(program, args, {
      cwd: this.top,
      env: this.env,
      encoding: 'utf8',
    })
    if (error) throw error
    return { status, stdout, stderr, output: stdout + stderr }
  }

  /** For steps that have to succeed. */
  git(...args) {
    return succeed(this.run('git', ...args))
  }

  cli(...args) {
    return this.run(process.execPath, CLI, ...args)
  }

  /** For tests that call src/app/ on it. */
  inProcess() {
    useEnvironment(this.env)
    return this
  }

  json(...args) {
    const { stdout, stderr } = this.cli(...args, '--format=json')
    if (stderr) throw new Error(stderr)
    return JSON.parse(stdout)
  }

  install(...args) {
    succeed(this.cli('install', ...args))
    return this
  }

  read(path) {
    return readFileSync(this.path(path), 'utf8')
  }

  write(files) {
    writeFiles(this.top, files)
    return this
  }

  writeProgram(path, source) {
    chmodSync(this.write({ [path]: source }).path(path), 0o755)
    return this
  }

  stage(files) {
    this.write(files).git('add', '--all')
    return this
  }

  /** Commits without the hooks, to set up a test. */
  seed(files) {
    this.stage(files).git('commit', '--quiet', '--no-verify', '--allow-empty', '--message=seed')
    return this
  }

  /** Tries to commit through the hooks. */
  commit(...args) {
    return this.run('git', 'commit', '--quiet', '--message=change', ...args)
  }
}

function succeed({ status, stdout, output }) {
  if (status !== 0) throw new Error(output)
  return stdout.trimEnd()
}

/** An empty repository that is removed when the test ends. Its name would trip a script that forgets to quote. */
export function makeRepository(...initArgs) {
  const home = tempFolder()
  const repository = new Checkout(join(home, "sam's agent.ouro"), isolatedEnvironment(home))
  mkdirSync(repository.top)
  repository.git('init', '--quiet', ...initArgs)
  return repository
}

/** The variables that give a test git 2.45 or later: from the folder `OTL_TEST_GIT`, or else from PATH. */
export function currentGit({ skip }) {
  const PATH = [process.env.OTL_TEST_GIT, process.env.PATH].filter(Boolean).join(delimiter)
  const { stdout } = spawnSync('git', ['version'], { env: { ...process.env, PATH }, encoding: 'utf8' })
  const [major, minor] = stdout.match(/\d+/g).map(Number)
  if (major === 2 && minor < 45)
    skip(`${stdout.trim()} is older than 2.45; set OTL_TEST_GIT to the bin folder of a newer one`)
  return { PATH }
}

/** A PATH that offers these programs and no others. */
export function pathOf(...programs) {
  const folder = tempFolder()
  for (const name of programs) {
    const found = spawnSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' })
    symlinkSync(found.stdout.trim(), join(folder, name))
  }
  return folder
}
