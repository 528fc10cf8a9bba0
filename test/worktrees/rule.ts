// The rule of the one board: commands in any checkouts, among any work with git, give what they give in a single one.

import { appendFileSync, readdirSync } from 'node:fs'
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { expect, vi } from 'vitest'
import { openWorkspace, readBoard } from '../../src/app/workspace.js'
import { now } from '../../src/io/clock.js'
import { readParallel } from '../../src/io/worktrees/read-parallel.js'
import * as otl from '../../src/library/index.js'
import { showJson } from '../../src/report/tasks/json.js'
import { detailsOf } from '../../src/tasks/read/details.js'
import { taskView } from '../../src/tasks/state.js'
import { CLI } from '../support/cli.js'
import { setClock } from '../support/clock.js'
import { blank, fromFiles, fromJson, isFinished, normal } from './one-checkout.js'
import { card, makeClone, pathOf } from './scene.js'

/** The files' own times are real, so that a clock ahead of them uses the caches and one behind does not. */
const START = Date.now()
const HOUR = 3_600_000

export class RandomWork {
  readonly history = []
  readonly cards = new Map()
  /** For each card's fields, the checkout that set them last. A hand edit elsewhere would not have seen that. */
  readonly setIn = new Map()
  /** A claim of an earlier release is one, too. */
  readonly editedByHand = new Set(['old-a'])
  readonly oldBranches = []
  count = 0

  constructor(seed, { driver = false } = {}) {
    this.random = xoroshiro128plus(seed)
    setClock(START)
    // The cards and the branch of a release that kept no record.
    const old = ['old-a', 'old-b', 'old-c']
    this.main = makeClone([])
    for (const slug of old) this.main.write({ [pathOf(slug)]: card(slug).replace(/About.*/, 'Text') })
    if (driver) {
      this.main.write({ 'tasks/.gitattributes': '*.md merge=cards\n' })
      const command = `'${process.execPath}' '${CLI}' merge-driver %O %A %B %L %P`
      appendFileSync(this.main.path('.git/config'), `[merge "cards"]\ndriver = ${JSON.stringify(command)}\n`)
    }
    this.main.save()
    for (const slug of old) this.cards.set(slug, { ...blank(slug), text: 'Text' })
    this.trees = [this.main, this.newTree(), this.newTree()]
    const held = card('old-a', { status: 'processing', assignee: 'earlier' }).replace(/About.*/, 'Text')
    this.trees[1].write({ [pathOf('old-a')]: held }).save()
    Object.assign(this.cards.get('old-a'), { status: 'processing', assignee: 'earlier' })
  }

  pick(items) {
    return items[uniformInt(this.random, 0, Math.max(0, items.length - 1))]
  }

  newTree() {
    return this.#united(this.main.add(`tree-${this.count++}`))
  }

  replace(tree) {
    this.main.git('worktree', 'remove', '--force', tree.top)
    return this.newTree()
  }

  nameOf(tree) {
    return tree === this.main ? 'person' : tree.top.replace(/.*[\\/]/, '')
  }

  at(tree) {
    return { root: tree.root, as: this.nameOf(tree) }
  }

