// Random work in three clones of a young board. `hub` takes in the others' branches, which live on and pull from it.
// Commands in one clone see each other, so only clones and edits by hand are concurrent.

import { delimiter } from 'node:path'
import fc from 'fast-check'
import { expect, vi } from 'vitest'
import { abortMerge, applyFixes, lint, lintChange, mergeBranch, planFixes } from '../../src/library/index.js'
import { seedChance } from '../support/clock.js'
import { Branches, LONG_NOTE } from './branches.js'
import { cardsIn, Facts, itemsOf } from './histories-facts.js'

const HEADINGS = ['Linux', 'Mac']
const PARENTS = ['build', 'ship']
const SECTION = `${PARENTS.map((parent) => `- ${parent}\n  - run the tests\n`).join('')}\nThen:\n\n- [ ] verify\n`
const BODY = HEADINGS.map((heading) => `## ${heading}\n\n${SECTION}`).join('\n')

const ADDITIONS = ['note', 'label', 'item', 'field', 'file']
const EDITS = [
  ...ADDITIONS,
  'note',
  'assignee',
  'title',
  'pause',
  'link',
  'unlabel',
  'move',
  'subitem',
  'subitem',
  'tick',
]
const KINDS = [...EDITS, 'new', 'new', 'new', 'finish', 'finish', 'finish', 'reopen', 'reopen', 'commit', 'amend']

const command = fc.record({ kind: fc.constantFrom(...KINDS), card: fc.nat(11), other: fc.nat(11) })
const turn = fc.record({
  clone: fc.constantFrom('a', 'b'),
  commands: fc.array(command, { minLength: 1, maxLength: 5, size: 'max' }),
  inHub: fc.array(command, { maxLength: 3, size: 'max' }),
  pull: fc.constantFrom('none', 'none', 'merge', 'command', 'rebase', 'autostash', 'stash'),
  take: fc.constantFrom('none', 'merge', 'command', 'squash', 'squash', 'cherry-pick'),
  /** Which option a conflict gets, and whether a merge that stops is first given up. */
  option: fc.nat(1),
  givesUp: fc.boolean(),
})
export const histories = fc.record({
  cards: fc.nat(3),
  hasDriver: fc.boolean(),
  turns: fc.array(turn, { minLength: 3, maxLength: 5, size: 'max' }),
})

/** The gits to run: the one on PATH, and the one in the folder that `OTL_TEST_GIT` names. */
export const GITS = [undefined, ...(process.env.OTL_TEST_GIT ? [process.env.OTL_TEST_GIT] : [])]

export async function checkHistory({ cards, hasDriver, turns }, gitFolder?) {
  if (gitFolder) vi.stubEnv('PATH', gitFolder + delimiter + process.env.PATH)
  seedChance(turns.length)
  const shared = { facts: new Facts(itemsOf(BODY)), count: 0, trace: [] }
  const hub = new Clone('hub', shared, hasDriver)
  try {
    for (const title of ['Alpha', 'Beta', 'Gamma'].slice(0, cards)) hub.create(title)
    if (cards > 1) hub.perform({ kind: 'finish', card: 0, other: 0 })
    hub.commit()
    const clones = { a: hub.cloneAs('a'), b: hub.cloneAs('b') }
    for (const { clone, commands, inHub, pull, take, ...choices } of turns) {
      for (const one of inHub) hub.perform(one)
      for (const one of commands) clones[clone].perform(one)
      await clones[clone].bringIn(hub, pull, choices)
      await hub.bringIn(clones[clone], take, choices)
    }
    for (const clone of Object.values(clones)) await hub.bringIn(clone, 'merge', { option: 0 })
    shared.facts.verify(hub.files)
  } catch (error) {
    error.message += `\n\nafter:\n${shared.trace.join('\n')}`
    throw error
  }
}

class Clone extends Branches {
  /** Whether HEAD is a commit of this clone's own work. */
  #mayAmend = false
  #picked = []

  constructor(
    readonly name,
    readonly shared,
    readonly hasDriver,
    repo?,
  ) {
    super({ driver: hasDriver, repo })
    this.board.as = name
  }

  cloneAs(name) {
    this.repo.git('clone', '--quiet', '.', `../${name}`)
    this.shared.facts.learned(name, this.name)
    return new Clone(name, this.shared, this.hasDriver, this.repo.at(`../${name}`))
  }

