// Random commands on two to four branches, which are then brought together in a random way.
//
// Every value that is written names its card, as in `e12-c3`, so the final board alone tells whether it is in place.

import fc from 'fast-check'
import { expect, vi } from 'vitest'
import { applyFixes, lint, lintChange, planFixes } from '../../src/library/index.js'
import { Branches, LONG_NOTE } from './branches.js'

const ADDITIONS = ['note', 'label', 'artifact', 'item', 'field', 'file']
const REWRITES = ['assignee', 'title', 'body', 'status']
const KINDS = [...ADDITIONS, ...REWRITES, 'link', 'tick', 'unlabel', 'move', 'new', 'new', 'finish', 'finish', 'commit']

const command = fc.record({ kind: fc.constantFrom(...KINDS), card: fc.nat(11), other: fc.nat(11) })
const branch = fc.record({
  commands: fc.array(command, { minLength: 2, maxLength: 9, size: 'max' }),
  how: fc.constantFrom('merge', 'squash', 'rebase', 'cherry-pick'),
  /** Which option a conflict gets, and whether the branch first takes in the one before it. */
  option: fc.nat(2),
  pulls: fc.boolean(),
})
export const histories = fc.array(branch, { minLength: 2, maxLength: 4 })

export async function checkHistory(history, driver) {
  const scene = new Scene(driver)
  for (const title of ['Alpha', 'Beta', 'Gamma']) scene.create(title)
  scene.commit().repo.git('tag', 'start')
  for (const [index, { commands }] of history.entries()) {
    scene.repo.git('switch', '--quiet', '--create', `b${index}`, 'start')
    for (const one of commands) scene.perform(one, index)
    scene.commit()
  }
  // Branches that have merged each other have several merge bases.
  if (history.every(({ how }) => how === 'merge' || how === 'squash'))
    for (const [index, { pulls, option }] of history.entries()) {
      if (!pulls) continue
      scene.repo.git('tag', `own${index}`, `b${index}`)
      scene.repo.git('switch', '--quiet', `b${index}`)
      const other = (index + 1) % history.length
      await scene.bringIn(other < index && history[other].pulls ? `own${other}` : `b${other}`, 'merge', option)
    }
  scene.repo.git('switch', '--quiet', 'main')
  for (const [index, { how, option }] of history.entries()) await scene.bringIn(`b${index}`, how, option)
  scene.verify()
}

class Scene extends Branches {
  #count = 0
  #ids = []
  /** Each as `[card, text]`. */
  #present = []
  #absent = []
  #links = []
  #finished = new Set()
  /** For each field of each card, the last value that each branch gave it. */
  #values = new Map()
  #conflicts = 0
  #cycles = 0
  /** A clean pick has left a duplicate stem or key, whose fix is a guess. */
  #hasGuessed = false

  constructor(readonly hasDriver) {
    super({ driver: hasDriver })
  }

