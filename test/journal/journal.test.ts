import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cardIn, DOMAIN_CARD, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { applyPlan } from '../../src/io/write/apply.js'
import { journalWarnings, undoLastRun } from '../../src/io/write/undo.js'
import { FAULTY, MISNAMED, MISNAMED_ID, STATUS_ID } from '../support/boards.js'
import { cli, cliJson } from '../support/cli.js'
import { filesIn, isWindows, makeBundle, PROJECT, tempFolder, treeOf, writeFiles } from '../support/files.js'
import { applyEdits, move, planOf, systemError, withFs, write } from '../support/write.js'

const RUNS = '.ouro-task-lint/runs'
const WORK_DIR = `one-shots/${LOGIN}`
const DONE = { [LOGIN_CARD]: cardIn('done'), [`${WORK_DIR}/plan.md`]: '# Plan\n' }
const ARCHIVE = [move(LOGIN_CARD, `archive/${LOGIN_CARD}`), move(WORK_DIR, `archive/${WORK_DIR}`)]

const undo = (root, options = {}) => undoLastRun(root, options).sync()
const edit = (root, text) => applyEdits(root, [write('notes.md', text)])

function archived() {
  const board = makeBundle(DONE)
  applyEdits(board.root, ARCHIVE)
  return board
}

describe.skipIf(isWindows)('a killed process', () => {
  const RENAME = ['fix', MISNAMED_ID, '--option', '1']
  const kill = (bundle, args, call) => {
    const node = ['--require', join(PROJECT, 'test/support/faults.cjs')]
    expect(cli(bundle, args, { env: { KILL_BEFORE: call }, node }).signal).toBe('SIGKILL')
  }

  test.each(['unlink Fix Login.md', 'rename Fix Login', 'unlink .progress'])(
    'before %s is reported by lint, and rolled back by the next write',
    (call) => {
      const { bundle, root } = makeBundle(MISNAMED)
      const before = treeOf(root)
      kill(bundle, RENAME, call)
      expect(treeOf(root)).not.toEqual(before)
      expect(cliJson(bundle).warnings).toEqual([expect.stringContaining('run 1 was interrupted')])
      expect(cliJson(bundle, RENAME)).toMatchObject({
        run: 2,
        warnings: [expect.stringContaining('rolled back the interrupted run 1')],
      })
      undo(root)
      expect(treeOf(root)).toEqual(before)
    },
  )

  test('in an undo is followed by one that finishes it', () => {
    const { bundle, root } = makeBundle(MISNAMED)
    const before = treeOf(root)
    cli(bundle, RENAME)
    kill(bundle, ['undo'], 'link Fix Login.md')
    undo(root)
    expect(treeOf(root)).toEqual(before)
  })
})

