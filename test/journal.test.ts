import { execFile } from 'node:child_process'
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN_CARD, fenced, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { MAX_RUNS } from '../src/io/write/journal.js'
import { applyFixes, planFixes, undoFixes } from '../src/library/index.js'
import { FAULTY, MISNAMED, MISNAMED_ID, STATUS_ID } from './support/boards.js'
import { CLI, cli, cliJson } from './support/cli.js'
import { filesIn, isWindows, makeBundle, PROJECT, tempFolder, treeOf, writeFiles } from './support/files.js'

const RENAME = ['fix', MISNAMED_ID, '--option', '1']
const LEGACY = fenced('type: one-shot', 'status: paused')

function withFault(bundle, args, at, fault) {
  return cli(bundle, args, {
    env: { FAULT: `${at} ${fault}` },
    node: ['--require', join(PROJECT, 'test/support/faults.cjs')],
  })
}

function undoIfThereIsARun(root) {
  try {
    undoFixes({ root })
  } catch (error) {
    expect(error.message).toBe('there is no fix run to undo')
  }
}

describe('a fault at each write of a move', () => {
  function renamed() {
    const board = makeBundle(MISNAMED)
    const before = treeOf(board.root)
    applyFixes(planFixes({ root: board.root }, { id: MISNAMED_ID, option: 1 }))
    const after = treeOf(board.root)
    return { ...board, before, after, wholeFiles: [...Object.values(before.files), ...Object.values(after.files)] }
  }

  test.each(['KILL', 'ENOSPC', 'EACCES'])('%s leaves no card half written, and undo restores the board', (fault) => {
    const { before, after, wholeFiles } = renamed()
    let partlyApplied = 0
    for (let at = 1; ; at++) {
      const { bundle, root } = makeBundle(MISNAMED)
      const { status, stderr } = withFault(bundle, RENAME, at, fault)
      if (status === 0) break
      if (fault !== 'KILL')
        expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/^.*injected fault.*\n$/) })
      for (const content of Object.values(filesIn(root))) expect(wholeFiles).toContain(content)
      if (stderr.includes('nothing was changed')) expect(treeOf(root)).toEqual(before)
      if (![before, after].some((tree) => JSON.stringify(tree) === JSON.stringify(treeOf(root)))) partlyApplied++
      undoIfThereIsARun(root)
      expect(treeOf(root), `write ${at}`).toEqual(before)
    }
    // A single failure is rolled back at once; the other two must really have left work for undo.
    expect(partlyApplied > 5).toBe(fault !== 'EACCES')
  })

  test('a killed undo is finished by the next', () => {
    for (let at = 1; ; at++) {
      const { bundle, root, before } = renamed()
      if (withFault(bundle, ['undo'], at, 'KILL').status === 0) return expect(at).toBeGreaterThan(15)
      undoIfThereIsARun(root)
      expect(treeOf(root), `write ${at}`).toEqual(before)
    }
  })

  test("a killed run's lock and half a move do not stop the next run", () => {
    const { before, after } = renamed()
    const { bundle, root } = makeBundle(MISNAMED)
    withFault(bundle, RENAME, 25, 'KILL')
    expect(treeOf(root)).not.toEqual(before)
    expect(readdirSync(join(root, '.ouro-task-lint/locks'))).toHaveLength(1)
    expect(cli(bundle, RENAME).status).toBe(0)
    expect(treeOf(root)).toEqual(after)
    cli(bundle, ['undo'])
    expect(treeOf(root)).toEqual(before)
  })
})

describe('writing', () => {
  test.skipIf(isWindows)("keeps a file's mode, and hides the journal from git", () => {
    const { bundle, root, read } = makeBundle({ [LOGIN_CARD]: LEGACY })
    chmodSync(join(root, LOGIN_CARD), 0o640)
    cli(bundle, ['--fix'])
    expect(read(LOGIN_CARD)).toBe(cardIn('paused'))
    expect(statSync(join(root, LOGIN_CARD)).mode & 0o777).toBe(0o640)
    expect(read('.ouro-task-lint/.gitignore')).toBe('*\n')
  })

  test.each([
    [
      'a file has changed since it was read',
      { [KEYS_CARD]: cardIn('paused') },
      `${KEYS_CARD} has changed since it was read`,
    ],
    [
      'the destination was taken since',
      { [LOGIN_CARD]: cardIn('paused') },
      `cannot write ${LOGIN_CARD}: file already exists`,
    ],
  ])('is refused whole when %s', (_name, meanwhile, message) => {
    const { root } = makeBundle(MISNAMED)
    const plan = planFixes({ root }, { id: MISNAMED_ID, option: 1 })
    writeFiles(root, meanwhile)
    const before = treeOf(root)
    expect(() => applyFixes(plan)).toThrow(`${message}; nothing was changed`)
    expect(treeOf(root)).toEqual(before)
  })

  test.skipIf(isWindows).each(['archive', '.ouro-task-lint', 'ongoing'])(
    'never goes through a symbolic link at %s',
    (name) => {
      const outside = tempFolder()
      writeFiles(outside, { [`${LOGIN}-2.md`]: fenced('kind: task', 'type: ongoing', 'status: done') })
      const { bundle, root } = makeBundle({ [LOGIN_CARD]: cardIn('done') })
      symlinkSync(outside, join(root, name))
      const before = [treeOf(root), treeOf(outside)]
      const { status, stderr } = cli(bundle, ['fix', '--rule', 'org-not-archived', '--option', '1'])
      expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('symbolic link') })
      expect([treeOf(root), treeOf(outside)]).toEqual(before)
    },
  )

  test('by four runs at once fixes each card once', async () => {
    const files = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`one-shots/${LOGIN}-${n}.md`, LEGACY]))
    const { bundle, root } = makeBundle(files)
    const run = () => promisify(execFile)(process.execPath, [CLI, '--fix', '--format', 'json'], { cwd: bundle })
    const results = await Promise.all([run(), run(), run(), run()])
    expect(results.map(({ stdout }) => JSON.parse(stdout).fixed.length).sort()).toEqual([0, 0, 0, 300])
    cli(bundle, ['undo'])
    expect(filesIn(root)).toEqual(files)
  })
})

