// What must hold of a board once a history's clones are merged. It reads the files with expressions of its own.
//
// Every value that a command writes names its card, as in `e12-c3`, so the files alone tell whether it is in place.

import { expect } from 'vitest'

const VALUE = /e\d+-c\d+/g

/** By their ids. `text` is without the card's record, which repeats the values. */
export function cardsIn(files) {
  const entries = Object.entries(files)
  const cards = entries.flatMap(([path, whole]) => {
    if (!path.endsWith('.md') || path.startsWith('.trash/')) return []
    const work = entries.flatMap(([other]) => (other.startsWith(`${path.slice(0, -3)}/`) ? other : []))
    const text = whole.replace(/^otl_writes:.*\n(?: *- .*\n)*/m, '')
    const field = (name) => new RegExp(`^${name}: "?(.*?)"?$`, 'm').exec(text)?.[1]
    const card = { path, stem: path.split('/').at(-1).slice(0, -3), whole, text, work, field }
    return [[field('requester'), { ...card, isArchived: path.startsWith('archive/') }]]
  })
  expect(cards.map(([id]) => id).sort(), 'each card has one file').toEqual([...new Map(cards).keys()].sort())
  return new Map(cards)
}

/** Each list item of a body, as `heading > parent > item`. */
export function itemsOf(text) {
  const [heading, parent] = [[], []]
  return text.split('\n').flatMap((line) => {
    if (line.startsWith('## ')) [heading[0], parent.length] = [line.slice(3), 0]
    const [, indent, item] = /^( *)- (.*)/.exec(line) ?? []
    if (item === undefined || heading.length === 0) return []
    if (indent === '') parent[0] = item
    return [...heading, ...(indent ? parent : []), item].join(' > ')
  })
}

export class Facts {
  readonly ids = []
  /** Each as `[card, text]`: what is there exactly once, and what is not there. */
  readonly present = []
  readonly absent = []
  readonly links = []
  /** The items that a card was given by hand, and the cards whose body a conflict's option has decided. */
  readonly #items = []
  readonly #chosenBodies = new Set()
  /** The writes that replace a value. Each has those that its clone had by then. */
  readonly #writes = []
  readonly #known = new Map()
  hasCutCycle = false

  constructor(private readonly firstItems) {}

  wrote(clone, card, field, value) {
    const write = { card, field, value, saw: new Set(this.#known.get(clone)) }
    this.#writes.push(write)
    this.#known.set(clone, [...write.saw, write])
  }

  addedItem(card, item) {
    this.#items.push([card, item])
  }

  learned(clone, from) {
    this.#known.set(clone, [...new Set([clone, from].flatMap((one) => this.#known.get(one) ?? []))])
  }

  /** A conflict needs a cause: two writes of the field of which neither saw the other, or two edits of the body. */
  metConflict(text) {
    const id = /^requester: (.*)/m.exec(text)?.[1]
    const hunk = /^<<<<<<<.*?^>>>>>>>/ms.exec(text)
    if (/^---$.*^---$/ms.test(text.slice(0, hunk.index))) {
      expect(this.#items.filter(([card]) => card === id).length, `edits that explain ${text}`).toBeGreaterThan(1)
      this.#chosenBodies.add(id)
      return
    }
    const writes = this.#writes.filter(({ card, field }) => card === id && hunk[0].includes(`\n${field}:`))
    const areRivals = (one, other) => one !== other && !one.saw.has(other) && !other.saw.has(one)
    expect(
      writes.some((one) => writes.some((other) => areRivals(one, other))),
      `writes that explain ${text}`,
    ).toBe(true)
  }

  verify(files) {
    const cards = cardsIn(files)
    expect([...cards.keys()].sort()).toEqual(this.ids.toSorted())
    const all = (id) => [cards.get(id).text, ...cards.get(id).work].join('\n')
    for (const [id, card] of cards) {
      const strays = all(id)
        .match(VALUE)
        ?.filter((value) => !value.endsWith(`-${id}`))
      expect(strays ?? [], `other cards' values in ${card.whole}`).toEqual([])
      expect(card.isArchived, `the folder of ${card.whole}`).toBe(card.field('status') === 'done')
      this.#verifyValues(id, card)
      if (!this.#chosenBodies.has(id)) this.#verifyItems(id, card)
    }
    for (const [id, value] of this.present) expect(all(id).split(value).length - 1, `${value} in ${all(id)}`).toBe(1)
    for (const [id, value] of this.absent) expect(all(id)).not.toContain(value)

    const made = new Set(this.links.map(([from, to]) => `${from} ${cards.get(to).stem}`))
    const found = [...cards].flatMap(
      ([id, { text }]) => text.match(/(?<=^ *- )2026-.*/gm)?.map((to) => `${id} ${to}`) ?? [],
    )
    expect(found.sort()).toEqual([...made].filter((link) => !this.hasCutCycle || found.includes(link)).sort())
  }

  /** A field has the value of a write that no other has replaced. */
  #verifyValues(id, card) {
    const writes = this.#writes.filter((write) => write.card === id)
    const last = writes.filter((one) => !writes.some((other) => other.field === one.field && other.saw.has(one)))
    for (const { field } of last) {
      const values = last.flatMap((one) => (one.field === field ? one.value : []))
      expect(values, `${field} of ${card.whole}`).toContain(card.field(field))
    }
  }

  /** Every item is under the heading and the parent that its author gave it, and nowhere else. */
  #verifyItems(id, card) {
    const added = this.#items.flatMap(([one, item]) => (one === id ? item : []))
    const unticked = this.firstItems.filter((item) => !added.includes(item.replace('[ ]', '[x]')))
    const found = itemsOf(card.text).filter((item) => !/\[.\] e\d/.test(item))
    expect([...new Set(found)].sort(), card.whole).toEqual([...new Set([...unticked, ...added])].sort())
    for (const item of found)
      expect(found.filter((one) => one === item).length, `${item} in ${card.whole}`).toBeLessThanOrEqual(
        [...unticked, ...added].filter((one) => one === item).length,
      )
  }
}