  create(title) {
    const id = `c${this.shared.count++}`
    this.shared.facts.ids.push(id)
    this.#log(`new ${title} as ${id}`)
    this.new({ title, body: BODY }, `requester=${id}`, 'labels=old')
  }

  perform({ kind, card, other }) {
    const { facts } = this.shared
    vi.advanceTimersByTime(300)
    if (kind === 'commit' || kind === 'amend') return this.#save(kind === 'amend' && this.#mayAmend)
    const cards = [...cardsIn(this.files)].filter(([, { isArchived }]) => isArchived === (kind === 'reopen'))
    if (kind === 'new' || cards.length === 0) return this.create(other % 3 ? 'Delta' : `New ${this.shared.count}`)
    const [id, { stem, path, whole, text, field }] = cards[card % cards.length]
    const value = `e${this.shared.count++}-${id}`
    this.#log(`${kind} ${path} ${value}`)
    const set = (update) => this.set(stem, update)
    const rewrite = (name, to, note?) => {
      if (field(name) === to) return
      set({ fields: [`${name}=${to}`], note })
      facts.wrote(this.name, id, name, to)
    }
    const heading = HEADINGS[other % 2]
    const byHand = (old, now, item) => {
      if (itemsOf(text).includes(item)) return
      const at = whole.indexOf(`## ${heading}`)
      this.write({ [path]: whole.slice(0, at) + whole.slice(at).replace(old, now) })
      facts.addedItem(id, item)
    }
    if (ADDITIONS.includes(kind)) facts.present.push([id, value])
    const actions = {
      note: () => set({ note: value }),
      label: () => set(`labels+=${value}`),
      item: () => set({ addCheck: [value] }),
      field: () => set(`x${this.shared.count}=${value}`),
      file: () => this.write({ [`${path.slice(0, -3)}/${other % 2 ? 'logs/' : ''}${value}.txt`]: `${value}\n` }),
      assignee: () => rewrite('assignee', value),
      title: () => rewrite('title', value),
      move: () => rewrite('type', 'ongoing'),
      pause: () => rewrite('status', 'paused'),
      reopen: () => rewrite('status', 'drafting'),
      finish: () => rewrite('status', 'done', other % 2 ? LONG_NOTE.repeat(3) + value : undefined),
      unlabel: () => text.includes('- old') && set('labels-=old') && facts.absent.push([id, '- old']),
      tick: () => byHand('- [ ] verify', '- [x] verify', `${heading} > [x] verify`),
      subitem: () => {
        const [parent, item] = [PARENTS[card % 2], other < 6 ? 'check the logs' : value]
        byHand(new RegExp(`- ${parent}\n(?:  - .*\n)*`), `$&  - ${item}\n`, `${heading} > ${parent} > ${item}`)
      },
      link: () => {
        const [target, { stem: to }] = cards[other % cards.length]
        try {
          set(`depends_on+=${to}`)
          facts.links.push([id, target])
        } catch (error) {
          expect(error.message).toMatch(/cycle|itself/i)
        }
      },
    }
    actions[kind]()
  }

