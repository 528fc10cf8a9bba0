// What is published, as the files of a commit. Every later release must read this, or be refused by its `format`.
//
//   board.json
//   <clone>/clone.json
//   <clone>/<layer>/before/one-shots/<stem>.md
//   <clone>/<layer>/after/archive/one-shots/<stem>.md

import { isCardPath } from '../board/places.js'
import { TaskLintError } from '../errors.js'
import { groupBy } from '../text/collect.js'
import { isPlainPath } from '../text/paths.js'
import { type Layer, NOTHING_PUBLISHED, type Publication, type Published } from './published.js'

const FORMAT = 1
const BOARD = 'board.json'
const CLONE = 'clone.json'
const SIDES = ['before', 'after'] as const
const FILE = /^([a-z\d]+)\/(?:clone\.json|([a-z\d-]+\/(?:before|after))\/(.+))$/s

/** Texts by their paths. */
export type PublishedFiles = ReadonlyMap<string, string>

export function filesOf({ clones, series, number, depth }: Published): PublishedFiles {
  const files = new Map([[BOARD, jsonOf({ format: FORMAT, series, number, depth })]])
  for (const { id, stamp, count, user, trunk, layers } of clones) {
    const described = layers.map(({ key, branch, name, isMain, time, tip, damaged }) => ({
      ...{ key, branch, name, isMain, time, tip, damaged },
    }))
    files.set(`${id}/${CLONE}`, jsonOf({ stamp, count, user, trunk, layers: described }))
    for (const layer of layers)
      for (const side of SIDES)
        for (const [path, text] of layer[side]) files.set(`${id}/${layer.key}/${side}/${path}`, text)
  }
  return files
}

/** No other file of the commit is read. */
export function isPublishedPath(path: string): boolean {
  const [found, , , card] = FILE.exec(path) ?? []
  return path === BOARD || (found !== undefined && (card === undefined || (isPlainPath(card) && isCardPath(card))))
}

/** `unreadable` has the ids of the clones whose part is left out. */
export function publishedIn(files: PublishedFiles): Published & { readonly unreadable: readonly string[] } {
  const board = parse(files.get(BOARD))
  if (isCount(board?.format) && board.format > FORMAT)
    throw new TaskLintError('refused', 'a later release of ouro-task-lint has published there; upgrade this one')
  const { series, number, depth } = fits<Published>(board, { series: isKey, number: isCount, depth: isCount })
    ? board
    : NOTHING_PUBLISHED
  const parts = [...files].flatMap(([path, text]) => {
    const [, id, folder, card = ''] = FILE.exec(path) ?? []
    return id === undefined ? [] : { id, folder, file: [card, text] as [string, string] }
  })
  const read = Array.from(
    groupBy(parts, ({ id }) => id),
    ([id, own]) => {
      const folders = groupBy(own, ({ folder }) => folder)
      const cardsIn = (folder: string): Layer['after'] => folders.get(folder)?.map(({ file }) => file) ?? []
      return publicationOf(id, parse(files.get(`${id}/${CLONE}`)), cardsIn) ?? id
    },
  )
  return {
    ...{ series, number, depth },
    clones: read.filter((one) => typeof one !== 'string'),
    unreadable: read.filter((one) => typeof one === 'string'),
  }
}

function publicationOf(
  id: string,
  json: unknown,
  cardsIn: (folder: string) => Layer['after'],
): Publication | undefined {
  const isLayer = (one: unknown): boolean =>
    fits<Layer>(one, {
      key: isKey,
      branch: (value) => value === null || isText(value),
      name: isText,
      isMain: (value) => typeof value === 'boolean',
      time: isCount,
      tip: isCommit,
      damaged: (value) => Array.isArray(value) && value.every(isText),
    })
  const areLayers = (value: unknown): boolean => Array.isArray(value) && value.every(isLayer)
  if (!fits<Publication>(json, { stamp: isKey, count: isCount, user: isText, trunk: isCommit, layers: areLayers }))
    return undefined
  const layers = json.layers.map((layer) => ({
    ...layer,
    before: cardsIn(`${layer.key}/before`),
    after: cardsIn(`${layer.key}/after`),
  }))
  return { ...json, id, layers }
}

const jsonOf = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`
const isText = (value: unknown): value is string => typeof value === 'string'
const isKey = (value: unknown): boolean => isText(value) && /^[a-z\d-]+$/.test(value)
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0
/** It becomes an argument of git. */
const isCommit = (value: unknown): boolean => value === null || (isText(value) && /^[a-f\d]{40,64}$/.test(value))

function fits<Shape>(value: unknown, tests: { [Key in keyof Shape]?: (value: unknown) => boolean }): value is Shape {
  const entries = Object.entries(tests) as [string, (value: unknown) => boolean][]
  return entries.every(([key, test]) => test((value as Record<string, unknown> | null | undefined)?.[key]))
}

function parse(text = ''): { readonly format?: unknown } | null | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