describe('a write', () => {
  const FIX_BOTH = [write('a.md', 'new a'), write('b.md', 'new b')]

  test.skipIf(isWindows)("keeps a file's mode, and hides the journal from git", () => {
    const { root, read } = makeBundle({ 'notes.md': 'old' })
    chmodSync(join(root, 'notes.md'), 0o640)
    edit(root, 'new')
    expect([read('notes.md'), statSync(join(root, 'notes.md')).mode & 0o777]).toEqual(['new', 0o640])
    expect(read('.ouro-task-lint/.gitignore')).toBe('*\n')
  })

  test.each([
    [{ [LOGIN_CARD]: cardIn('paused') }, `${LOGIN_CARD} has changed since it was read`],
    [{ [`archive/${LOGIN_CARD}`]: cardIn('paused') }, `archive/${LOGIN_CARD} already exists`],
    [{ [`archive/${WORK_DIR}/other.md`]: '' }, `archive/${WORK_DIR} already exists`],
  ])('is refused whole after %j', (meanwhile, message) => {
    const { root } = makeBundle({ ...DONE, [`archive/${KEYS_CARD}`]: cardIn('done') })
    const plan = planOf(root, ARCHIVE)
    writeFiles(root, meanwhile)
    const before = treeOf(root)
    expect(() => applyPlan(root, 'test', () => plan).sync()).toThrow(`${message}; nothing was changed`)
    expect(treeOf(root)).toEqual(before)
  })

  test('names the edit that its rollback had to leave, and saves what that replaced', () => {
    const { root, read } = makeBundle({ 'a.md': 'a', 'b.md': 'b' })
    const theirs = { 'a.md': 'new a, and theirs', 'b.md': 'theirs' }
    expect(() => applyEdits(root, FIX_BOTH, () => writeFiles(root, theirs))).toThrow(
      'b.md has changed since it was read; run 1 was rolled back, but: left as it is: a.md (has changed); ' +
        'the earlier versions are saved in .ouro-task-lint/saved/1',
    )
    expect([filesIn(root), read('.ouro-task-lint/saved/1/1/a.md')]).toEqual([theirs, 'a'])
  })

  test('keeps an edit that comes between its check and its rename', () => {
    const { root } = makeBundle({ 'a.md': 'a', 'b.md': 'b' })
    let edits = 0
    const editFirst = (_, args, real) => {
      if (args[1].endsWith('b.md') && edits++ === 0) writeFiles(root, { 'b.md': 'theirs' })
      return real(...args)
    }
    expect(() => withFs(['rename'], editFirst, () => applyEdits(root, FIX_BOTH))).toThrow('nothing was changed')
    expect(filesIn(root)).toEqual({ 'a.md': 'a', 'b.md': 'theirs' })
  })

  test('with a name that is too long fails alone', () => {
    const { root } = makeBundle(DONE)
    const edits = [write('notes.md', ''), move(LOGIN_CARD, `one-shots/${'x'.repeat(300)}.md`)]
    expect(() => applyEdits(root, edits)).toThrow(/^cannot move .*; nothing was changed$/)
    expect(filesIn(root)).toEqual(DONE)
    expect(edit(root, 'next')).toMatchObject({ run: 2, warnings: [] })
  })

  test('gives up on a file that recovery can never restore, and says so', () => {
    const { root, read } = makeBundle({ 'a.md': 'a', 'b.md': 'b' })
    const refuseOldContent = (_, [from, to], real) => {
      if (to === join(root, 'b.md') || (to === join(root, 'a.md') && read('a.md') !== 'a')) throw systemError('EACCES')
      return real(from, to)
    }
    withFs(['rename'], refuseOldContent, () => {
      expect(() => applyEdits(root, FIX_BOTH)).toThrow('run 1 may be partly applied')
      expect(edit(root, 'next').warnings).toEqual([
        'rolled back the interrupted run 1, "test" (no file changed)',
        expect.stringContaining('left as it is: a.md (was not restored'),
        'the earlier versions are saved in .ouro-task-lint/saved/1',
      ])
    })
    expect([read('a.md'), read('.ouro-task-lint/saved/1/1/a.md'), read('notes.md')]).toEqual(['new a', 'a', 'next'])
  })

  test.each(['EPERM', 'EISDIR'])('needs no hard links where link answers %s', (code) => {
    const { root } = makeBundle(DONE)
    const refuse = () => {
      throw systemError(code)
    }
    withFs(['link'], refuse, () => {
      applyEdits(root, [write('notes.md', ''), write(LOGIN_CARD, 'edited'), ...ARCHIVE])
      expect(filesIn(root)).toMatchObject({ 'notes.md': '', [`archive/${LOGIN_CARD}`]: 'edited' })
      undo(root)
    })
    expect(filesIn(root)).toEqual(DONE)
  })

  test('flushes a file before it gets its name', () => {
    const { root } = makeBundle({ 'notes.md': 'old' })
    const flushed = new Set()
    const renamed = []
    const watch = (name, args, real) => {
      if (name === 'rename') renamed.push(flushed.has(args[0]))
      else if (args[2]?.flush) flushed.add(args[0])
      return real(...args)
    }
    withFs(['writeFile', 'rename'], watch, () => edit(root, 'new'))
    expect(renamed).toEqual([true, true])
  })

  test.skipIf(isWindows)('warns of each symbolic link that its move breaks', () => {
    const { root } = makeBundle({ ...DONE, 'shared.md': '' })
    const links = { out: '../../shared.md', inside: 'plan.md', card: `../${LOGIN}.md`, dead: '../none', root }
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, WORK_DIR, name))
    expect(applyEdits(root, ARCHIVE).warnings).toEqual([
      `the symbolic link archive/${WORK_DIR}/out no longer leads to shared.md`,
    ])
  })

  test.skipIf(isWindows).each(['archive', '.ouro-task-lint'])('never goes through a symbolic link at %s', (name) => {
    const outside = tempFolder()
    const { root } = makeBundle(DONE)
    symlinkSync(outside, join(root, name))
    const before = treeOf(root)
    expect(() => applyEdits(root, ARCHIVE)).toThrow('symbolic link')
    expect([treeOf(root), readdirSync(outside)]).toEqual([before, []])
  })

  test.skipIf(isWindows).each([
    ['create', write('docs/new.md', '')],
    ['edit', write('docs/old.md', 'edited')],
    ['move', move(LOGIN_CARD, 'docs/card.md')],
  ])('does not %s a file in a folder that has become a symbolic link since the plan', (_, change) => {
    const outside = tempFolder()
    writeFiles(outside, { 'old.md': 'old' })
    const { root } = makeBundle({ ...DONE, 'docs/old.md': 'old' })
    const plan = planOf(root, [change])
    rmSync(join(root, 'docs'), { recursive: true })
    symlinkSync(outside, join(root, 'docs'))
    expect(() => applyPlan(root, 'test', () => plan).sync()).toThrow('is behind a symbolic link')
    expect(filesIn(outside)).toEqual({ 'old.md': 'old' })
  })

  test.runIf(process.getuid?.() === 0)("by root leaves everything the board owner's", () => {
    const { root } = makeBundle(DONE)
    const entries = () => ['', ...readdirSync(root, { recursive: true })].map((path) => join(root, path))
    for (const path of entries()) chownSync(path, 1234, 5678)
    applyEdits(root, [write('new/notes.md', ''), write(LOGIN_CARD, 'edited'), ...ARCHIVE])
    expect(entries().filter((path) => lstatSync(path).uid !== 1234 || lstatSync(path).gid !== 5678)).toEqual([])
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
    expect(cli(bundle, ['undo']).stdout).toMatch(/^undid run 2, "fix .*" \(1 edited\)\n$/)
    expect(treeOf(root)).toEqual(halfway)
    undo(root)
    expect(treeOf(root)).toEqual(original)
    expect(cli(bundle, ['undo'])).toMatchObject({ status: 2, stderr: 'ouro-task-lint: there is no run to undo\n' })
  })

  test('refuses for a file that has changed, and can leave it', () => {
    const { bundle, root } = makeBundle(FAULTY)
    cli(bundle, ['--fix=safe'])
    writeFiles(root, { [KEYS_CARD]: cardIn('paused') })
    const before = treeOf(root)
    expect(() => undo(root)).toThrow(`${KEYS_CARD} has changed; nothing was changed`)
    expect(treeOf(root)).toEqual(before)
    expect(cliJson(bundle, ['undo', '--keep-changed'])).toMatchObject({
      kept: [KEYS_CARD],
      changes: [{ path: DOMAIN_CARD }],
    })
    expect(filesIn(root)).toEqual({ ...FAULTY, [KEYS_CARD]: cardIn('paused') })
  })

  test('that stopped at a changed file skips no step when that is put back', () => {
    const files = { 'a.md': 'a', 'b.md': 'b' }
    const { root } = makeBundle(files)
    applyEdits(root, [write('a.md', 'new a'), write('b.md', 'new b')])
    const onProgress = () => writeFiles(root, { 'a.md': 'theirs' })
    expect(() => undo(root, { onProgress })).toThrow('a.md has changed; run 1 may be partly applied')
    expect(() => undo(root)).toThrow('a.md has changed')
    writeFiles(root, { 'a.md': 'new a' })
    undo(root)
    expect(filesIn(root)).toEqual(files)
  })

  test.each([
    ['the card has changed', `archive/${LOGIN_CARD}`],
    ["the card's old name is taken", LOGIN_CARD],
    ["the work directory's old name is taken", `${WORK_DIR}/other.md`],
  ])('leaves a card with its work directory when %s', (_, path) => {
    const { root } = archived()
    writeFiles(root, { [path]: 'theirs' })
    const before = treeOf(root)
    const expected = { steps: [], kept: expect.arrayContaining([`archive/${LOGIN_CARD}`, `archive/${WORK_DIR}`]) }
    expect(undo(root, { keepChanged: true, dryRun: true })).toMatchObject(expected)
    expect(undo(root, { keepChanged: true })).toMatchObject(expected)
    expect(treeOf(root)).toEqual(before)
  })

  test.each([
    ['moved', move(LOGIN_CARD, KEYS_CARD)],
    ['created', write(KEYS_CARD, cardIn('paused'))],
  ])('refuses to part a %s card from a work directory that it has gained', (_, change) => {
    const { root } = makeBundle({ [LOGIN_CARD]: cardIn('paused') })
    applyEdits(root, [change])
    writeFiles(root, { [KEYS_CARD.replace('.md', '/plan.md')]: '' })
    expect(() => undo(root)).toThrow(`${KEYS_CARD} has new files in its work directory`)
  })

  test('restores a moved card that was deleted, from the last copy', () => {
    const { root } = archived()
    for (const folder of ['archive', 'one-shots']) rmSync(join(root, folder), { recursive: true })
    expect(() => undo(root)).toThrow('is gone, and can be restored from the journal')
    expect(undo(root, { keepChanged: true }).kept).toEqual([`archive/${WORK_DIR}`])
    expect(filesIn(root)).toEqual({ [LOGIN_CARD]: cardIn('done') })
  })

  test('saves the last copy of a card when git has put back an older version', () => {
    const { root, read } = archived()
    rmSync(join(root, 'archive'), { recursive: true })
    writeFiles(root, { ...DONE, [LOGIN_CARD]: cardIn('processing') })
    expect(undo(root, { keepChanged: true })).toMatchObject({ kept: [LOGIN_CARD], savedIn: '.ouro-task-lint/saved/1' })
    expect(read(`.ouro-task-lint/saved/1/3/${LOGIN}.md`)).toBe(cardIn('done'))
  })

  test('leaves a folder that the run made and that has gained a file', () => {
    const { root } = archived()
    writeFiles(root, { [`archive/${KEYS_CARD}`]: '' })
    expect(undo(root).kept).toEqual([])
    expect(filesIn(root)).toEqual({ ...DONE, [`archive/${KEYS_CARD}`]: '' })
  })
})

