// What this clone has to publish: the cards that its branches and worktrees have changed since the default branch. It is
// read anew from them each time, so no write has to remember that it is not published yet.

import { basename, join } from 'node:path'
import { cardPathsOf, isCardPath, stemAt } from '../../board/places.js'
import type { Document } from '../../card/document.js'
import { isTaskLintError, TaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { pathsOf, type Step } from '../../snapshot/edits.js'
import { kindOf } from '../../snapshot/snapshot.js'
import { hasCards, type Layer, stemsOf, withoutCards } from '../../sync/published.js'
import { unique } from '../../text/collect.js'
import { digest } from '../../text/digest.js'
import { lineBreakOf } from '../../text/lines.js'
import { join as joinPath } from '../../text/paths.js'
import { diskSnapshot } from '../disk.js'
import { readFiles } from '../git/objects.js'
import { gitText } from '../git/run.js'
import { type CardFile, type Changes, changesOf } from '../worktrees/changes.js'
import { cloneAt } from '../worktrees/clone.js'
import { readCommitted } from '../worktrees/committed.js'
import { type Refs, readRefs, type Worktree } from '../worktrees/refs.js'
import { readUncommitted } from '../worktrees/uncommitted.js'

const HOUR = 3_600_000
const MOST_READS = 5

type Place = Pick<Layer, 'key' | 'branch' | 'name' | 'isMain' | 'tip'>

export interface LayerOptions {
  readonly trunk: string | null
  /** What this clone has published so far. */
  readonly earlier: readonly Layer[]
  /** A plan for this checkout that is not written yet. */
  readonly planned: readonly Step[]
}

export function ownLayers(root: string, options: LayerOptions): Layer[] {
  const refsNow = (): Refs => {
    const clone = cloneAt(root)
    if (!clone) throw new TaskLintError('git', `${root} is no longer in a repository`)
    return readRefs(clone)
  }
  let refs = refsNow()
  for (let reads = 0; reads < MOST_READS; reads++) {
    const [layers, before] = [layersOf(refs, options), refs]
    // After a commit in between, a claim would be neither in the files' changes nor in the commit that we know.
    refs = refsNow()
    if (JSON.stringify(refs) === JSON.stringify(before)) return layers
  }
  throw new TaskLintError('git', 'the worktrees keep changing their commits')
}

function layersOf(refs: Refs, { trunk, earlier, planned }: LayerOptions): Layer[] {
  const { own } = refs
  // The same order, whichever of them publishes.
  const worktrees = [...(refs.isOwnShared ? [own] : []), ...refs.worktrees].sort((a, b) =>
    a.gitDir < b.gitDir ? -1 : 1,
  )
  const places = committedPlaces(refs, worktrees, earlier)
  const tips = unique(places.flatMap(({ tip }) => tip ?? [])).filter((tip) => tip !== trunk)
  const { changes, times } = readCommitted({ ...own, head: trunk ?? undefined }, tips, trunk ? [trunk] : [], 'sync')
  const layerOf = (place: Place, head: string | undefined, cards: Changes): Layer => ({
    ...place,
    ...cards,
    time: Math.max(0, Math.floor((times[head ?? ''] ?? 0) / HOUR) * HOUR),
  })
  const committed = changes.map(([tip, cards]) => layerOf(places.find((one) => one.tip === tip) as Place, tip, cards))

  const ignored = new Set<string>()
  const uncommitted = worktrees.flatMap((worktree) => {
    const place = { ...placeOf(refs, worktree), key: `worktree-${digest(basename(worktree.gitDir))}`, tip: null }
    try {
      const written = readUncommitted(worktree)
      const cards = worktree === own ? withPlan(own, written, planned) : written
      const stems = new Set(ignoredStems(worktree, [written, cards]))
      for (const stem of stems) ignored.add(stem)
      // A card that has moved to where git ignores it is gone for the others, as it would be after a commit.
      const shared = { ...withoutCards(cards, stems), before: cards.before }
      return layerOf(place, worktree.head, withLineBreaksOfGit(shared))
    } catch (error) {
      if (worktree === own || !(isTaskLintError(error) || (error as NodeJS.ErrnoException).syscall)) throw error
      // Its claims hold for as long as it cannot be read.
      return earlier.filter(({ key }) => key === place.key)
    }
  })
  // A write to an ignored card from another worktree leaves a copy there, which that one's patterns may not match.
  const withoutCopies = (layer: Layer): Layer =>
    withoutCards(layer, new Set(stemsOf({ ...layer, before: [] }).filter((stem) => ignored.has(stem))))
  return [...committed, ...uncommitted.map(withoutCopies)].filter(hasCards)
}

/**
 * What a branch has pushed comes before it, as another clone may have fetched just that. It also stays once the local
 * branch is deleted, as the others may not have fetched it.
 */
function committedPlaces(refs: Refs, worktrees: readonly Worktree[], earlier: readonly Layer[]): Place[] {
  const local = refs.branches.filter(({ isFetched }) => !isFetched)
  const checkedOut = worktrees.map((one) => ({ ...placeOf(refs, one), tip: one.head ?? null }))
  const others = local.map(({ name, tip, isDefault }) => ({ branch: name, name, isMain: isDefault, tip }))
  const ours = new Set([...local.map(({ name }) => name), ...earlier.map(({ branch }) => branch)])
  const pushed = refs.branches.flatMap(({ name: fetched, tip, isFetched, isDefault }) => {
    const name = fetched.slice(`${refs.trunk?.remote}/`.length)
    const isAsLocal = local.some((one) => one.name === name && one.tip === tip)
    const isMain = checkedOut.some((one) => one.isMain && one.branch === name)
    return isFetched && !isDefault && ours.has(name) && !isAsLocal ? { branch: name, name, isMain, tip } : []
  })
  const all = [...pushed, ...checkedOut, ...others]
  const isDefault = ({ branch }: Omit<Place, 'key'>): boolean => branch === refs.trunk?.name
  return unique([...all.filter(isDefault), ...all.filter(({ isMain }) => isMain), ...all]).map((place) => ({
    ...place,
    key: `${pushed.some((one) => one === place) ? 'pushed' : 'branch'}-${digest(place.branch ?? place.tip ?? '')}`,
  }))
}

function placeOf({ trunk }: Refs, { top, gitDir, commonDir, branch }: Worktree): Omit<Place, 'key' | 'tip'> {
  const isMain = gitDir === commonDir || (branch !== undefined && branch === trunk?.name)
  return { branch: branch ?? null, name: branch ?? basename(top), isMain }
}

/** As they will be once the plan is written. */
function withPlan({ top, folder }: Worktree, written: Changes, planned: readonly Step[]): Changes {
  const stems = unique(planned.flatMap(pathsOf).filter(isCardPath).map(stemAt))
  if (stems.length === 0) return written
  const draft = new Draft(diskSnapshot(join(top, folder)))
  for (const step of planned) draft.take(step)
  const paths = stems.flatMap(cardPathsOf)
  const filesOf = (documents: readonly (Document | undefined)[]): CardFile[] =>
    documents.flatMap((document, at): CardFile[] => (document ? [[paths[at] as string, document]] : []))
  const before = readFiles(
    top,
    paths.map((path) => `HEAD:${joinPath(folder, path)}`),
  )
  const after = paths.map((path) => (kindOf(draft, path) === 'file' ? draft.read(path) : undefined))
  const plan = changesOf(filesOf(before), filesOf(after), () => [])
  const rest = withoutCards(written, new Set(stems))
  return { before: [...rest.before, ...plan.before], after: [...rest.after, ...plan.after], damaged: rest.damaged }
}

/** git does not ignore a file that it tracks, whatever the patterns say. */
function ignoredStems({ top, folder }: Worktree, versions: readonly Changes[]): string[] {
  const paths = versions.flatMap(({ after, damaged }) => [
    ...after.map(([path]) => path),
    ...damaged.flatMap(cardPathsOf),
  ])
  if (paths.length === 0) return []
  // `./` keeps a leading colon from being read as pathspec magic.
  const input = unique(paths).map((path) => `./${joinPath(folder, path)}\0`)
  const found = gitText(top, ['check-ignore', '--stdin', '-z'], input.join(''), { exitCodes: [0, 1] })
  return found.split('\0').slice(0, -1).map(stemAt)
}

/** A checkout on Windows has CRLF where the commits, and so the other clones, have LF. */
function withLineBreaksOfGit(changes: Changes): Changes {
  const breaks = new Map(changes.before.map(([path, text]) => [stemAt(path), lineBreakOf(text)]))
  const after = changes.after.map(([path, text]): [string, string] => [
    path,
    breaks.get(stemAt(path)) === '\r\n' ? text : text.replaceAll('\r\n', '\n'),
  ])
  return { ...changes, after }
}
