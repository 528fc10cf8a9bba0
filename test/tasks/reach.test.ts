// A write lints only the cards that it can reach. The judge is the lint of the whole board.

import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { defineRule, updateCards } from '../../src/library/index.js'
import { createLinter } from '../../src/linter.js'
import { idOfStem } from '../../src/record/record.js'
import { documentsOf, withFiles } from '../../src/snapshot/snapshot.js'
import { reachOf } from '../../src/tasks/write/reach.js'
import { boards, seeded } from '../support/arbitrary.js'
import { makeBundle } from '../support/files.js'

const lint = createLinter({ today: '2026-04-01', preset: 'strict' })

const named = (slug) => `2026-03-30-0800-${slug}`
const [A, B, C, D] = ['a', 'b', 'c', 'd'].map(named)
const card = (fields = '', status = 'paused', body = '') =>
  `---\nkind: task\ntype: one-shot\ntitle: One\nstatus: ${status}\n${fields && `${fields}\n`}---\n${body}\n`
const record = (...stems) =>
  ['otl_writes:', ...stems.map((of, at) => `- ${idOfStem(of)}zzzz.${at}.tag${at} 2026-03-30T08:00:00Z sam`)].join('\n')
const active = (stem, text = card()) => [`one-shots/${stem}.md`, text]

/** Each can give another of them an issue, or relieve it of one. */
const FILES = [
  active(A),
  active(A, card('', 'cancelled')),
  active(A, card(record(A))),
  active(A, card(`parent_task: ${B}`)),
  active(A, card(`depends_on:\n- ${C}`)),
  active(B, card(`parent_task: ${A}`)),
  active(B, card(`depends_on:\n- ${A}`)),
  active(B, card('parent_task: a')),
  active(B, card(`child_tasks:\n- ${A}`)),
  active(B, card('blocked_by: a')),
  active(B, card('assignee: {depends_on: a}')),
  active(B, card(record(A, A)).replace('One', 'Two')),
  active(B, card('', 'paused', `[Card](${A}.md)`)),
  active(C, card(`depends_on:\n- ${B}`)),
  active(`${A}-2`, card(record(A))),
  active(`${A}-copy`),
  active(`${A} 2`),
  active(named('\u00e9')),
  active(named('e\u0301')),
  active('2026-03-31-0900-a'),
  [`ongoing/${A}.md`, card()],
  [`archive/one-shots/${A}.md`, card()],
  [`archive/one-shots/${A}-2.md`, card(record(A), 'done')],
]

const documents = (files) => documentsOf(Object.fromEntries(files))
const reportOn = (files) => lint(withFiles(undefined, files))

/** The cards out of reach on which a change to a path adds an issue, or takes one away. */
function missed(before, path, after) {
  const isReached = reachOf(before.board, [path])
  const keyOf = ({ id, category, confidence, links }) => `${id} ${category} ${confidence} ${links}`
  const onlyIn = (report, other) =>
    report.issues
      .filter((issue) => !other.issues.some((one) => keyOf(one) === keyOf(issue)))
      .filter(({ target }) => report.board.cards.some((card) => card.path === target && !isReached(card)))
  return [...onlyIn(before, after), ...onlyIn(after, before)].map(({ id }) => `${path} changes ${id}`)
}

/** For a board with this file written, and back again. */
function missedBothWays(files, before, [path, document]) {
  const after = reportOn(new Map(files).set(path, document))
  return [...missed(before, path, after), ...missed(after, path, before)]
}

describe('the reach of a change has every card whose issues it changes', () => {
  const choices = FILES.flatMap((file) => [...documents([file])])
  const missedOn = (files, writes) => {
    const before = reportOn(files)
    return writes.flatMap((write) => missedBothWays(files, before, write))
  }

  it('among any two files', () => {
    expect(choices.flatMap((file) => missedOn(new Map([file]), choices))).toEqual([])
  })

  it('among several', () => {
    const some = fc.shuffledSubarray(choices, { minLength: 2, maxLength: 4 })
    fc.assert(
      fc.property(some, some, (files, writes) => {
        expect(missedOn(new Map(files), writes)).toEqual([])
      }),
      seeded(60),
    )
  })

  it('on a faulty board', () => {
    fc.assert(
      fc.property(boards, boards, (files, writes) => {
        expect(missedOn(documentsOf(files), [...documentsOf(writes)])).toEqual([])
      }),
      seeded(15),
    )
  })
})

it('reaches only the card and those that lead to it, on a healthy board', () => {
  const files = [
    active(A),
    active(B, card(`parent_task: ${A}`)),
    active(C, card(`depends_on:\n- ${B}`)),
    active(D, card(`priority: high\n${record(D)}`)),
  ]
  const { board } = reportOn(documents(files))
  expect(board.cards.filter(reachOf(board, [`one-shots/${B}.md`])).map(({ stem }) => stem)).toEqual([B, C])
})

it("is the whole board for a rule of one's own, which may look at any card", () => {
  const { root } = makeBundle(Object.fromEntries([active(A), active(B, card('', 'processing'))]))
  const check = ({ stem }, { cards }) =>
    stem === B && cards.every(({ fields }) => fields.status === 'processing')
      ? [{ description: 'Too much is in progress.', fix: { title: 'Pause it', set: { status: 'paused' } } }]
      : []
  const rules = [defineRule({ code: 'team-rule', category: 'live', check })]
  expect(() => updateCards({ root, rules }, { cards: [A], fields: ['status=processing'] })).toThrow('Too much')
})
