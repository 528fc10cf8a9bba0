// A squash leaves no link to its branch. A branch's change to a card counts as merged if it adds nothing to some version
// that the default branch has had since they forked.

import { stemAt } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { normalizedText } from '../../engine/renames.js'
import { mergeCard } from '../../merge/card.js'
import { resolved, SIDES } from '../../merge/three-way.js'
import { FOREIGN } from '../../record/parts.js'
import { recordOf } from '../../record/record.js'
import { groupBy, unique } from '../../text/collect.js'
import { join } from '../../text/paths.js'
import { blobOf, readBlobs } from '../git/objects.js'
import { parseRawLog, RAW_DIFF, type RawCommit } from '../git/raw-diff.js'
import { askGit, gitText } from '../git/run.js'
import type { Worktree } from './refs.js'

export interface ChangedFile {
  /** From the task root. */
  readonly path: string
  readonly before?: string | undefined
  readonly after?: string | undefined
}

/** One branch's files of one card. */
export interface CardChange {
  readonly base: string | undefined
  readonly files: readonly ChangedFile[]
}

/** The default branch's history is searched back to the commits in `since`. */
export function squashedAmong(
  { top, folder }: Worktree,
  changes: readonly CardChange[],
  trunk: readonly string[],
  since: readonly string[],
): CardChange[] {
  const floor = askGit(top, ['merge-base', '--octopus', ...unique([...since, ...trunk])])
  const commits =
    gitText(top, ['rev-list', '--topo-order', ...trunk, ...(floor ? [`^${floor}`] : [])]).match(/\w+/g) ?? []
  const ages = new Map(commits.map((commit, age) => [commit, age]))
  const history = diffTrees(top, commits, [`:(literal)${folder || '.'}`]).flatMap(({ header, changes }) =>
    changes.map(({ path, before, after }) => ({
      path,
      before: blobOf(before),
      after: blobOf(after),
      age: ages.get(header) ?? 0,
    })),
  )
  const byStem = groupBy(history, ({ path }) => stemAt(path))
  const candidates = changes.flatMap((change) => {
    const { base = '', files } = change
    const later = byStem.get(stemAt(files[0]?.path ?? ''))?.filter(({ age }) => age < (ages.get(base) ?? Infinity))
    if (!later?.length) return []
    const isExact = files.every(({ path, after }) =>
      later.some((one) => one.path === join(folder, path) && one.after === after),
    )
    const [before, after] = (['before', 'after'] as const).map((side) => files.find((file) => file[side])?.[side])
    // A version that is only moved has the same text, and the move is still to come.
    const versions =
      isExact || !after || after === before ? [] : unique(later.flatMap((one) => one.after ?? one.before ?? []))
    return { change, isExact, before, after, versions }
  })
  const blobs = readBlobs(
    top,
    candidates.flatMap(({ before, after, versions }) =>
      versions.length > 0 ? [before ?? [], after ?? [], versions].flat() : [],
    ),
  )
  return candidates.flatMap(({ change, isExact, before = '', after = '', versions }) =>
    isExact ||
    versions.some((id) => addsNothing(blobs.get(before), blobs.get(id) as Document, blobs.get(after) as Document))
      ? change
      : [],
  )
}

function addsNothing(base: Document | undefined, trunk: Document, branch: Document): boolean {
  if (!trunk.editable || !branch.editable || !branch.frontmatter) return false
  // A write on the default branch may have stored the edit. That has not brought the branch's work.
  if (trunk.text.includes(FOREIGN) && recordOf(branch.frontmatter).editedParts().length > 0) return false
  const merged = mergeCard({ base: base?.text ?? '', ours: trunk.text, theirs: branch.text })
  return SIDES.every((side) => normalizedText(resolved(merged, side)) === normalizedText(trunk.text))
}

/** Each line is a commit, and perhaps the one to compare it with. */
export function diffTrees(top: string, lines: readonly string[], pathspecs: readonly string[]): RawCommit[] {
  if (lines.length === 0) return []
  const args = ['diff-tree', '--stdin', '--always', '--root', '-r', ...RAW_DIFF, '--', ...pathspecs]
  return parseRawLog(gitText(top, args, lines.map((line) => `${line}\n`).join('')))
}
