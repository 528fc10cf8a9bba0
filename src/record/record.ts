// A card's record of its writes. It tells one card from another, which of two versions has seen the other, who did
// what, and what has been edited by hand since.

import type { Frontmatter } from '../card/frontmatter.js'
import { RECORD_KEY } from '../card/known-fields.js'
import { cached, unique } from '../text/collect.js'
import { digest } from '../text/digest.js'
import { mayBeDropped } from './compact.js'
import { idOf, inOrder, itemsIn, type Line, parseLine } from './line.js'
import { fieldOf, initialValue, NOTE, type Parts, partSetBy, partsOf } from './parts.js'

/** Of a card's id, this many characters come from its first stem. `new` adds as many by chance. */
const FROM_STEM = 4

/** Where a part's value comes from. */
export interface Origin {
  readonly value: string
  /** None for a hand edit that no line has yet, and on a card with no record. */
  readonly line: Line | undefined
  /** The step of the line that it has replaced, or -1. */
  readonly after: number
}

interface Setting {
  readonly line: Line
  readonly value: string
}

const records = new WeakMap<Frontmatter, CardRecord>()

export function recordOf(frontmatter: Frontmatter): CardRecord {
  return cached(records, frontmatter, () => new CardRecord(frontmatter))
}

/** As they are written. */
export function recordedLines(frontmatter: Frontmatter): readonly string[] {
  const field = frontmatter.isPlain ? undefined : frontmatter.field(RECORD_KEY)
  // A YAML tool may have folded the lines.
  if (field && field.below !== 'list') return field.texts
  const value = frontmatter.boardValue(RECORD_KEY)
  return Array.isArray(value) ? value : []
}

/** As `CardRecord.id`, with no need to read every line. */
export function idOfCard(frontmatter: Frontmatter): string | undefined {
  return /^\w+(?=\.)/.exec(recordedLines(frontmatter)[0] ?? '')?.[0]
}

export function idOfStem(stem: string): string {
  return digest(stem).slice(-FROM_STEM)
}

/** An id that was given at a card's first write, and not at its making, does not tell it from a twin. */
export function isUniqueId(id: string | undefined): id is string {
  return id !== undefined && id.length > FROM_STEM
}

export class CardRecord {
  readonly id: string | undefined
  /** Oldest first. */
  readonly lines: readonly Line[]
  /** The lines that name another card, or cannot be read. */
  readonly strays: readonly string[]
  readonly #byId: ReadonlyMap<string, Line>
  #settings: Map<string, Setting[]> | undefined

  constructor(readonly frontmatter: Frontmatter) {
    const texts = recordedLines(frontmatter)
    const parsed = texts.map(parseLine)
    this.id = parsed.find(Boolean)?.card
    const own = parsed.flatMap((line) => (line && line.card === this.id ? line : []))
    // git's own merge may have kept a line twice. The original then counts.
    const copiesFirst = own.sort((a, b) => inOrder(a, b) || Number(b.isCopy) - Number(a.isCopy))
    this.#byId = new Map(copiesFirst.map((line) => [idOf(line), line]))
    this.lines = [...this.#byId.values()]
    this.strays = texts.filter((_, index) => parsed[index]?.card !== (this.id ?? null))
  }

  get parts(): Parts {
    return partsOf(this.frontmatter)
  }

  get lastStep(): number {
    return this.lines.at(-1)?.step ?? -1
  }

  valueOf(part: string): string {
    return this.parts.get(part) ?? ''
  }

  has(line: Line): boolean {
    return this.#byId.has(idOf(line))
  }

  /** Whether the write was made on this branch, or has reached it through git. */
  hasOriginal(line: Line): boolean {
    return this.#byId.get(idOf(line))?.isCopy === false
  }

  /** The lines that have set a part, oldest first. The card's first line sets all but the notes. */
  settingsOf(part: string): readonly Setting[] {
    const listed = this.#listed().get(part) ?? []
    if (listed[0]?.line.step === 0 || fieldOf(part) === NOTE) return listed
    const first = this.lines.filter(({ step }) => step === 0)
    return [...first.map((line) => ({ line, value: initialValue(part) })), ...listed]
  }

  /** What the lines say that a part is. */
  recordedValue(part: string): string {
    return this.settingsOf(part).at(-1)?.value ?? initialValue(part)
  }

  /** The parts that are not as the lines have left them. */
  editedParts(): string[] {
    const listed = [...this.#listed().keys()].filter((part) => fieldOf(part) !== NOTE)
    const parts = unique([...this.parts.keys(), ...listed, 'kind', 'type', 'category', 'status'])
    return parts.filter((part) => this.valueOf(part) !== this.recordedValue(part))
  }

  originOf(part: string, value = this.valueOf(part)): Origin {
    const settings = this.settingsOf(part)
    const [before, last] = [settings.at(-2), settings.at(-1)]
    if (last?.value === value) return { value, line: last.line, after: before?.line.step ?? -1 }
    return { value, line: undefined, after: last?.line.step ?? -1 }
  }

  /** One, or for a part in conflict one for each of its values. */
  originsOf(part: string): Origin[] {
    const marker = this.#openMarker(part)
    if (!marker) return [this.originOf(part)]
    return itemsIn(marker, part, '?=').map((value) => {
      const line = this.settingsOf(part).findLast(
        (one) => one.value === value && one.line.step > 0 && one.line.step <= marker.step,
      )?.line
      return { value, line, after: -1 }
    })
  }

  /** Whether whoever wrote this version knew that another had given a part this value. */
  hasSeen(part: string, { value, line, after }: Origin): boolean {
    if (line && this.has(line)) return true
    const settings = this.settingsOf(part)
    if (line?.by !== undefined) return mayBeDropped(line, this.lines) && (settings.at(-1)?.line.step ?? 0) > line.step
    // Each checkout that comes upon a hand edit gives it a line of its own.
    return (
      settings.some((one) => one.line.by === undefined && one.value === value && one.line.step > after) ||
      this.lines.some((one) => one.step > after && itemsIn(one, part, '?=').includes(value))
    )
  }

  /** The fields, and perhaps the body, to which two writes that did not see each other gave different values. */
  get conflicts(): string[] {
    const named = this.lines.flatMap(({ changes }) => changes.flatMap((one) => (one.operator === '?=' ? one.name : [])))
    return unique(named).filter((part) => this.#openMarker(part))
  }

  /** The next command that sets the part settles it, and so does a hand edit to a new value. */
  #openMarker(part: string): Line | undefined {
    const marker = this.lines.findLast((line) => itemsIn(line, part, '?=').length > 0)
    if (!marker || !itemsIn(marker, part, '?=').includes(this.valueOf(part))) return undefined
    const isSettled = this.settingsOf(part).some(({ line }) => line.by !== undefined && line.step > marker.step)
    return isSettled ? undefined : marker
  }

  #listed(): Map<string, Setting[]> {
    if (this.#settings) return this.#settings
    const settings = new Map<string, Setting[]>()
    for (const line of this.lines)
      for (const change of line.changes) {
        const [part, value = ''] = partSetBy(change) ?? []
        if (part !== undefined) cached(settings, part, (): Setting[] => []).push({ line, value })
      }
    this.#settings = settings
    return settings
  }
}
