// A write lints only the cards that it can reach. The judge is the lint of the whole board.

import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createLinter } from '../../src/linter.js'
import { idOfStem } from '../../src/record/record.js'
import { documentsOf, withFiles } from '../../src/snapshot/snapshot.js'
import { reachOf } from '../../src/tasks/write/reach.js'
import { boards as faultyBoards, seeded } from '../support/arbitrary.js'

const lint = createLinter({ today: '2026-04-01', preset: 'strict' })

const named = (slug) => `2026-03-30-0800-${slug}`
const [A, B, C, D] = ['a', 'b', 'c', 'd'].map(named)
const oneOf = (...values) => fc.constantFrom(...values)
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(''), weight: 3 }, arbitrary)

const usualStem = oneOf(A, B, C, D)
const stem = fc.oneof(
  { arbitrary: usualStem, weight: 3 },
  oneOf(`${A}-2`, `${A}-3`, `${A}-copy`, `${A} 2`, '2026-03-31-0900-a', named('\u00e9'), named('e\u0301')),
)
const link = stem.chain((to) => oneOf(`depends_on:\n- ${to}`, `parent_task: ${to}`))
const oddField = usualStem.chain((to) =>
  oneOf(
    `child_tasks:\n- ${to}`,
    `blocked_by: ${to}`,
    `assignee: {depends_on: ${to}}`,
    'parent_task: a',
    'depends_on: [b]',
  ),
)
const write = fc
  .tuple(oneOf(A, A, B), oneOf(0, 1))
  .map(([of, step]) => `\n- ${idOfStem(of)}zzzz.${step}.tag${step} 2026-03-30T08:00:00Z sam priority=high`)

const text = fc
  .tuple(
    oneOf('drafting', 'drafting', 'drafting', 'done', 'cancelled'),
    fc.oneof(link, link, fc.constant('')),
    rarely(oddField),
    rarely(write.map((line) => `otl_writes:${line}`)),
    rarely(usualStem.chain((to) => oneOf(`[Card](${to}.md)`, `[Plan](${to}/plan.md)`))),
  )
  .map(([status, link, odd, record, body]) => {
    const fields = ['kind: task', 'type: one-shot', 'title: One', `status: ${status}`, link, odd, record]
    return `---\n${fields.filter(Boolean).join('\n')}\n---\n${body}\n`
  })
const folder = oneOf('one-shots', 'one-shots', 'one-shots', 'one-shots', 'ongoing', 'archive/one-shots')
const path = fc.tuple(folder, stem, oneOf('.md', '.md', '.md', '.md', '/plan.md')).map(([a, b, c]) => `${a}/${b}${c}`)
const cards = fc.dictionary(path, text, { minKeys: 4, maxKeys: 9 })

/** The cards on which a change adds an issue, or takes one away. */
function affected(before, after) {
  const keyOf = ({ id, category, links }) => `${id} ${category} ${links}`
  const onlyIn = (report, other) =>
    report.issues
      .filter((issue) => !other.issues.some((one) => keyOf(one) === keyOf(issue)))
      .flatMap(({ target }) => report.board.cards.filter(({ path }) => path === target))
  return [...onlyIn(before, after), ...onlyIn(after, before)]
}

describe('the reach of a change', () => {
  it.each([
    ['nearly healthy', cards, 100],
    ['faulty', faultyBoards, 15],
  ])('has every card whose issues it changes, on a %s board', (_, boards, runs) => {
    fc.assert(
      fc.property(boards, boards, (files, others) => {
        const documents = documentsOf(files)
        const before = lint(withFiles(undefined, documents))
        const removals = Object.keys(files).map((path) => [path, undefined])
        for (const [path, document] of [...removals, ...documentsOf(others)]) {
          const changed = new Map(documents).set(path, document)
          if (!document) changed.delete(path)
          const isReached = reachOf(before.board, [path])
          const missed = affected(before, lint(withFiles(undefined, changed))).filter((card) => !isReached(card))
          expect(missed.map((card) => `${path} affects ${card.path}`)).toEqual([])
        }
      }),
      seeded(runs),
    )
  })

  it('is the card and those that lead to it, on a healthy board', () => {
    const card = (stem, more = '') => [
      `one-shots/${stem}.md`,
      `---\nkind: task\ntype: one-shot\nstatus: paused\n${more}---\n`,
    ]
    const files = [
      card(A),
      card(B, `parent_task: ${A}\n`),
      card(C, `depends_on:\n- ${B}\n`),
      card(D, 'priority: high\n'),
    ]
    const { board } = lint(withFiles(undefined, documentsOf(Object.fromEntries(files))))
    expect(board.cards.filter(reachOf(board, [`one-shots/${B}.md`])).map(({ stem }) => stem)).toEqual([B, C])
  })
})
