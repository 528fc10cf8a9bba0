// The rule of the one board, where some of the checkouts are clones and each turn starts with `sync`.

import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { syncBoard } from '../../src/library/index.js'
import { holdTheRule, RandomWork } from '../worktrees/rule.js'
import { Tree } from '../worktrees/scene.js'
import { CONFIG, Team } from './team.js'

const FIRST = Number(process.env.PROPERTY_SEED ?? 1)
const SEEDS = Array.from({ length: Number(process.env.PROPERTY_RUNS ?? 2) }, (_, n) => FIRST + n)

/** The person's clone has a worktree beside its main one. Two agents have a clone each, on a branch of their own. */
class TeamWork extends RandomWork {
  readonly clones = new Set()

  constructor(seed) {
    super(seed)
    const { main } = this
    main.seed({ [CONFIG]: 'sync: origin\n' }).git('init', '--quiet', '--bare', '../remote.git')
    main.git('remote', 'add', 'origin', main.path('../remote.git'))
    main.git('push', '--quiet', '--set-upstream', 'origin', 'main')
    this.trees.splice(2, 1, this.newClone(), this.newClone())
    this.sync(main)
  }

  newClone() {
    const name = `clone-${this.count++}`
    this.main.git('clone', '--quiet', '../remote.git', `../${name}`)
    const clone = new Tree(this.main.path('..', name), this.main.env)
    clone.git('switch', '--quiet', '--create', name)
    this.clones.add(clone)
    return clone
  }

  /** A hosted agent's clone is gone once it has pushed, and never takes back what it has published. */
  replace(tree) {
    if (!this.clones.has(tree)) return super.replace(tree)
    this.sync(tree)
    rmSync(tree.top, { recursive: true })
    return this.newClone()
  }

  branchFor(into, tree) {
    const branch = super.branchFor(into, tree)
    if (into === tree || !(this.clones.has(into) || this.clones.has(tree))) return branch
    tree.git('push', '--quiet', '--force', 'origin', branch)
    into.git('fetch', '--quiet')
    return `origin/${branch}`
  }

  sync(tree) {
    expect(syncBoard(this.at(tree))).toMatchObject({ isPublished: true })
  }

  /** A command publishes itself. A hand edit and work with git wait for an exchange. */
  turn(tree, name, act) {
    this.sync(tree)
    act()
    if ((/byHand$/i.test(name) || name in this.gitWork) && this.trees.includes(tree)) this.sync(tree)
  }

  expectShownIn(tree) {
    this.sync(tree)
    super.expectShownIn(tree)
  }
}

test.each(SEEDS)('commands in several clones give what they give in one, with seed %i', { timeout: 600_000 }, (seed) =>
  holdTheRule(new TeamWork(seed), 40),
)

test('of what two clones write without hearing of each other, all is kept or shown as a conflict', () => {
  const team = new Team()
  const [ann, bob] = [team.clone('ann').sync(), team.clone('bob').sync()]
  const write = (member, fields) => member.do('set', { cards: ['a'], fields, note: `By ${member.name}.` })
  write(ann, ['priority=high', 'labels+=ui', 'deadline=2030-01-01'])
  write(bob, ['priority=low', 'labels+=api', 'title=Renamed'])
  // A third clone looks first, as the writers would put back what a push had overwritten.
  for (const member of [team.clone('cy'), ann, bob]) {
    const card = member.sync().show('a')
    expect(card).toMatchObject({ title: 'Renamed', fields: { deadline: '2030-01-01' }, ready: false })
    expect([card.labels.toSorted(), card.notes.map(({ text }) => text).sort()]).toEqual([
      ['api', 'ui'],
      ['By ann.', 'By bob.'],
    ])
    const values = [
      { value: 'high', by: 'ann' },
      { value: 'low', by: 'bob' },
    ]
    expect(card.conflicts).toEqual([{ field: 'priority', values }])
  }
  bob.set('a', 'priority=low')
  expect(ann.sync().show('a')).toMatchObject({ priority: 'low', conflicts: [] })
})