  async bringIn(other, how, choices) {
    if (how === 'none') return
    const { repo } = this
    other.#save()
    repo.git('fetch', '--quiet', other.repo.top, 'main')
    const tip = repo.git('rev-parse', 'FETCH_HEAD')
    if (!['command', 'autostash', 'stash'].includes(how)) this.#save()
    this.#log(`${how} ${other.name}`)
    const ways = {
      merge: () => this.#merge(['--no-commit', '--no-ff', tip], choices),
      squash: () => this.#merge(['--squash', tip], choices),
      rebase: () => this.#replay(['rebase', tip], choices),
      command: () => {
        const { finished, branch } = mergeBranch(this.board, tip)
        if (branch.how === 'up-to-date') this.#save()
        if (finished) return
        this.#resolve(choices)
        expect(mergeBranch(this.board, tip).branch.commit).toBe(repo.git('rev-parse', 'HEAD'))
      },
      'cherry-pick': () => {
        const commits = repo.git('rev-list', '--reverse', '--no-merges', tip, '--not', 'HEAD', ...this.#picked)
        this.#picked.push(tip)
        for (const commit of commits.split('\n').filter(Boolean))
          this.#replay(['cherry-pick', '--keep-redundant-commits', commit], choices)
      },
      autostash: () => this.#replay(['rebase', '--autostash', tip], choices),
      stash: async () => {
        const isStashed = repo.stage({}).git('stash').startsWith('Saved')
        await ways.merge()
        if (isStashed) this.git('stash', 'pop')
      },
    }
    await ways[how]()
    if (repo.git('ls-files', '--unmerged') !== '') this.#resolve(choices)
    if (how.endsWith('stash')) repo.git('stash', 'clear')
    else expect(repo.git('status', '--porcelain')).toBe('')
    this.shared.facts.learned(this.name, other.name)
    this.#mayAmend = false
    this.#cleanUp(['merge', 'squash', 'command'].includes(how))
  }

  async #merge(args, choices) {
    const { status, output } = this.#start(['merge', ...args], choices)
    if (output.includes('Already up to date')) return
    if (status !== 0 || (await this.#isBlocked())) {
      this.#resolve(choices)
      expect(await this.#isBlocked(), 'what the hook says of a finished merge').toBeUndefined()
    }
    this.repo.git('commit', '--allow-empty', '--message=merge')
  }

  #replay(args, choices) {
    let { status, output } = this.#start(args, choices)
    while (status !== 0) {
      if (/untracked working tree files? /.test(output)) {
        // As git asks.
        if (!output.includes('could not detach')) abortMerge(this.board)
        this.#save()
        return this.#replay(args, choices)
      }
      expect(output).toContain('CONFLICT')
      this.#resolve(choices)
      const goOn = args[0] === 'rebase' ? ['rebase', '--continue'] : ['commit', '--allow-empty', '--no-edit']
      ;({ status, output } = this.git(...goOn))
    }
  }

  /** Where git stops, the merge may first be settled and given up, which must leave all as it was. */
  #start(args, { givesUp }) {
    const state = () => [this.files, this.repo.git('status', '--porcelain=2', '--branch')]
    const before = givesUp && state()
    const first = this.git(...args)
    if (!givesUp || !first.output.includes('CONFLICT') || first.status === 0) return first
    this.merge()
    abortMerge(this.board)
    expect(state()).toEqual(before)
    return this.git(...args)
  }

  /** As the hook would. */
  async #isBlocked() {
    const { issues } = await lintChange({ root: this.board.root, staged: true })
    return issues.find(({ blocking }) => blocking)?.id
  }

  #resolve({ option }) {
    for (let result = this.merge(), round = 0; !result.finished; result = this.merge()) {
      expect([round++ < 9, result.unmerged]).toEqual([true, []])
      const [{ id, code, target }] = result.issues
      expect(id).toMatch(/^(?:merge-conflict|link-cycle):/)
      if (code === 'merge-conflict') this.shared.facts.metConflict(this.files[target])
      this.#fix(id, code === 'link-cycle' ? 1 : option + 1)
    }
  }

  /** Nothing of ours runs at the end of a pick or a stash that git takes for clean. A lint then has to show what is left. */
  #cleanUp(wasChecked) {
    for (let [issue] = lint(this.board).issues, round = 0; issue; [issue] = lint(this.board).issues) {
      expect(round++).toBeLessThan(9)
      expect(issue.id).toMatch(
        wasChecked ? /^link-cycle:/ : /^(?:link-cycle|merge-\w+|org-stranded-work-dir|org-duplicate-stem):/,
      )
      if (issue.code === 'merge-conflict') this.shared.facts.metConflict(this.files[issue.target])
      this.#fix(issue.id, 1)
    }
    cardsIn(this.files)
  }

  #fix(id, option) {
    this.#log(`fix ${id} ${option}`)
    this.shared.facts.hasCutCycle ||= id.startsWith('link-cycle')
    applyFixes(planFixes(this.board, { id, option }))
  }

  #save(amends = false) {
    if (this.repo.stage({}).git('status', '--porcelain') === '') return
    this.#log(amends ? 'amend' : 'commit')
    this.repo.git('commit', '--quiet', `--message=${this.name} ${this.shared.count}`, ...(amends ? ['--amend'] : []))
    this.#mayAmend = this.name !== 'hub'
  }

  #log(line) {
    this.shared.trace.push(`${this.name}: ${line}`)
  }
}
