// Injects a fault at every change to the disk in each of apply, rollback, recovery and undo, then retries with a second
// fault, and holds the three guarantees of docs/contributing/writing.md. JOURNAL_SEEDS=100 runs it with that many seeds.

import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join, posix } from 'node:path'
import { describe, expect, test } from 'vitest'
import { applyPlan } from '../../src/io/write/apply.js'
import { undoLastRun, unfinishedRun } from '../../src/io/write/undo.js'
import { pathsOf } from '../../src/snapshot/edits.js'
import { leftoverLines } from '../../src/snapshot/undone.js'
import { filesIn, tempFolder, treeOf, writeFiles } from '../support/files.js'
import { move, planOf, systemError, withFs, write } from '../support/write.js'

const SEEDS = Number(process.env.JOURNAL_SEEDS ?? 1)
const CHANGES = ['writeFile', 'write', 'ftruncate', 'rename', 'link', 'unlink', 'rm', 'mkdir', 'rmdir', 'chmod']
const FAULTS = ['kill', 'kill', 'full disk', 'error', 'error', 'edit', 'edit', 'remove', 'create', 'create']

// A file's first word names it wherever it goes, and `a/plan` belongs in the work directory of the card `a`.
const SCENARIOS = {
  'two edits and a new card': {
    files: { 'open/a.md': 'a old\n', 'open/b.md': 'b old\n' },
    edits: [write('open/a.md', 'a new\n'), write('open/b.md', 'b new\n'), write('later/c.md', 'c new\n')],
  },
  'an edit and a move to the archive': {
    files: { 'open/a.md': 'a old\n', 'open/a/plan.md': 'a/plan old\n' },
    edits: [
      write('open/a.md', 'a new\n'),
      write('open/a/plan.md', 'a/plan new\n'),
      move('open/a.md', 'archive/open/a.md'),
      move('open/a', 'archive/open/a'),
    ],
  },
  'a move into a work directory that exists': {
    files: {
      'ongoing/a.md': 'a old\n',
      'ongoing/a/1.md': 'a/1 old\n',
      'ongoing/a/2.txt': 'a/2 old\n',
      'open/a/x': 'x\n',
    },
    edits: [
      move('ongoing/a.md', 'open/a.md'),
      move('ongoing/a/1.md', 'open/a/1.md'),
      move('ongoing/a/2.txt', 'open/a/2.txt'),
    ],
  },
  'a change of letter case': {
    files: { 'open/A.md': 'a old\n', 'open/A/plan.md': 'a/plan old\n' },
    edits: [move('open/A.md', 'open/a.md'), move('open/A', 'open/a')],
  },
  "a card that takes another's name": {
    files: { 'open/a.md': 'a old\n', 'open/a/plan.md': 'a/plan old\n', 'open/b.md': 'b old\n' },
    edits: [
      write('open/b.md', 'b new\n'),
      move('open/a.md', '.trash/a.md'),
      move('open/a', '.trash/a'),
      move('open/b.md', 'open/a.md'),
    ],
  },
}

const PHASES = {
  apply: (trial) => trial.apply(),
  rollback: (trial) => trial.apply({ failsAtEnd: true }),
  recovery(trial) {
    trial.killApply()
    trial.recover()
  },
  undo(trial) {
    trial.applyCleanly()
    trial.undo(trial.pick([false, true]))
  },
}

/** One board, the faults that strike it, and what each command must leave behind. */
class Trial {
  log = []
  /** The next fault strikes at this change to the disk. */
  faultAt = Infinity
  faultCount = 0
  /** The lines that another program wrote, and did not remove. */
  theirs = new Set()
  /** The files that another program removed: true if we had not touched them. */
  removed = new Map()
  reports = ''

  constructor(root, { files, edits }, seed) {
    Object.assign(this, { root, seed })
    writeFiles(root, files)
    this.tree = treeOf(root)
    this.before = this.board()
    this.plan = planOf(root, edits)
    this.after = structuredClone(this.before)
    for (const edit of edits) {
      if (edit.kind === 'write') this.after[edit.text.split(' ')[0]] = { path: edit.path, text: edit.text }
      else
        for (const file of Object.values(this.after))
          file.path = file.path.replace(new RegExp(`^${edit.from}(?=/|$)`), edit.to)
    }
  }

