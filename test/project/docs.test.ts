// The manual's examples are run as they are printed.

import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { CLI, cli } from '../support/cli.js'
import { isWindows, PROJECT, tempFolder, writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const read = (page) => readFileSync(join(PROJECT, page), 'utf8')
const blocksIn = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, code]) => code)

function exampleBundle() {
  const bundle = tempFolder()
  cpSync(join(PROJECT, 'example'), bundle, { recursive: true })
  mkdirSync(join(bundle, 'node_modules'))
  symlinkSync(PROJECT, join(bundle, 'node_modules/ouro-task-lint'), 'junction')
  return bundle
}

/** An empty repository, with the command on PATH. */
function shell() {
  const bin = tempFolder()
  for (const name of ['ouro-task-lint', 'otl']) symlinkSync(CLI, join(bin, name))
  const repository = makeRepository().with({ PATH: bin + delimiter + process.env.PATH })
  return (command) => repository.run('sh', '-ec', command)
}

test.skipIf(isWindows)("the README's session has this output, but for the time and what it leaves out", () => {
  const run = shell()
  for (const turn of blocksIn('README.md', 'console')[0].split(/^\$ /m).slice(1)) {
    const [command, ...shown] = turn.split('\n')
    const pattern = shown
      .join('\n')
      .replace(/[[\]().*+?^$|\\]/g, '\\$&')
      .replace(/\d{4}-\d\d-\d\d-\d{4}/g, '[\\d-]+')
      .replaceAll('…\n', '(?:.*\n)+')
    expect(run(command).output).toMatch(new RegExp(`^${pattern}$`))
  }
})

test.skipIf(isWindows)("the README's first commands run, on a board that takes its card", () => {
  const commands = blocksIn('README.md', 'sh')[1].replace(/^otl serve.*/m, 'otl list')
  const card = `cat > tasks/one-shots/2026-03-30-0800-fix-login.md <<'END'\n${blocksIn('README.md', 'markdown')[0]}END`
  expect(shell()(`echo '- [ ] Order parts' > TODO.md\n${commands}${card}\notl`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/order-parts \[processing; @Test\]\n1 card\nhealth: clean\n$/),
  })
})

test.skipIf(isWindows)('the commands of "Keeping a board" run', () => {
  const { status, stdout, stderr } = shell()(`ouro-task-lint init\n${blocksIn('docs/keeping-a-board.md', 'sh')[0]}`)
  expect({ status, stderr, stdout }).toEqual({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('undid run 7, "set check-the-pressure'),
  })
})

test("the library's examples run", () => {
  const outputs = blocksIn('docs/library.md', 'js').map((code) =>
    execFileSync(process.execPath, ['--input-type=module', '--eval', code], { cwd: exampleBundle(), encoding: 'utf8' }),
  )
  expect(outputs).toEqual([
    expect.stringMatching(/^claimed /),
    expect.stringContaining('depends_on:\n- 2026-03-31-1000-release-notes\n'),
    expect.stringContaining('+requester: agent'),
  ])
})

test("the configuration's example is valid", () => {
  const bundle = exampleBundle()
  writeFiles(bundle, { 'tasks/.ouro-task-lint.yaml': blocksIn('docs/configuration.md', 'yaml')[0] })
  expect(cli(bundle).stdout).toContain('migration frontmatter-not-yaml')
})

test('every relative link leads to a file', () => {
  const pages = [
    'README.md',
    ...readdirSync(join(PROJECT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]
  const links = pages.flatMap((page) => {
    const prose = read(page).replace(/^(`{3,}).*?^\1$/gms, '')
    return Array.from(prose.matchAll(/\]\(([\w./-]+)[)#]/g), ([, path]) => join(dirname(page), path))
  })
  expect(links.filter((path) => !existsSync(join(PROJECT, path)))).toEqual([])
})
