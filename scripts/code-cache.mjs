import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, parse, resolve } from 'node:path'

/** V8 compiles a function at its first call, so the cache holds what these everyday commands call. */
const WARM_UP = [
  [],
  ['--staged'],
  ['brief'],
  ['list'],
  ['new', 'Task', '--body=- [ ] Step'],
  ['show', 'task'],
  ['claim', 'task'],
  ['set', 'task', 'priority=high'],
  ['done', 'task'],
  ['log', 'task'],
]

/** Under a hook, git's variables would name the repository of whoever builds. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')))

/** Writes the launcher, and gives each of the bundles beside it a code cache. */
export function addLauncher(program) {
  const [main, driver] = ['main', 'main-driver'].map((name) => asScript(join(dirname(program), `${name}.js`)))
  const launcher = readFileSync('scripts/launcher.cjs', 'utf8')
    .replace('MAIN_BUNDLE', main)
    .replace('DRIVER_BUNDLE', driver)
  writeFileSync(program, launcher, { mode: 0o755 })

  const folder = resolve(mkdtempSync('dist/warm-up-'))
  const warmUp = (args, cwd) => {
    const { status, stderr } = spawnSync(
      process.execPath,
      ['--require', resolve('scripts/save-code-cache.cjs'), resolve(program), ...args],
      { cwd, env },
    )
    if (status !== 0 && status !== 1) throw new Error(`the built program failed: ${stderr}`)
  }
  cpSync('example', folder, { recursive: true })
  const git = gitIn(folder)
  const isClone = git('init') && git('add', '.') && git('commit', '-m', 'Board')
  const hasGit = ['init', 'add .'].every((line) => spawnSync('git', line.split(' '), { cwd: folder, env }).status === 0)
  for (const args of WARM_UP) if (hasGit || args[0] !== '--staged') warmUp(args, folder)
  // Reading other worktrees and branches takes code of its own. Without git the cache only lacks that.
  if (isClone && git('worktree', 'add', 'agent')) {
    warmUp(['set', 'rotate-keys', '--note=Note'], join(folder, 'agent'))
    git('-C', 'agent', 'commit', '--all', '-m', 'Note')
    warmUp(['claim', 'rotate-keys', '--force'], folder)
    warmUp(['brief'], join(folder, 'agent'))
  }
  const archive = join(folder, 'tasks/archive/one-shots')
  const name = readdirSync(archive).find((one) => one.endsWith('-task.md'))
  const card = join(archive, name)
  const [base, ours, theirs] = ['base', 'ours', 'theirs'].map((side) => join(folder, side))
  cpSync(card, base)
  for (const side of [ours, theirs]) {
    cpSync(base, card)
    warmUp(['set', 'task', `${basename(side)}=1`, `--note=${basename(side)}`], folder)
    cpSync(card, side)
  }
  // Outside any repository, so that the build needs no git.
  warmUp(['merge-driver', base, ours, theirs, '7', name], parse(folder).root)
  rmSync(folder, { recursive: true })
}

function gitIn(folder) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')))
  const settings = ['user.name=build', 'user.email=build@example.com', 'commit.gpgSign=false', 'core.hooksPath=none']
  return (...args) =>
    spawnSync('git', [...settings.flatMap((one) => ['-c', one]), ...args], { cwd: folder, env }).status === 0
}

/** Rewrites a bundle as the launcher runs it, and gives its new name. */
function asScript(bundle) {
  // esbuild leaves other characters in regular expressions, and one of them doubles the size of the source in memory.
  const ascii = readFileSync(bundle, 'utf8').replace(
    /[^\0-\x7F]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  const source = `(function (require) {${ascii}\n})`
  // V8 tells a stale cache only by the source's length, so the name tells it by the content.
  const name = `${basename(bundle, '.js')}-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.js`
  writeFileSync(join(dirname(bundle), name), source)
  rmSync(bundle)
  return name
}
