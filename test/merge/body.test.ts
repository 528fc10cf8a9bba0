// Random edits of a body on two sides. The body is a tree here, and the judge is the list of its facts: each line with
// the path to it, and its tick.

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeText } from '../../src/merge/text.js'
import { hunksOf, resolved } from '../../src/merge/three-way.js'
import { seeded } from '../support/arbitrary.js'

const NAMES = {
  heading: ['Scope', 'Out', 'Later'],
  lead: ['Linux', 'Mac', 'Web'],
  item: ['build', 'test', 'ship', 'docs'],
}
const INSIDE = { root: ['text', 'lead', 'heading'], heading: ['text', 'lead', 'item'], lead: ['item'], item: ['item'] }
const ORDER = ['item', 'text', 'lead', 'heading']

function print({ kind, name, done, children }, indent = '') {
  const own = {
    root: '',
    heading: `\n## ${name}\n`,
    text: `\n${name}.\n`,
    lead: `\n${name}:\n`,
    item: `${indent}- [${done ? 'x' : ' '}] ${name}\n`,
  }[kind]
  const sorted = children.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))
  return own + sorted.map((child) => print(child, kind === 'item' ? `${indent}  ` : '')).join('')
}

/** The path of each line, to whether it is ticked. */
function factsOf(text) {
  const facts = []
  let [heading, lead, items] = ['', '', []]
  for (const line of text.split('\n').filter(Boolean)) {
    const [, indent, mark, name] = /^( *)- \[(.)\] (.*)/.exec(line) ?? []
    if (line.startsWith('#')) heading = line
    if (!name) lead = line
    items = name ? [...items.slice(0, indent.length / 2), name] : []
    facts.push([[heading, lead, ...items].join(' > '), mark === 'x'])
  }
  expect(new Set(facts.map(([path]) => path)).size, text).toBe(facts.length)
  return new Map(facts)
}

const nodesOf = (node) => [node, ...node.children.flatMap(nodesOf)]
const pick = (list, at) => list[at % list.length]
const adopt = (parent, node, at) =>
  parent.children.some(({ name }) => name === node.name) ||
  parent.children.splice(at % (parent.children.length + 1), 0, node)

function apply(root, [action, a, b, c]) {
  const nodes = nodesOf(root)
  const node = pick(nodes, a)
  const parent = nodes.find(({ children }) => children.includes(node))
  const remove = () => parent.children.splice(parent.children.indexOf(node), 1)
  const nameFor = (kind) => pick(NAMES[kind] ?? ['Done', 'Works', 'See below'], c)
  if (action === 'add' && INSIDE[node.kind]) {
    const kind = pick(INSIDE[node.kind], b)
    const children = kind === 'lead' ? [{ kind: 'item', name: 'first', children: [] }] : []
    adopt(node, { kind, name: nameFor(kind), children }, a + b)
  } else if (action === 'tick' && node.kind === 'item') node.done = !node.done
  // A lead-in with nothing in it would hold the next paragraph.
  else if (!parent || node.name === 'first' || action === 'add' || action === 'tick') return
  else if (action === 'remove') remove()
  else if (action === 'rename') {
    if (!parent.children.some(({ name }) => name === nameFor(node.kind))) node.name = nameFor(node.kind)
  } else {
    remove()
    adopt(
      pick(
        nodesOf(root).filter(({ kind }) => INSIDE[kind]?.includes(node.kind)),
        b,
      ) ?? parent,
      node,
      c,
    )
  }
}

const editsOf = (actions, minLength, maxLength) =>
  fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(99), fc.nat(99), fc.nat(99)), { minLength, maxLength })

function versionsOf(start, ours, theirs) {
  const textAfter = (edits) => {
    const root = { kind: 'root', children: [] }
    for (const edit of [...start, ...edits]) apply(root, edit)
    return print(root)
  }
  return { base: textAfter([]), ours: textAfter(ours), theirs: textAfter(theirs) }
}

test('after a clean merge each line is where its author put it, with its tick', () => {
  const edits = editsOf(['add', 'add', 'add', 'tick', 'tick', 'remove', 'rename', 'move'], 1, 4)
  const outcomes = { clean: 0, conflict: 0 }
  const property = fc.property(editsOf(['add', 'add', 'add', 'tick'], 6, 24), edits, edits, (...all) => {
    const texts = versionsOf(...all)
    const merged = mergeText(texts)
    outcomes[hunksOf(merged).length > 0 ? 'conflict' : 'clean']++
    if (hunksOf(merged).length > 0) return
    const [base, ours, theirs] = Object.values(texts).map(factsOf)
    const expected = new Map()
    for (const path of [...ours.keys(), ...theirs.keys()]) {
      if (base.has(path) && !(ours.has(path) && theirs.has(path))) continue
      const ticks = [ours.get(path), theirs.get(path)]
      expected.set(path, base.get(path) ? ticks.every(Boolean) : ticks.some(Boolean))
    }
    expect(factsOf(resolved(merged)), JSON.stringify(texts)).toEqual(expected)
  })
  fc.assert(property, seeded(600))
  expect(outcomes.clean).toBeGreaterThan(outcomes.conflict * 4)
})

test('ticks and additions to one checklist never conflict', () => {
  const side = fc.tuple(fc.subarray(['a', 'b', 'c', 'd', 'e']), fc.subarray(['a', 'b', 'c', 'd', 'e']), fc.nat(3))
  const list = (names, ticked = []) => names.map((name) => `- [${ticked.includes(name) ? 'x' : ' '}] ${name}\n`)
  const property = fc.property(side, side, (...sides) => {
    const [ours, theirs] = sides.map(([added, ticked, at]) =>
      list(['a', 'b'].toSpliced(at, 0, ...added.filter((name) => name > 'b')), ticked).join(''),
    )
    const merged = mergeText({ base: list(['a', 'b']).join(''), ours, theirs })
    expect(hunksOf(merged)).toEqual([])
    const both = (pattern) => [...new Set((ours + theirs).match(pattern))]
    expect(
      resolved(merged)
        .split(/(?<=\n)/)
        .sort(),
    ).toEqual(list(both(/\w$/gm), both(/(?<=x\] )\w/g)).sort())
  })
  fc.assert(property, seeded(200))
})

test('notes are a set in time order, whichever side is ours', () => {
  const notes = fc.shuffledSubarray(['1a', '1b', '1c', '2a', '3a', '3b'])
  const body = (names) => `Text\n${names.map((name) => `\n> **pat**, 2026-04-0${name[0]}:\n> ${name}\n`).join('')}`
  const property = fc.property(notes, notes, notes, (base, ours, theirs) => {
    fc.pre(new Set([base, ours, theirs].map(String)).size === 3)
    const merge = (one, other) => resolved(mergeText({ base: body(base), ours: body(one), theirs: body(other) }))
    const found = merge(ours, theirs).match(/\d[a-c]$/gm) ?? []
    const isKept = (name) => !base.includes(name) || (ours.includes(name) && theirs.includes(name))
    expect(found.toSorted()).toEqual([...new Set([...ours, ...theirs])].filter(isKept).sort())
    expect(found.map(([day]) => day)).toEqual(found.map(([day]) => day).sort())
    expect(merge(theirs, ours)).toBe(body(found))
  })
  fc.assert(property, seeded(200))
})
