// The manual's examples run, its links lead somewhere, and it stays short.

import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { cli } from '../support/cli.js'
import { isWindows, PROJECT, tempFolder, writeFiles } from '../support/files.js'
import { blocksIn, expectTurn, read, repositoryWithCommand, turnsIn } from './manual.js'

const DOCS = readdirSync(join(PROJECT, 'docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name.replaceAll('\\', '/')}`)
const GENERATED = /^docs\/(?:reference|rules)\.md/
const FOR_CONTRIBUTORS = /^docs\/(?:contributing\/|architecture\.md|performance\.md)/

function exampleBundle() {
  const bundle = tempFolder()
  cpSync(join(PROJECT, 'example'), bundle, { recursive: true })
  mkdirSync(join(bundle, 'node_modules'))
  symlinkSync(PROJECT, join(bundle, 'node_modules/ouro-task-lint'), 'junction')
  return bundle
}

test.skipIf(isWindows)(
  "the README's commands run, with the output that it shows, on a board that takes its card",
  () => {
    const repository = repositoryWithCommand()
    const command = blocksIn('README.md', 'sh')[1].replace(/^otl serve.*/m, '')
    for (const turn of [{ folder: '', command }, ...turnsIn(blocksIn('README.md', 'console')[0])])
      expectTurn(repository, turn)

    repository.write({ 'tasks/one-shots/2026-03-30-0800-fix-login.md': blocksIn('README.md', 'markdown')[0] })
    const shown = '…\norder-parts [processing; @Test]\n2 cards\nhealth: clean\n'
    expectTurn(repository, { folder: '', command: 'otl list && otl', shown })
  },
)

test.skipIf(isWindows)('the commands of "Keeping a board" run', () => {
  const commands = `otl init\n${blocksIn('docs/keeping-a-board.md', 'sh')[0]}`
  expect(repositoryWithCommand().run('sh', '-ec', commands)).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/1\/1.*\n1 card\n.*undid run 3, "set replace/s),
  })
})

test("the library's examples run", () => {
  const outputs = ['docs/library.md', 'docs/contributing/library.md']
    .flatMap((page) => blocksIn(page, 'js'))
    .map((code) =>
      execFileSync(process.execPath, ['--input-type=module', '--eval', code], {
        cwd: exampleBundle(),
        encoding: 'utf8',
      }),
    )
  expect(outputs).toEqual([
    expect.stringMatching(/^claimed /),
    expect.stringContaining('+requester: agent'),
    expect.stringContaining('depends_on:\n- 2026-03-31-1000-release-notes\n'),
  ])
})

test("the configuration's example is valid", () => {
  const bundle = exampleBundle()
  writeFiles(bundle, { 'tasks/.ouro-task-lint.yaml': blocksIn('docs/cli.md', 'yaml')[0] })
  expect(cli(bundle).stdout).toContain('migration frontmatter-not-yaml')
})

const proseOf = (page) => read(page).replace(/^(`{3,}).*?^\1$/gms, '')

/** As GitHub makes them. */
function anchorsOf(page) {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) => anchorOf(heading))
}

function linksOf(page) {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)
  return Array.from(links, ([, path, anchor]) => ({
    page,
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }))
}

test('every relative link leads to a file and a heading, and one leads to every page', () => {
  const links = ['README.md', 'CHANGELOG.md', ...DOCS].flatMap(linksOf)
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(PROJECT, target)) || (anchor && !anchorsOf(target).includes(anchor))
  expect(links.filter(isBroken)).toEqual([])
  expect(DOCS.filter((one) => !links.some(({ page, target }) => target === one && page !== one))).toEqual([])
})

test("every path of the source that a contributors' page names exists", () => {
  const paths = DOCS.filter((page) => FOR_CONTRIBUTORS.test(page)).flatMap(
    (page) => proseOf(page).match(/(?<=`)(?:src|test|rules|scripts|bench)\/[\w./-]*(?=`)/g) ?? [],
  )
  expect(paths.filter((path) => !existsSync(join(PROJECT, path)))).toEqual([])
})

test("a user's pages have at most 1,000 lines, where one counts again for each further 125 columns", () => {
  const pages = ['README.md', ...DOCS.filter((page) => !GENERATED.test(page) && !FOR_CONTRIBUTORS.test(page))]
  const lines = pages.flatMap((page) => read(page).trimEnd().split('\n'))
  expect(lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 125)), 0)).toBeLessThanOrEqual(1000)
})
