// Random work in several worktrees, on real git, beside a model that only remembers who has each card.

import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { expect, test } from 'vitest'
import { claimCard, finishCards, listCards, updateCards } from '../../src/library/index.js'
import { makeClone } from './scene.js'

const SLUGS = ['a', 'b', 'c', 'd', 'e']
const STEPS = 45

test.each([1, 2, 3, 4, 5, 6])('a card is ready everywhere if it is free, and else nowhere, with seed %i', (seed) => {
  const random = xoroshiro128plus(seed)
  const pick = (items) => items[uniformInt(random, 0, Math.max(0, items.length - 1))]
  const main = makeClone(SLUGS)
  let made = 0
  const newTree = () => main.add(`tree-${made++}`)
  const trees = [newTree(), newTree(), newTree()]
  /** The worktree that has a card, or `main` once it is finished and merged. */
  const holders = new Map()
  const finished = new Set()
  const heldBy = (tree) => SLUGS.filter((slug) => holders.get(slug) === tree)
  const openIn = (tree) => heldBy(tree).filter((slug) => !finished.has(slug))
  const giveBack = (tree, slug) => {
    updateCards({ root: tree.root }, { cards: [slug], fields: ['status=drafting', 'assignee='] })
    holders.delete(slug)
  }
  const replace = (tree, { keepsBranch }) => {
    const branch = tree.git('branch', '--show-current')
    main.git('worktree', 'remove', '--force', tree.top)
    if (!keepsBranch) main.git('branch', '-D', branch)
    trees[trees.indexOf(tree)] = newTree()
  }

  const claim = (tree) => {
    const slug = pick(SLUGS)
    const attempt = () => claimCard({ root: tree.root, as: `agent-${trees.indexOf(tree)}` }, { card: slug })
    if (holders.has(slug) && !openIn(tree).includes(slug)) return expect(attempt).toThrow('nothing was written')
    attempt()
    holders.set(slug, tree)
  }
  const actions = {
    claim,
    claimAgain: claim,
    commit: (tree) => tree.save(),
    giveBack(tree) {
      const slug = pick(openIn(tree))
      if (slug) giveBack(tree, slug)
    },
    finish(tree) {
      const slug = pick(openIn(tree))
      if (!slug || finished.size >= 3) return
      finishCards({ root: tree.root }, { cards: [slug] })
      finished.add(slug)
    },
    catchUp(tree) {
      const command = pick([['rebase'], ['merge', '--no-edit']])
      if (tree.save().run('git', ...command, 'main').status !== 0) tree.git(command[0], '--abort')
    },
    land(tree) {
      for (const slug of openIn(tree)) giveBack(tree, slug)
      const branch = tree.save().git('branch', '--show-current')
      if (main.run('git', 'merge', '--no-commit', pick(['--squash', '--no-ff']), branch).status !== 0)
        return main.git('reset', '--hard')
      main.save()
      for (const slug of heldBy(tree)) holders.set(slug, main)
      replace(tree, { keepsBranch: true })
    },
    abandon(tree) {
      for (const slug of heldBy(tree)) for (const record of [holders, finished]) record.delete(slug)
      replace(tree, { keepsBranch: false })
    },
  }

  const history = []
  for (let step = 0; step < STEPS; step++) {
    const [name, tree] = [pick(Object.keys(actions)), pick(trees)]
    history.push(`${name} ${trees.indexOf(tree)}`)
    actions[name](tree)
    const ready = listCards({ root: pick([main, ...trees]).root }, { ready: true }).cards.map(({ title }) => title)
    expect(ready, history.join(', ')).toEqual(SLUGS.filter((slug) => !holders.has(slug)))
  }
})