  create(title) {
    const id = `c${this.#count++}`
    this.#ids.push(id)
    this.new(title, `requester=${id}`, 'labels=old').set(this.#cards().get(id).stem, { body: 'Plan\n\n- [ ] first' })
  }

  perform({ kind, card, other }, branch) {
    vi.advanceTimersByTime(1000)
    const cards = [...this.#cards()].filter(([, { path }]) => !path.startsWith('archive/'))
    if (kind === 'commit') return this.commit()
    if (kind === 'new' || cards.length === 0) return this.create(other % 2 ? 'Delta' : `New ${this.#count}`)
    const [id, { stem, path, text }] = cards[card % cards.length]
    const value = `e${this.#count++}-${id}`
    const set = (update) => this.set(stem, update)
    const rewrite = (update, written = value) => {
      set(update)
      this.#values.set(`${id} ${kind}`, { ...this.#values.get(`${id} ${kind}`), [branch]: written })
    }
    if (ADDITIONS.includes(kind)) this.#present.push([id, value])
    const actions = {
      note: () => set({ note: value }),
      label: () => set(`labels+=${value}`),
      artifact: () => set(`artifacts+=${value}`),
      item: () => set({ addCheck: [value] }),
      field: () => set(`x${this.#count}=${value}`),
      file: () => this.write({ [`${path.slice(0, -3)}/${other % 2 ? 'logs/' : ''}${value}.txt`]: `${this.#count}\n` }),
      assignee: () => rewrite(`assignee=${value}`),
      title: () => rewrite(`title=${value}`),
      move: () => set('type=ongoing') && this.#present.push([id, 'type: ongoing']),
      body: () => {
        const old = /^(?:Plan|Plan .*)$/m.exec(text)[0]
        this.write({ [path]: text.replace(old, `Plan ${value}`) })
        this.#values.set(`${id} body`, { ...this.#values.get(`${id} body`), [branch]: value })
      },
      status: () =>
        other % 2 ? rewrite('status=paused', 'status: paused') : rewrite('status=validating', 'status: validating'),
      tick: () => set({ check: ['first'] }) && this.#present.push([id, '[x] first']),
      unlabel: () => text.includes('- old') && set('labels-=old') && this.#absent.push([id, '- old']),
      finish: () =>
        set({ fields: ['status=done'], ...(other % 2 && { note: LONG_NOTE + value }) }) && this.#finished.add(id),
      link: () => {
        const [target, { stem: to }] = cards[other % cards.length]
        try {
          set(`depends_on+=${to}`)
          this.#links.push([id, target])
        } catch (error) {
          expect(error.message).toMatch(/cycle|itself/i)
        }
      },
    }
    actions[kind]()
  }

  async bringIn(name, how, option) {
    const { repo } = this
    // With no driver, nothing of ours runs in a pick that git thinks clean. So it is told to stop where a card has
    // moved, which in git 2.39 only the older strategy heeds.
    const careful = this.hasDriver ? [] : ['--strategy=recursive', '-Xno-renames']
    const commits = how === 'cherry-pick' ? repo.git('rev-list', '--reverse', `start..${name}`).split('\n') : [name]
    for (const commit of commits) {
      const start = {
        merge: ['merge', '--no-commit', '--no-ff', name],
        squash: ['merge', '--squash', name],
        rebase: ['rebase', ...careful, 'main', name],
        'cherry-pick': ['cherry-pick', '--keep-redundant-commits', ...careful, commit],
      }[how]
      const conclude = how === 'rebase' ? ['rebase', '--continue'] : ['commit', '--allow-empty', '--message=merge']
      let { status, output } = this.git(...start)
      if (status === 0 && (how === 'merge' || how === 'squash'))
        status = (await this.#isBlocked()) ? 1 : this.git(...conclude).status
      while (status !== 0) {
        this.#resolve(option)
        ;({ status, output } = this.git(...conclude))
        if (status !== 0) expect(output).toContain('CONFLICT')
      }
    }
    if (how === 'rebase') repo.git('switch', '--quiet', '--force-create', 'main')
    expect(repo.git('status', '--porcelain')).toBe('')
    // Clean-up that a clean pick may leave.
    for (let [issue] = lint(this.board).issues; issue; [issue] = lint(this.commit().board).issues) {
      expect(issue.code).toMatch(/^(?:link-cycle|org-stranded-work-dir|org-duplicate-stem|frontmatter-duplicate-key)$/)
      if (issue.code === 'link-cycle') this.#cycles++
      else this.#hasGuessed ||= issue.code !== 'org-stranded-work-dir'
      applyFixes(planFixes(this.board, { id: issue.id, option: 1 }))
    }
  }

  /** As the hook would. */
  async #isBlocked() {
    const { issues } = await lintChange({ root: this.board.root, staged: true })
    return issues.some(({ blocking }) => blocking)
  }

  #resolve(option) {
    for (let result = this.merge(), round = 0; !result.finished; result = this.merge()) {
      expect(round++).toBeLessThan(9)
      expect(result.unmerged).toEqual([])
      const [{ id, code, options }] = result.issues
      expect(code).toMatch(/^(?:merge-conflict|link-cycle)$/)
      if (code === 'link-cycle') this.#cycles++
      else this.#conflicts++
      applyFixes(planFixes(this.board, { id, option: (option % options.length) + 1 }))
    }
  }

  /** By their ids, each with its text and the names of its work files. */
  #cards() {
    const files = Object.entries(this.files)
    const cards = files.flatMap(([path, text]) => {
      if (!path.endsWith('.md')) return []
      const work = files.flatMap(([other]) => (other.startsWith(`${path.slice(0, -3)}/`) ? other : []))
      return [[/^requester: (.*)/m.exec(text)[1], { path, stem: path.split('/').at(-1).slice(0, -3), text, work }]]
    })
    expect(new Map(cards).size).toBe(cards.length)
    return new Map(cards)
  }

  verify() {
    const cards = this.#cards()
    const all = (id) => [cards.get(id).text, ...cards.get(id).work].join('\n')
    expect([...cards.keys()].sort()).toEqual(this.#ids.toSorted())
    for (const [id, { path, text }] of cards) {
      expect(
        all(id)
          .match(/e\d+-c\d+/g)
          ?.filter((value) => !value.endsWith(`-${id}`)) ?? [],
      ).toEqual([])
      expect([path.startsWith('archive/'), text.includes('status: done')]).toEqual(
        Array(2).fill(this.#finished.has(id)),
      )
    }
    if (this.#hasGuessed) return
    for (const [id, value] of this.#present) expect(all(id).split(value).length - 1, `${value} in ${all(id)}`).toBe(1)
    for (const [id, value] of this.#absent) expect(all(id)).not.toContain(value)

    const disputed = [...this.#values.values()].filter((values) => Object.keys(values).length > 1)
    if (disputed.length === 0) expect(this.#conflicts).toBe(0)
    for (const [key, values] of this.#values) {
      const [id, kind] = key.split(' ')
      if (kind === 'status' && this.#finished.has(id)) continue
      expect(
        Object.values(values).some((value) => all(id).includes(value)),
        `${key} in ${all(id)}`,
      ).toBe(true)
    }

    const made = new Set(this.#links.map(([from, to]) => `${from} ${cards.get(to).stem}`))
    const found = [...cards].flatMap(
      ([id, { text }]) => text.match(/(?<=^- )2026-.*/gm)?.map((stem) => `${id} ${stem}`) ?? [],
    )
    expect(found.filter((link) => !made.has(link))).toEqual([])
    if (this.#cycles === 0) expect(found.sort()).toEqual([...made].sort())
  }
}
