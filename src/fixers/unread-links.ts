// Links that a card's author wrote where the board does not look: under another name, or below another key.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { mayCreateCycle } from '../board/cycles.js'
import { linksFrom, linksOf } from '../board/links.js'
import { setField } from '../card/edit.js'
import type { Field } from '../card/field.js'
import type { LinkKey } from '../card/format.js'
import { foldKey } from '../card/keys.js'
import { KNOWN_FIELDS, LINK_KEYS } from '../card/known-fields.js'
import { readYamlValue } from '../card/yaml.lazy.js'
import { unique } from '../text/collect.js'
import type { Splice } from '../text/splice.js'

export const otherNamesOf = (key: LinkKey): readonly string[] => KNOWN_FIELDS.get(key)?.otherNames ?? []

const KEY_BY_NAME: ReadonlyMap<string, LinkKey> = new Map(
  LINK_KEYS.flatMap((key) => [key, ...otherNamesOf(key)].map((name) => [foldKey(name), key])),
)

/** `depends_on` for `blockedBy`. */
export function linkKeyMeantBy(name: string): LinkKey | undefined {
  return KEY_BY_NAME.get(foldKey(name))
}

/** Those of the stems that are not linked yet, and would not create a cycle, replace a parent or name a cancelled card. */
export function addableLinks(board: Board, card: Card, key: LinkKey, stems: readonly string[]): string[] {
  const present = linksOf(board, card, key)
  const addable = unique(stems).filter(
    (stem) =>
      !present.some((link) => link.target === stem) &&
      !mayCreateCycle(board, key, card, stem) &&
      board.cardsWith(stem).every(({ status }) => status !== 'cancelled'),
  )
  return key === 'parent_task' && (present.length > 0 || addable.length > 1) ? [] : addable
}

export function addLinks(board: Board, card: Card, key: LinkKey, stems: readonly string[]): Splice[] {
  const present = linksOf(board, card, key).map(({ text }) => text)
  return setField(card.frontmatter, key, key === 'parent_task' ? (stems[0] ?? null) : [...present, ...stems])
}

/** The links that can be added from the maps below some fields, as in `metadata:` with an indented `depends_on:`. */
export function nestedLinks(board: Board, card: Card, fields: readonly Field[]): [key: LinkKey, stems: string[]][] {
  const found = fields.flatMap((field) => {
    const text = field.below === 'nothing' && typeof field.boardValue === 'string' ? field.boardValue : field.written
    const links = linksBelow(readYamlValue(text)?.value)
    return links.flatMap(([key, name]) =>
      linksFrom(board, card, field, [{ text: name }]).map(({ target }) => ({ key, target })),
    )
  })
  return LINK_KEYS.flatMap((key): [LinkKey, string[]][] => {
    const named = found.flatMap((link) => (link.key === key && link.target) || [])
    const stems = addableLinks(board, card, key, named)
    return stems.length > 0 ? [[key, stems]] : []
  })
}

/** The maps in a list are not searched: each describes something else, such as a step. */
function linksBelow(value: unknown): [key: LinkKey, name: string][] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return []
  return Object.entries(value).flatMap(([name, inner]): [LinkKey, string][] => {
    const key = linkKeyMeantBy(name)
    if (!key) return linksBelow(inner)
    const texts = [inner].flat(3).filter((item) => typeof item === 'string')
    return texts.flatMap((text) => text.split(/,\s*/)).map((text) => [key, text])
  })
}
