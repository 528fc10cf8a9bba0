import { foldKey } from '../card/keys.js'
import { isWithinLimits } from '../card/limits.js'
import { parseYaml } from '../card/yaml.lazy.js'
import { Unreadable } from './source.js'

const isScalar = (value: unknown): value is string | number => typeof value === 'string' || typeof value === 'number'

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === ''
  return value === undefined || value === null || ((Array.isArray(value) || isObject(value)) && !Object.keys(value)[0])
}

/**
 * One object of a source. Keys match in any letter case and with any separator. A value is taken only if it has the
 * expected shape, and `rest` has all that were not, so a reader cannot lose a field by not knowing it.
 */
export class SourceRecord {
  readonly #entries: { readonly key: string; readonly folded: string; readonly value: unknown }[]

  constructor(object: unknown) {
    if (!isObject(object)) throw new Unreadable('expected an object with the fields of a task')
    this.#entries = Object.entries(object).map(([key, value]) => ({ key, folded: foldKey(key), value }))
  }

  peek(key: string): unknown {
    return this.#entries[this.#indexOf(key)]?.value
  }

  /** Nothing for a blank one. */
  text(key: string): string | undefined {
    const text = String(this.#take(key, isScalar) ?? '')
    return text.trim() === '' ? undefined : text
  }

  /** A text that is a name, so that space around it means nothing. */
  word(key: string): string | undefined {
    return this.text(key)?.trim()
  }

  /** A list, or one text with commas. */
  words(key: string): string[] {
    const items = this.#take(key, (value) => Array.isArray(value) && value.every(isScalar)) as unknown[] | undefined
    return (items?.map(String) ?? this.text(key)?.split(',') ?? []).map((item) => item.trim()).filter(Boolean)
  }

  /** A list of anything. */
  items(key: string): unknown[] {
    return (this.#take(key, Array.isArray) as unknown[] | undefined) ?? []
  }

  record(key: string): SourceRecord | undefined {
    const object = this.#take(key, isObject)
    return object === undefined ? undefined : new SourceRecord(object)
  }

  /** A list of objects that each have the key `having`. */
  records(key: string, having: string): SourceRecord[] {
    const fits = (item: unknown): boolean => isObject(item) && isScalar(new SourceRecord(item).peek(having))
    const objects = this.#take(key, (value) => Array.isArray(value) && value.every(fits)) as unknown[] | undefined
    return objects?.map((object) => new SourceRecord(object)) ?? []
  }

  /** For what only repeats another field. */
  drop(...keys: string[]): void {
    for (const key of keys) this.#take(key, () => true)
  }

  rest(): [key: string, value: unknown][] {
    return this.#entries.map(({ key, value }) => [key, value])
  }

  #indexOf(key: string): number {
    const folded = key.replaceAll('_', '').toLowerCase()
    return this.#entries.findIndex(
      (entry) => entry.folded === folded && entry.key.startsWith('_') === key.startsWith('_'),
    )
  }

  #take(key: string, fits: (value: unknown) => boolean): unknown {
    const index = this.#indexOf(key)
    return index >= 0 && fits(this.#entries[index]?.value) ? this.#entries.splice(index, 1)[0]?.value : undefined
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new Unreadable(conflictIn(text) ?? `invalid JSON: ${(error as Error).message}`)
  }
}

/** Every scalar stays text. */
export function parseSourceYaml(text: string): unknown {
  if (!isWithinLimits(text)) throw new Unreadable('its YAML is too long or too deeply nested')
  try {
    return parseYaml(text)
  } catch (error) {
    throw new Unreadable(conflictIn(text) ?? `invalid YAML: ${(error as Error).message.replace(/:?\n.*/s, '')}`)
  }
}

function conflictIn(text: string): string | undefined {
  return /^(?:<{7} |={7}$|>{7} )/m.test(text) ? 'it has the conflict markers of an unfinished merge' : undefined
}