  random(below) {
    this.seed = (Math.imul(this.seed ^ (this.seed >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0
    return Math.floor((this.seed / 2 ** 32) * below)
  }

  pick(items) {
    return items[this.random(items.length)]
  }

  /** Our files by name, without the other program's lines. */
  board() {
    const files = Object.entries(filesIn(this.root)).map(([path, text]) => ({
      path,
      text: text.replace(/^theirs.*\n/gm, ''),
    }))
    return Object.fromEntries(files.filter(({ text }) => text).map((file) => [file.text.split(/\s/)[0], file]))
  }

  interfere(fault) {
    const line = `theirs ${this.log.length}\n`
    if (fault === 'create') {
      const places = this.plan.steps.flatMap(pathsOf).filter((path) => !existsSync(join(this.root, path)))
      const place = this.pick(places) ?? `other-${this.log.length}.md`
      const path = /\.md|\.txt/.test(place) ? place : `${place}/theirs.txt`
      writeFiles(this.root, { [path]: line })
      this.theirs.add(line)
      return path
    }
    const [name, { path, text }] = this.pick(Object.entries(this.board()))
    const file = join(this.root, path)
    if (fault === 'edit') {
      appendFileSync(file, line)
      this.theirs.add(line)
    } else {
      for (const written of this.theirs) if (readFileSync(file, 'utf8').includes(written)) this.theirs.delete(written)
      this.removed.set(name, path === this.before[name]?.path && text === this.before[name].text)
      rmSync(file)
    }
    return path
  }

  /** Runs a command with the next fault. A kill makes every later change fail, and silences the command. */
  attempt(command, { fault = this.pick(FAULTS), isArmed = () => true } = {}) {
    let [count, isFailing] = [0, false]
    const intercept = (name, args, real) => {
      if (name === 'fsync') return undefined
      if (name === 'writeFile') args[2] = { ...args[2], flush: false }
      const strikes = !isFailing && isArmed() && ++count === this.faultAt
      if (strikes) {
        this.faultCount++
        const isTheirs = ['edit', 'remove', 'create'].includes(fault)
        this.log.push(`${fault} ${isTheirs ? this.interfere(fault) : ''} before ${name} ${args[0]}`)
        isFailing = fault === 'kill' || fault === 'full disk'
        if (isTheirs) return real(...args)
        if (name === 'writeFile') real(args[0], args[1].slice(0, args[1].length >> 1), args[2])
      }
      if (strikes || isFailing) throw systemError(fault === 'error' ? 'EACCES' : 'ENOSPC')
      return real(...args)
    }
    const start = this.board()
    const outcome = withFs([...CHANGES, 'fsync'], intercept, () => {
      try {
        return { result: command() }
      } catch (error) {
        return { error }
      }
    })
    this.faultAt = Infinity
    for (const { text } of Object.values(this.board())) expect(text).toMatch(/^\S+( old| new)?\n$/)
    if (isFailing && fault === 'kill') return undefined
    if (outcome.error) this.checkError(outcome.error, start)
    return outcome.result
  }

  apply({ failsAtEnd = false } = {}) {
    let isArmed = !failsAtEnd
    const onProgress = (done, total) => {
      if (isArmed || done < total) return
      isArmed = true
      throw systemError('EIO')
    }
    const written = this.attempt(() => applyPlan(this.root, 'test', () => this.plan, { onProgress }).sync(), {
      isArmed: () => isArmed,
    })
    if (written) this.expectBoard(this.after, 'applied')
  }

  applyCleanly() {
    const { faultAt } = this
    this.faultAt = Infinity
    this.apply()
    this.faultAt = faultAt
  }

  /** At a random change after the run is recorded. */
  killApply() {
    const { faultAt } = this
    this.faultAt = 1 + this.random(this.plan.steps.length * 2)
    const isArmed = () => unfinishedRun(this.root) !== undefined
    this.attempt(() => applyPlan(this.root, 'test', () => this.plan).sync(), { fault: 'kill', isArmed })
    Object.assign(this, { faultAt, faultCount: 0 })
  }

  recover() {
    const wasUnfinished = unfinishedRun(this.root) !== undefined
    const written = this.attempt(() => applyPlan(this.root, 'test', () => ({ steps: [] })).sync())
    if (!written) return
    expect(written.warnings.join().includes('rolled back the interrupted run 1')).toBe(wasUnfinished)
    if (wasUnfinished) this.expectBoard(this.before, written.warnings.join('; '))
  }

  undo(keepChanged) {
    const undone = this.attempt(() => undoLastRun(this.root, { keepChanged }).sync())
    if (!undone) return
    if (!keepChanged) expect(undone.kept).toEqual([])
    this.expectBoard(this.before, leftoverLines(undone).join('; '))
  }

  checkError({ name, code, message }, start) {
    expect(name, message).toBe('TaskLintError')
    if (message.includes('partly applied')) {
      this.log.push(message)
      expect(unfinishedRun(this.root)).toBe(1)
    } else if (message.includes('was rolled back, but')) this.expectBoard(this.before, message.split('but:')[1])
    else {
      if (code !== 'not-found') expect(message).toContain('nothing was changed')
      this.log.push(message)
      this.expectBoard(start, '')
    }
  }

  /** Guarantee 1: each file is as expected, or the report names it or its folder. */
  expectBoard(expected, report) {
    this.log.push(report)
    this.reports += report
    const named = Array.from(report.matchAll(/left as it is: (\S+)/g), ([, path]) => path)
    const board = this.board()
    for (const name of Object.keys({ ...expected, ...board })) {
      if (this.removed.has(name) && !(board[name] && expected[name])) continue
      if (named.some((path) => `${board[name]?.path}/`.startsWith(`${path}/`))) continue
      expect(board[name], name).toEqual(expected[name])
    }
  }

  /** Guarantee 2. */
  expectNothingLost() {
    const onBoard = Object.values(filesIn(this.root)).join('')
    for (const line of this.theirs) expect(onBoard).toContain(line)
    const everywhere = onBoard + Object.values(filesIn(join(this.root, '.ouro-task-lint'))).join('')
    const recorded = this.plan.steps.flatMap((step) => (step.before ?? step.holds)?.text ?? [])
    for (const [name, { text }] of Object.entries(this.before)) {
      if (!this.removed.has(name) || (!this.removed.get(name) && recorded.includes(text)))
        expect(everywhere).toContain(text.trim())
    }
  }

  /** Guarantee 3. It takes two faults to block both ways, and the report says so. */
  expectTogether() {
    if (this.faultCount > 1 && this.reports.includes('belongs at')) return
    const board = this.board()
    for (const [name, { path }] of Object.entries(board)) {
      const card = board[posix.dirname(name)]
      if (card) expect(`${posix.dirname(path)}.md`, name).toBe(card.path)
    }
  }

  /** Returns whether the fault came before the phase's end. */
  run(phase, faultAt) {
    this.faultAt = faultAt
    phase(this)
    if (this.faultCount === 0) return false
    this.faultAt = 1 + this.random(30)
    this.pick([() => this.recover(), () => this.undo(false), () => this.undo(true)])()
    this.recover()
    expect(unfinishedRun(this.root)).toBeUndefined()
    this.expectTogether()
    this.expectNothingLost()
    this.undo(true)
    this.expectTogether()
    this.expectNothingLost()
    if (this.theirs.size + this.removed.size === 0 && !this.reports.includes('left as it is'))
      expect(treeOf(this.root)).toEqual(this.tree)
    return true
  }
}

describe.each(Object.keys(PHASES))('a fault at each change of %s', (phase) => {
  test.each(Object.keys(SCENARIOS))('%s', { timeout: SEEDS * 120_000 }, (scenario) => {
    const root = join(tempFolder(), 'tasks')
    for (let seed = 1; seed <= SEEDS; seed++) {
      let faultAt = 0
      for (let hasStruck = true; hasStruck; ) {
        rmSync(root, { recursive: true, force: true })
        const trial = new Trial(root, SCENARIOS[scenario], seed * 1_000_003 + ++faultAt * 7919 + scenario.length)
        try {
          hasStruck = trial.run(PHASES[phase], faultAt)
        } catch (error) {
          error.message = [`seed ${seed}, change ${faultAt}`, ...trial.log, error.message]
            .join('\n')
            .replaceAll(root, '')
          throw error
        }
      }
      expect(faultAt).toBeGreaterThan(3)
    }
  })
})