describe('the journal', () => {
  const numbersIn = (root) => readdirSync(join(root, RUNS)).map((name) => Number.parseInt(name, 10))
  const recordFile = (root, number) => join(root, RUNS, `${String(number).padStart(8, '0')}.json`)

  function backdate(file, days) {
    const time = new Date(Date.now() - days * 86_400_000)
    utimesSync(file, time, time)
  }

  test('never uses a number twice', () => {
    const { root } = makeBundle({})
    expect([edit(root, '1').run, edit(root, '2').run]).toEqual([1, 2])
    undo(root, { run: 2 })
    expect(edit(root, '3').run).toBe(3)
    expect(() => undo(root, { run: 2 })).toThrow('run 2 is not the last one; run 3 is')
    expect([undo(root).run, undo(root).run]).toEqual([3, 1])
    expect(() => applyEdits(root, [write(`${'x'.repeat(300)}.md`, '')])).toThrow('nothing was changed')
    expect(edit(root, '5').run).toBe(5)
  })

  test('drops the runs that are older than 30 days', () => {
    const { root } = makeBundle({})
    for (const [index, days] of [40, 31, 29].entries()) {
      edit(root, `${days}`)
      backdate(recordFile(root, index + 1), days)
    }
    backdate(join(root, '.ouro-task-lint/growth'), 29)
    edit(root, 'today')
    expect(numbersIn(root)).toEqual([3, 4])
  })

  test('drops the oldest runs past 32 MiB, but never the last', () => {
    const { root } = makeBundle({})
    for (const number of [1, 2, 3]) {
      edit(root, `${number}`)
      truncateSync(recordFile(root, number), 15 << 20)
    }
    edit(root, 'x'.repeat(1 << 20))
    expect(numbersIn(root)).toEqual([2, 3, 4])
    // A control character takes six bytes in JSON.
    applyEdits(
      root,
      [1, 2, 3, 4, 5, 6].map((name) => write(`${name}.md`, '\x01'.repeat(1 << 20))),
    )
    expect(numbersIn(root)).toEqual([5])
  })

  test('is not listed by an ordinary write, nor by lint', () => {
    const { root } = makeBundle({})
    edit(root, 'first')
    const listed = []
    const watch = (_, args, real) => listed.push(args[0]) && real(...args)
    withFs(['readdir'], watch, () => [edit(root, 'second'), journalWarnings(root)])
    expect(listed).toContain(join(root, '.ouro-task-lint/locks'))
    expect(listed).not.toContain(join(root, RUNS))
  })

  // The fixtures are what the first release wrote. They must never be regenerated.
  function withFixture(name, files) {
    const board = makeBundle(files)
    cpSync(join(PROJECT, 'test/fixtures', name), join(board.root, RUNS), { recursive: true })
    return board
  }

  test('of the first release is undone, and its numbers stay used', () => {
    const { root } = withFixture('journal-1', { [`archive/${LOGIN_CARD}`]: cardIn('done', 'title: Café') })
    expect([undo(root).run, undo(root).run]).toEqual([2, 1])
    expect(treeOf(root)).toEqual({
      files: { [LOGIN_CARD]: cardIn('done', 'title: Café') },
      entries: ['one-shots', LOGIN_CARD],
    })
    expect(edit(root, '').run).toBe(3)
  })

  describe('of the first release, killed between a card and its work directory,', () => {
    const interrupted = () =>
      withFixture('journal-1-interrupted', {
        [`archive/${LOGIN_CARD}`]: cardIn('done'),
        [`${WORK_DIR}/plan.md`]: '# Plan\n',
      })

    test('is rolled back', () => {
      const { root } = interrupted()
      expect(journalWarnings(root)).toEqual([expect.stringMatching(/^run 1 was interrupted.*"undo"/)])
      expect(edit(root, '').recovered).toMatchObject({ run: 1, kept: [] })
      expect([filesIn(root), journalWarnings(root)]).toEqual([{ ...DONE, 'notes.md': '' }, []])
    })

    test('brings the work directory to a card that has changed', () => {
      const { root } = interrupted()
      writeFiles(root, { [`archive/${LOGIN_CARD}`]: 'theirs' })
      undo(root, { keepChanged: true })
      expect(filesIn(root)).toEqual({
        [`archive/${LOGIN_CARD}`]: 'theirs',
        [`archive/${WORK_DIR}/plan.md`]: '# Plan\n',
      })
    })

    test('is reported by a write that then fails', () => {
      const { root } = interrupted()
      expect(() => applyEdits(root, [move('none.md', 'other.md')])).toThrow('rolled back the interrupted run 1')
    })
  })

  test.each([
    ['{"version":2}', 'has format 2, which needs a newer ouro-task-lint'],
    ['{"version":1,"st', 'is damaged'],
    ['{"version":1,"label":"x","steps":[{"kind":"write"}]}', 'is damaged'],
    ['{"version":1,"label":"x","steps":[{"kind":"write","path":"../out.md","before":"x"}]}', 'is damaged'],
  ])('with the record %s is refused by undo, and kept', (text, message) => {
    const { bundle, root } = makeBundle({ [`${RUNS}/00000001.json`]: text })
    expect(() => undo(root)).toThrow(message)
    expect(readFileSync(recordFile(root, 1), 'utf8')).toBe(text)
    expect(existsSync(join(bundle, 'out.md'))).toBe(false)
  })

  test('with a damaged record of an interrupted run does not stop writing', () => {
    const { root, read } = makeBundle({ [`${RUNS}/00000001.json`]: '{"vers', [`${RUNS}/00000001.progress`]: '' })
    expect(edit(root, '')).toMatchObject({ run: 2, warnings: [expect.stringContaining('its record is damaged')] })
    expect(read('.ouro-task-lint/saved/1/record.json')).toBe('{"vers')
  })

  test("ignores other programs' folders", () => {
    const { root } = makeBundle({})
    for (const folder of ['locks', 'runs', 'staging'])
      mkdirSync(join(root, '.ouro-task-lint', folder, '@eaDir'), { recursive: true })
    expect([edit(root, '').run, undo(root).run]).toEqual([1, 1])
  })
})