  /** Each takes a checkout and a card of the model, and makes one change to both. */
  readonly commands = {
    new: (tree, other) => {
      if (this.cards.size >= 7) return
      const title = `made-${this.count++}`
      const needs = other.status === 'cancelled' ? [] : this.pick([[], [other.title]])
      otl.createCard(this.at(tree), { title, fields: needs.map((slug) => `depends_on=${slug}`) })
      this.cards.set(title, { ...blank(title), needs })
    },
    claim: (tree, one) => {
      const claim = (force) => otl.claimCard(this.at(tree), { card: one.title, force })
      const isFree = one.status === 'drafting' || (one.status === 'paused' && one.assignee === '')
      if (!isFree && one.assignee !== this.nameOf(tree)) expect(() => claim(false)).toThrow('nothing was written')
      claim(!isFree)
      Object.assign(one, { status: 'processing', assignee: this.nameOf(tree) })
    },
    release: (tree, one) => {
      this.set(tree, one, { fields: ['status=drafting', 'assignee='] }, { status: 'drafting', assignee: '' })
    },
    status: (tree, one) => {
      const status = this.pick(['done', 'done', 'validating', 'paused', 'drafting'])
      this.set(tree, one, { fields: [`status=${status}`] }, { status })
    },
    priority: (tree, one) => {
      const priority = this.pick(['high', 'low', ''])
      if (priority !== one.priority) this.setIn.set(`${one.title} priority`, tree)
      this.set(tree, one, { fields: [`priority=${priority}`] }, { priority })
    },
    label: (tree, one) => {
      const label = this.pick(['ui', 'api'])
      const has = one.labels.includes(label)
      const labels = has ? one.labels.filter((other) => other !== label) : [...one.labels, label]
      this.set(tree, one, { fields: [`labels${has ? '-' : '+'}=${label}`] }, { labels })
    },
    link: (tree, one) => {
      const { title } = this.pick([...this.cards.values()])
      const reaches = (from) => from === one.title || this.cards.get(from).needs.some(reaches)
      if (one.needs.includes(title))
        this.set(tree, one, { fields: [`depends_on-=${title}`] }, { needs: one.needs.filter((slug) => slug !== title) })
      else if (!reaches(title))
        this.set(tree, one, { fields: [`depends_on+=${title}`] }, { needs: [...one.needs, title] })
    },
    note: (tree, one) => {
      const note = `note ${this.count++}`
      this.set(tree, one, { note }, { notes: [...one.notes, note] })
    },
    body: (tree, one) => {
      const text = `Text ${this.count++}`
      this.set(tree, one, { body: `${text}\n\n- [ ] first` }, { text, items: { first: false } })
    },
    item: (tree, one) => {
      const item = this.pick([...Object.keys(one.items), `item ${this.count++}`])
      const flag = item in one.items ? (one.items[item] ? 'uncheck' : 'check') : 'addCheck'
      this.set(tree, one, { [flag]: [item] }, { items: { ...one.items, [item]: flag === 'check' } })
    },
    undo: (tree, one) => {
      const fields = [`status=${isFinished(one) ? 'drafting' : 'done'}`, 'labels+=undone']
      otl.updateCards(this.at(tree), { cards: [one.title], fields, note: 'note undone' })
      if (this.pick([true, false])) {
        const into = this.pick(this.trees)
        this.#join(into, 'merge', '--no-edit', this.branchFor(into, tree))
      }
      otl.undo(this.at(tree))
    },
    itemByHand: (tree, one) => {
      const name = readdirSync(tree.path('tasks/one-shots')).find((file) => file.endsWith(`-${one.title}.md`))
      const path = `tasks/one-shots/${name}`
      // Below a text that has been replaced since, it would be a conflict.
      const list = new RegExp(`^${one.text}\\n\\n(?:- \\[.*\\n)+`, 'm')
      if (!name || !list.test(tree.read(path))) return
      const item = `item ${this.count++}`
      tree.write({ [path]: tree.read(path).replace(list, `$&- [ ] ${item}\n`) })
      this.editedByHand.add(one.title)
      one.items = { ...one.items, [item]: false }
    },
    byHand: (tree, one) => {
      const name = readdirSync(tree.path('tasks/one-shots')).find((file) => file.endsWith(`-${one.title}.md`))
      if (!name || (this.setIn.get(`${one.title} priority`) ?? tree) !== tree) return
      const path = `tasks/one-shots/${name}`
      this.editedByHand.add(one.title)
      one.priority = `rank-${this.count++}`
      this.setIn.set(`${one.title} priority`, tree)
      tree.write({
        [path]: tree
          .read(path)
          .replace(/^priority:.*\n/m, '')
          .replace(/^status:/m, `priority: ${one.priority}\n$&`),
      })
    },
  }

  /** None of these changes the board. */
  readonly gitWork = {
    commit: (tree) => tree.save(),
    merge: (tree, other) => this.#join(tree, 'merge', '--no-edit', this.branchFor(tree, other)),
    squash: (tree, other) => this.#join(tree, 'merge', '--squash', this.branchFor(tree, other)),
    rebase: (tree) => tree !== this.main && this.#join(tree, 'rebase', this.branchFor(tree, this.main)),
    pick: (tree, other) => {
      const commits = tree.git('rev-list', '--no-merges', `HEAD..${this.branchFor(tree, other)}`)
      if (commits) this.#join(tree, 'cherry-pick', this.pick(commits.split('\n')))
    },
    amend: (tree) =>
      tree !== this.main && tree.save().stage({}).git('commit', '--quiet', '--amend', '--allow-empty', '-m', 'amended'),
    removeWorktree: (tree) => {
      if (tree === this.main) return
      this.oldBranches.push(this.branchFor(this.main, tree))
      this.trees[this.trees.indexOf(tree)] = this.replace(tree)
    },
  }

