// What other branches have committed and this one lacks. It depends on commit ids alone, so it is cached by them, and
// the number of calls to git does not grow with the branches.

import { join } from 'node:path'
import { isSameState } from '../../tasks/claim-state.js'
import {
  type Commit,
  type IsAncestor,
  type StateChange,
  type UnmergedVersion,
  unmergedVersions,
  versionsIn,
  withoutCopied,
} from '../../tasks/unmerged.js'
import { cached, groupBy, unique } from '../../text/collect.js'
import { join as joinPath } from '../../text/paths.js'
import { lineOf } from '../git/checkout.js'
import { listTree } from '../git/objects.js'
import { askGit, gitText } from '../git/run.js'
import { CacheFile } from './cache.js'
import { type CardBlob, cardBlob, cardPathspecs, readStates } from './card-blobs.js'
import type { Clone } from './clone.js'

/** In `diff-tree -z`, a commit's id, or a file with its modes and blobs before and after. */
const DIFF_ENTRY = /(?:\w+|:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+))\0/g

export interface Committed {
  readonly versions: readonly UnmergedVersion[]
  /** When each tip, and this branch's own, was committed, in milliseconds. */
  readonly times: Readonly<Record<string, number>>
}

/** Which versions the history of one commit has a copy of. */
interface Search {
  readonly head: string
  readonly isFound: Readonly<Record<string, boolean>>
}

export function readCommitted(clone: Clone, head: string | undefined, allTips: readonly string[]): Committed {
  const { top, gitDir } = clone.own
  const tips = unique(allTips.filter((tip) => tip !== head)).sort()
  const cache = new CacheFile<Committed>(gitDir, 'committed', clone.folder)
  const key = [head, ...tips, depthOf(clone)].join(' ')
  const known = cache.read(key)
  if (known) return known

  const own = head === undefined ? [] : [head]
  const times = Object.fromEntries(
    listCommits(top, [...own, ...tips], '--no-walk').map((one) => [one.id, one.committed]),
  )
  const answers = new Map<string, boolean>()
  const isAncestor = (ancestor: string, commit: string): boolean =>
    cached(answers, ancestor + commit, () => askGit(top, ['merge-base', '--is-ancestor', ancestor, commit]) === '')

  const lacking = tips.length === 0 ? [] : listCommits(top, [...tips, ...own.map((id) => `^${id}`)])
  let versions = unmergedVersions(withChanges(clone, lacking), tips, isAncestor)
  if (head !== undefined && versions.length > 0) versions = withoutThoseIn(clone, head, versions)
  if (head !== undefined && versions.length > 0) versions = withoutThoseOnceIn(clone, head, versions, isAncestor)
  return cache.write(key, { versions, times })
}

/** A deeper fetch gives the same commits more ancestors. */
function depthOf({ own }: Clone): string {
  return lineOf(join(own.commonDir, 'shallow')) ?? ''
}

function stemsOf(versions: readonly UnmergedVersion[]): Set<string> {
  return new Set(versions.map(({ stem }) => stem))
}

/** Most branches that were squashed and left behind end here, and need no search of this branch's history. */
function withoutThoseIn({ own, folder }: Clone, head: string, versions: UnmergedVersion[]): UnmergedVersion[] {
  const stems = stemsOf(versions)
  const blobs = [...listTree(own.top, head, folder)]
    .flatMap(([path, { mode, id }]) => cardBlob(folder, joinPath(folder, path), mode, id) ?? [])
    .filter(({ stem }) => stems.has(stem))
  const stateOf = readStates(own.top, blobs)
  const byStem = groupBy(blobs, ({ stem }) => stem)
  return versions.filter(({ stem, state }) => !isSameState(state, stateOf(byStem.get(stem))))
}

/**
 * A squash or a rebase may have brought a version here, and a later commit changed the card again. An abandoned branch
 * would cost a search of all history since at each commit, so the search goes on from where the last one ended.
 */
