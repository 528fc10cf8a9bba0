// The package as users get it. These tests run npm, with its registry.

import { execFileSync, execSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { publint } from 'publint'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { cardIn, fenced, LOGIN_CARD } from '../../src/engine/example.js'
import { PROJECT, tempFolder, writeFiles } from '../support/files.js'
import { npmEnvironment } from '../support/npm.js'
import { spawnServer } from '../support/serve.mjs'

const SLOW = 600_000
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'ouro-package-')))
const repository = join(scratch, 'repository')
let tarball = ''

/** Without what `npm test` or a git hook has put in the environment. */
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(?:npm_(?!config_)|npm_config_(?:local_)?prefix|GIT_)/i.test(name),
)
const env = {
  ...Object.fromEntries(inherited),
  ...npmEnvironment(scratch),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
}
const sh = (cwd, command) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' })

// From a copy, as packing builds dist/ anew while the other tests use it.
beforeAll(() => {
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: PROJECT,
    encoding: 'utf8',
  })
  for (const file of files.split('\0'))
    if (file && existsSync(join(PROJECT, file))) cpSync(join(PROJECT, file), join(repository, file))
  sh(
    repository,
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -q --no-gpg-sign -m copy',
  )
  // With no node_modules yet, this is also how a global install builds. Its JSON shows that the build prints nothing.
  const packed = JSON.parse(sh(repository, 'npm pack --json'))
  // npm 12 prints an object by package name, and earlier versions a list.
  const [{ filename }] = Object.values(packed)
  tarball = join(repository, filename)
}, SLOW)

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

async function installAndFix(source, flags = '') {
  const folder = tempFolder()
  writeFiles(folder, {
    'package.json': '{ "type": "module" }',
    [`tasks/${LOGIN_CARD}`]: fenced('type: one-shot', 'status: paused'),
  })
  sh(folder, `npm install ${flags} "${source}"`)
  expect(sh(folder, 'npx ouro-task-lint --fix=safe')).toContain('health: clean')
  expect(readFileSync(join(folder, 'tasks', LOGIN_CARD), 'utf8')).toBe(cardIn('paused'))
  const program = join(folder, 'node_modules/ouro-task-lint/dist/bin/ouro-task-lint.js')
  const { url, stop } = await spawnServer(folder, { program })
  const replies = await Promise.all([
    fetch(`${url}assets/main.js`),
    fetch(`${url}api/lint`, { method: 'POST', body: '{}' }),
  ])
  await stop()
  expect(replies.map(({ status }) => status)).toEqual([200, 200])
  return folder
}

test('publint finds nothing', async () => {
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
    level: 'warning',
  })
  expect(messages).toEqual([])
})

test('the lockfile holds no download addresses', () => {
  expect(readFileSync(join(PROJECT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"')
})

test('it installs from a git URL', { timeout: SLOW }, async () => {
  const folder = await installAndFix(`git+${pathToFileURL(repository)}`, '--allow-git=root')
  expect(existsSync(join(folder, 'node_modules/ouro-task-lint/src'))).toBe(false)
})

test('it installs from the tarball, with its entries and their types, and without the Action', {
  timeout: SLOW,
}, async () => {
  const folder = await installAndFix(tarball)
  for (const path of ['@actions', 'ouro-task-lint/dist/action'])
    expect(existsSync(join(folder, 'node_modules', path))).toBe(false)
  writeFiles(folder, {
    'tsconfig.json': JSON.stringify({
      compilerOptions: { module: 'nodenext', strict: true, types: [], lib: ['es2023', 'dom'] },
    }),
    'use.ts': `import { type Issue, lint } from 'ouro-task-lint'
      import strict from 'ouro-task-lint/presets/strict'
      import cycle from 'ouro-task-lint/rules/link-cycle'
      import { unified } from 'unified'
      unified().use(strict).use(cycle, ['warn']).freeze()
      const issues: Issue[] = lint({ root: 'tasks', preset: 'strict' }).issues
      // @ts-expect-error: it shows that the types are real
      const none: string = issues.length
      console.log(issues[0]?.code, import.meta.resolve('ouro-task-lint/schemas/output.schema.json').split('/').pop())`,
  })
  sh(folder, `node "${join(PROJECT, 'node_modules/typescript/bin/tsc')}"`)
  expect(sh(folder, 'node use.js').trim()).toBe('schema-missing-field output.schema.json')
})