describe('undo', () => {
  test('takes back one run at a time, and then says that none is left', () => {
    const { bundle, root } = makeBundle(FAULTY)
    const original = treeOf(root)
    cli(bundle, ['--fix=safe'])
    const halfway = treeOf(root)
    cli(bundle, ['fix', STATUS_ID, '--option', '1'])
    expect(cli(bundle, ['undo', '--dry-run']).stdout).toContain('-status: processing\n+status: in progress')
    expect(cli(bundle, ['undo']).stdout).toBe(`undid "fix ${STATUS_ID} --option 1" (1 edited)\n`)
    expect(treeOf(root)).toEqual(halfway)
    cli(bundle, ['undo'])
    expect(treeOf(root)).toEqual(original)
    expect(cli(bundle, ['undo'])).toMatchObject({ status: 2, stderr: 'ouro-task-lint: there is no fix run to undo\n' })
  })

  test('refuses for a file that changed since, says which, and can leave it', () => {
    const { bundle, root } = makeBundle(FAULTY)
    cli(bundle, ['--fix=safe'])
    writeFiles(root, { [KEYS_CARD]: cardIn('paused') })
    const before = treeOf(root)
    expect(cli(bundle, ['undo'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${KEYS_CARD} has changed`),
    })
    expect(treeOf(root)).toEqual(before)
    expect(cliJson(bundle, ['undo', '--keep-changed'])).toMatchObject({
      kept: [KEYS_CARD],
      changes: [{ path: DOMAIN_CARD }],
    })
    expect(filesIn(root)).toEqual({ ...FAULTY, [KEYS_CARD]: cardIn('paused') })
  })

  test('leaves a folder that the run made and that has gained a file', () => {
    const { bundle, root } = makeBundle({ [LOGIN_CARD]: cardIn('done') })
    cli(bundle, ['fix', '--rule', 'org-not-archived', '--option', '1'])
    writeFiles(root, { [`archive/${KEYS_CARD}`]: cardIn('done') })
    expect(cli(bundle, ['undo']).status).toBe(0)
    expect(Object.keys(filesIn(root)).sort()).toEqual([`archive/${KEYS_CARD}`, LOGIN_CARD])
  })
})

describe('the journal', () => {
  function withRecord(text) {
    const board = makeBundle({ [LOGIN_CARD]: cardWith() })
    mkdirSync(join(board.root, '.ouro-task-lint/runs'), { recursive: true })
    writeFileSync(join(board.root, '.ouro-task-lint/runs/00000001.json'), text)
    return board
  }

  test('keeps only the latest runs', () => {
    const { root } = makeBundle({})
    for (let run = 0; run < MAX_RUNS + 3; run++) {
      writeFiles(root, { [LOGIN_CARD]: LEGACY })
      applyFixes(planFixes({ root }))
    }
    const runs = readdirSync(join(root, '.ouro-task-lint/runs')).sort()
    expect([runs.length, runs[0]]).toEqual([MAX_RUNS, '00000004.json'])
  })

  // The fixture is what this format's first release wrote. It must never be regenerated.
  test('of format 1 is undone', () => {
    const { bundle, root } = makeBundle({ [`archive/${LOGIN_CARD}`]: cardIn('done', 'title: Café') })
    cpSync(join(PROJECT, 'test/fixtures/journal-1'), join(root, '.ouro-task-lint/runs'), { recursive: true })
    expect([cli(bundle, ['undo']).status, cli(bundle, ['undo']).status]).toEqual([0, 0])
    expect(treeOf(root)).toEqual({
      files: { [LOGIN_CARD]: cardIn('done', 'title: Café') },
      entries: ['one-shots', LOGIN_CARD],
    })
  })

  test.each([
    ['{"version":2}', 'has format 2, which needs a newer ouro-task-lint'],
    ['{"version":1,"st', 'is damaged'],
    [
      '{"version":1,"label":"x","steps":[{"kind":"write","path":"../out.md","before":"x"}]}',
      'not a path inside the task root',
    ],
  ])('%s is refused and kept', (text, message) => {
    const { bundle, root } = withRecord(text)
    expect(cli(bundle, ['undo'])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) })
    expect(readFileSync(join(root, '.ouro-task-lint/runs/00000001.json'), 'utf8')).toBe(text)
    expect(existsSync(join(bundle, 'out.md'))).toBe(false)
  })
})
