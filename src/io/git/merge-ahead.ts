// Starting Node for each card is most of a large merge. So the driver's first call also merges the cards that git will
// ask for next, and its script takes each result by the ids of the three files, with no Node.

import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join as joinNative } from 'node:path'
import { CARD_FOLDERS, stemAt } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { mapThree, type Three } from '../../merge/three-way.js'
import { groupBy } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { namesIn } from '../write/entries.js'
import { readBlobs } from './objects.js'
import { globIn } from './pathspec.js'
import { parseRawDiff, RAW_DIFF, type RawChange } from './raw-diff.js'
import { gitText } from './run.js'

/** In it, the script names a folder for the results of this git process, while there is none. */
export const AHEAD_VARIABLE = 'OURO_TASK_MERGE_AHEAD'
const KEPT_MS = 600_000

export interface Merging {
  readonly top: string
  /** The task root, from the top. */
  readonly folder: string
  readonly theirs: string
}

/** `merge` gives nothing for a card that needs a call of its own. A result is at `<base>/<ours>/<theirs>/<path>`. */
export function mergeAhead(
  results: string,
  { top, folder, theirs }: Merging,
  merge: (documents: Three<Document>, path: string) => string | undefined,
): void {
  for (const other of namesIn(dirname(results)).map((name) => joinNative(dirname(results), name)))
    if (statSync(other).mtimeMs < Date.now() - KEPT_MS) rmSync(other, { recursive: true, force: true })
  mkdirSync(results, { recursive: true })

  const pathspecs = CARD_FOLDERS.map((name) => `:(glob)${globIn(folder, join(name, '*.md'))}`)
  const changes = (range: string): Map<string, RawChange[]> =>
    groupBy(parseRawDiff(gitText(top, ['diff', ...RAW_DIFF, '--no-relative', range, '--', ...pathspecs])), ({ path }) =>
      stemAt(path),
    )
  const [ours, incoming] = [changes(`${theirs}...HEAD`), changes(`HEAD...${theirs}`)]
  const cards = [...ours].flatMap(([stem, own]) => changedOnBothSides(own, incoming.get(stem) ?? []) ?? [])
  const blobs = readBlobs(
    top,
    cards.flatMap(({ ids }) => Object.values(ids)),
  )
  for (const { ids, path } of cards) {
    const { base, ours, theirs } = mapThree(ids, (id) => blobs.get(id))
    const text = base && ours && theirs && merge({ base, ours, theirs }, path)
    if (text === undefined) continue
    const file = joinNative(results, ids.base, ids.ours, ids.theirs, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(`${file}.part`, text)
    renameSync(`${file}.part`, file)
  }
}

/** With the path at which git will put it, if it takes a move for one. */
function changedOnBothSides(
  ours: readonly RawChange[],
  theirs: readonly RawChange[],
): { ids: Three<string>; path: string } | undefined {
  const base = ours.find(({ before }) => before)
  const [own, other] = [ours, theirs].map((side) => side.find(({ after }) => after))
  if (!base?.before || !own?.after || !other?.after) return undefined
  const path = own.path === base.path ? other.path : own.path
  return { ids: { base: base.before.id, ours: own.after.id, theirs: other.after.id }, path }
}