  set(tree, one, update, changes) {
    otl.updateCards(this.at(tree), { cards: [one.title], ...update })
    Object.assign(one, changes)
  }

  step() {
    // No two checkouts need agree on the time.
    vi.setSystemTime(START + uniformInt(this.random, -12, 48) * HOUR)
    const tree = this.pick(this.trees)
    const isCommand = uniformInt(this.random, 0, 2) > 0
    const [name, act] = this.pick(Object.entries(isCommand ? this.commands : this.gitWork))
    const other = this.pick(isCommand ? [...this.cards.values()] : this.trees)
    this.history.push(`${this.nameOf(tree)}: ${name} ${other.title ?? this.nameOf(other)}`)
    this.turn(tree, name, () => act(tree, other))
  }

  turn(_tree, _name, act) {
    act()
  }

  expectShownIn(tree) {
    // `show` for each card would read the clone each time.
    const view = taskView(readBoard(openWorkspace({ root: tree.root })), now(), readParallel(tree.root))
    const stems = [...view.board.cards.map(({ stem }) => stem), ...view.board.archivedStems()]
    const shown = stems.map((stem) => fromJson(showJson(detailsOf(view, [], stem)).card))
    expect(normal(shown), `in ${this.nameOf(tree)} after\n${this.history.join('\n')}\n`).toEqual(
      normal([...this.cards.values()]),
    )
  }

  expectInFilesOnceMerged() {
    const branches = [...this.oldBranches, ...this.trees.map((tree) => this.branchFor(this.main, tree))]
    while (branches.length > 0) {
      const [branch] = branches.splice(uniformInt(this.random, 0, branches.length - 1), 1)
      this.history.push(`at last: merge ${branch}`)
      this.#join(this.main, 'merge', '--no-edit', branch)
    }
    expect(normal(fromFiles(this.main.root)), this.history.join('\n')).toEqual(normal([...this.cards.values()]))
    expect(otl.lint({ root: this.main.root }).issues.filter(({ category }) => category === 'live')).toEqual([])
  }

  /** Commits a checkout's work, and gives the name by which another can merge it. */
  branchFor(_into, tree) {
    return tree.save().git('branch', '--show-current')
  }

  /** As the manual says: when git stops, `merge` finishes the board's part. Nothing may be left to ask. */
  #join(tree, command, ...args) {
    const git = (...words) => tree.with({ GIT_EDITOR: 'true' }).run('git', ...words)
    const isSquash = args.includes('--squash')
    tree.save()
    for (let result = git(command, ...args), stops = 0; result.status !== 0; stops++) {
      expect(stops, result.output).toBeLessThan(30)
      const { issues } = otl.finishMerge(this.at(tree))
      // A hand edit has no line to show that it is the later one, so a pick that passes over it may stop as git's would.
      const isByHand = ({ target }) => [...this.editedByHand].some((title) => target.endsWith(`-${title}.md`))
      if (command === 'cherry-pick' && issues.length > 0 && issues.every(isByHand)) {
        expect(tree.cli('merge', '--abort').status).toBe(0)
        return
      }
      expect(
        issues.filter(({ code }) => code === 'merge-conflict'),
        `${this.history.join('\n')}\n${tree.git('diff')}`,
      ).toEqual([])
      git('commit', '--allow-empty', '--no-edit', ...(isSquash ? ['-m', 'squash'] : []))
      if (command !== 'rebase') break
      result = git('rebase', '--continue')
    }
    tree.save()
    this.#united(tree)
  }

  /** git sees no conflict where each side has added the card to another folder. The lint does. */
  #united(tree) {
    for (const { id, code, options } of otl.lint({ root: tree.root }).issues)
      if (code === 'merge-misplaced') otl.applyFixes(otl.planFixes(this.at(tree), { id, option: options[0].key }))
    return tree
  }
}

export function holdTheRule(work, steps) {
  for (let step = 0; step < steps; step++) {
    work.step()
    if (step % 2 === 1) work.expectShownIn(work.pick(work.trees))
  }
  for (const tree of work.trees) work.expectShownIn(tree)
  work.expectInFilesOnceMerged()
}