function withoutThoseOnceIn(
  clone: Clone,
  head: string,
  versions: readonly UnmergedVersion[],
  isAncestor: IsAncestor,
): UnmergedVersion[] {
  const cache = new CacheFile<Search>(clone.own.gitDir, 'searched', clone.folder)
  const last = cache.read(depthOf(clone))
  const earlier: Search = last && (last.head === head || isAncestor(last.head, head)) ? last : { head, isFound: {} }
  const idOf = ({ commit, stem }: UnmergedVersion): string => `${commit.id} ${stem}`
  const search = (wasFound: false | undefined, ...revisions: string[]): UnmergedVersion[] => {
    const sought = versions.filter((version) => earlier.isFound[idOf(version)] === wasFound)
    if (sought.length === 0) return []
    const since = sought.reduce((time, { commit }) => Math.min(time, commit.authored), Infinity)
    const ours = listCommits(clone.own.top, revisions, `--max-age=${since / 1000}`)
    return withoutCopied(sought, versionsIn(withChanges(clone, ours, stemsOf(sought))), isAncestor)
  }
  const left = new Set([...search(undefined, head), ...search(false, head, `^${earlier.head}`)])
  cache.write(depthOf(clone), { head, isFound: Object.fromEntries(versions.map((one) => [idOf(one), !left.has(one)])) })
  return versions.filter((version) => left.has(version))
}

type ListedCommit = Omit<Commit, 'parents'> & { readonly parents: readonly string[] }

/** Parents first. A branch whose commit is missing from the repository is passed over. */
function listCommits(top: string, revisions: readonly string[], ...limits: string[]): ListedCommit[] {
  const options = ['--ignore-missing', '--topo-order', '--reverse', '--format=%H %at %ct %P', ...limits]
  const text = gitText(top, ['rev-list', ...options, '--stdin'], revisions.map((one) => `${one}\n`).join(''))
  return Array.from(text.matchAll(/^(\w+) (\d*) (\d*) (.*)$/gm), ([, id = '', authored, committed, parents = '']) => ({
    id,
    authored: Number(authored) * 1000,
    committed: Number(committed) * 1000,
    parents: parents.split(' '),
  }))
}

function withChanges({ own, folder }: Clone, commits: readonly ListedCommit[], stems?: ReadonlySet<string>): Commit[] {
  if (commits.length === 0) return []
  const pairs = commits.flatMap(({ id, parents }) => parents.map((parent) => `${`${id} ${parent}`.trim()}\n`))
  const options = ['--stdin', '--always', '--root', '-r', '-z', '--no-renames']
  const text = gitText(own.top, ['diff-tree', ...options, '--', ...cardPathspecs(folder)], pairs.join(''))

  const diffs: Record<keyof StateChange, CardBlob[]>[] = []
  const wanted = (blob: CardBlob | undefined): CardBlob[] => (blob && (stems?.has(blob.stem) ?? true) ? [blob] : [])
  for (const [, oldMode = '', mode = '', oldId = '', id = '', path] of text.matchAll(DIFF_ENTRY)) {
    if (path === undefined) diffs.push({ before: [], after: [] })
    else {
      diffs.at(-1)?.before.push(...wanted(cardBlob(folder, path, oldMode, oldId)))
      diffs.at(-1)?.after.push(...wanted(cardBlob(folder, path, mode, id)))
    }
  }
  const stateOf = readStates(
    own.top,
    diffs.flatMap(({ before, after }) => [...before, ...after]),
  )
  const changes = diffs.map((diff) => {
    const [before, after] = [groupBy(diff.before, ({ stem }) => stem), groupBy(diff.after, ({ stem }) => stem)]
    const all = unique([...before.keys(), ...after.keys()]).map((stem): [string, StateChange] => [
      stem,
      { before: stateOf(before.get(stem)), after: stateOf(after.get(stem)) },
    ])
    return new Map(all.filter(([, change]) => !isSameState(change.before, change.after)))
  })
  let next = 0
  return commits.map((commit) => ({
    ...commit,
    parents: commit.parents.map((id) => ({ id, changes: changes[next++] ?? new Map() })),
  }))
}
