// Random sequences of commands, compared after each step with a board that is only a list in memory.

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { STATUSES, TYPES } from '../../src/card/format.js'
import { createCard, lint, listCards, showCard, TaskLintError, undo, updateCards } from '../../src/library/index.js'
import { seeded } from '../support/arbitrary.js'
import { makeBundle, treeOf } from '../support/files.js'

const index = fc.nat(5)
const title = fc.constantFrom('Same', 'Same', 'Fix: "it" #1', 'Вход', 'null')
const change = fc.oneof(
  fc.record({ status: fc.constantFrom(...STATUSES, 'done', 'drafting') }),
  fc.record({ type: fc.constantFrom(...TYPES) }),
  fc.record({ title }),
  fc.record({ add: index }),
  fc.record({ add: index }),
  fc.record({ drop: index }),
  fc.record({ parent: index }),
  fc.record({ note: fc.constantFrom('---', 'A note.', '>>>>>>> main') }),
)
const command = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ is: fc.constant('new'), title, workDir: fc.boolean(), after: fc.option(index) }),
  },
  {
    weight: 8,
    arbitrary: fc.record({
      is: fc.constant('set'),
      card: index,
      change,
      ifStatus: fc.option(fc.constantFrom('drafting', 'done'), { freq: 2 }),
    }),
  },
  { weight: 2, arbitrary: fc.record({ is: fc.constant('undo') }) },
)

const isActive = (card) => card.status !== 'done' && card.status !== 'cancelled'

function hasCycle(cards, linksOf) {
  const active = cards.filter(isActive)
  const reaches = (from, to, depth) =>
    depth > 0 &&
    active.some((next) => linksOf(from).includes(next.stem) && (next === to || reaches(next, to, depth - 1)))
  return active.some((card) => reaches(card, card, active.length))
}

/** The card after a change and the fields that ask for it; no card if it must be refused. */
function changed(card, { status, type, title, add, drop, parent, note }, pick, cards) {
  if (add !== undefined)
    return [
      { ...card, dependsOn: [...new Set([...card.dependsOn, pick(add).stem])] },
      [`depends_on+=${pick(add).stem}`],
    ]
  if (drop !== undefined) {
    const dependsOn = card.dependsOn.filter((stem) => stem !== pick(drop).stem)
    return [dependsOn.length < card.dependsOn.length && { ...card, dependsOn }, [`depends_on-=${pick(drop).stem}`]]
  }
  if (parent !== undefined) return [{ ...card, parent: pick(parent).stem }, [`parent_task=${pick(parent).stem}`]]
  if (note) return [{ ...card, notes: [...card.notes, note] }, []]
  const waits = cards.some(({ stem, status }) => card.dependsOn.includes(stem) && status !== 'done')
  if (status)
    return [{ ...card, status, hasReason: status === 'blocked' && (card.hasReason || !waits) }, [`status=${status}`]]
  const [name, value] = Object.entries({ type, title }).find(([, given]) => given)
  return [{ ...card, [name]: value }, [`${name}=${value}`]]
}

function expectBoard(root, cards) {
  const find = (stem) => cards.find((other) => other.stem === stem)
  const above = (card, room = cards.length) =>
    card.parent && room > 0 ? [find(card.parent), ...above(find(card.parent), room - 1)] : []
  const open = (card) => card.dependsOn.map(find).filter(({ status }) => status !== 'done')
  const holdsBack = (card) =>
    isActive(card) &&
    (card.status === 'paused' ||
      card.hasReason ||
      (open(card).length > 0 ? open(card).some((other) => !above(other).includes(card)) : card.status === 'blocked'))
  const isReady = (card) =>
    (card.status === 'drafting' || (card.status === 'blocked' && card.dependsOn.length > 0 && !card.hasReason)) &&
    open(card).length === 0 &&
    !cards.some((other) => isActive(other) && other.parent === card.stem) &&
    !above(card).some(holdsBack)
  const found = [false, true].flatMap((archived) => listCards({ root }, { archived }).cards)
  expect(found).toHaveLength(cards.length)
  for (const { notes, hasReason: _, ...card } of cards) {
    const path = `${isActive(card) ? '' : 'archive/'}${card.type === 'ongoing' ? 'ongoing' : 'one-shots'}/${card.stem}.md`
    expect(found.find(({ stem }) => stem === card.stem)).toMatchObject({
      ...card,
      path,
      ready: isReady(find(card.stem)),
    })
    if (notes.length > 0) expect(showCard({ root }, path).card.notes.map(({ text }) => text)).toEqual(notes)
  }
  expect(lint({ root }).health.live).toBe(0)
}

test('the commands agree with the model, leave no live issue, and undo to the same bytes', () => {
  fc.assert(
    fc.property(fc.array(command, { minLength: 10, maxLength: 25 }), (commands) => {
      const { root } = makeBundle({})
      const history = []
      const runs = new Set()
      let cards = []
      const pick = (n) => cards[n % cards.length]
      const takeBack = () => {
        const last = history.pop()
        undo({ root, run: last.run })
        expect(treeOf(root)).toEqual(last.tree)
        cards = last.cards
      }
      const record = (tree, run, next) => {
        expect(runs.has(run)).toBe(false)
        if (run !== null) {
          history.push({ run, tree, cards })
          runs.add(run)
        }
        cards = next
      }
      for (const step of commands) {
        const tree = treeOf(root)
        if (step.is === 'new') {
          const dependsOn = step.after !== null && cards.length > 0 ? [pick(step.after).stem] : []
          const { card, run } = createCard(
            { root },
            { title: step.title, workDir: step.workDir, fields: [`depends_on=${dependsOn}`] },
          )
          const made = {
            stem: card.stem,
            title: step.title,
            type: 'one-shot',
            status: 'drafting',
            parent: null,
            dependsOn,
            notes: [],
          }
          record(tree, run, [...cards, { ...made, workDir: step.workDir ? [] : null }])
        } else if (step.is === 'undo') {
          if (history.length > 0) takeBack()
        } else if (cards.length > 0) {
          const card = pick(step.card)
          const [after, fields] = changed(card, step.change, pick, cards)
          const next = cards.map((other) => (other === card ? after : other))
          const write = () =>
            updateCards(
              { root },
              {
                cards: [card.stem],
                fields,
                note: step.change.note,
                if: step.ifStatus ? [`status=${step.ifStatus}`] : [],
              },
            )
          const holds = after && (step.ifStatus ?? card.status) === card.status
          if (holds && !hasCycle(next, (one) => one.dependsOn) && !hasCycle(next, (one) => [one.parent]))
            record(tree, write().run, next)
          else {
            expect(write).toThrow(TaskLintError)
            expect(treeOf(root)).toEqual(tree)
          }
        }
        expectBoard(root, cards)
      }
      while (history.length > 0) takeBack()
      expect(treeOf(root).entries).toEqual(['one-shots'])
    }),
    seeded(25),
  )
})
