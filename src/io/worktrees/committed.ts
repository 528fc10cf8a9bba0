// What other branches have committed and this one lacks. It depends on commit ids alone, so it is cached by them, and
// the number of calls to git does not grow with the branches.

import { join } from 'node:path'
import { cardPathsOf, stemAt } from '../../board/places.js'
import { idOfCard } from '../../record/record.js'
import { unique } from '../../text/collect.js'
import { join as joinPath } from '../../text/paths.js'
import { lineOf } from '../git/checkout.js'
import { listTree, readBlobs, readFiles } from '../git/objects.js'
import { askGit, gitText } from '../git/run.js'
import { type Branching, branchDiffs } from './branch-diffs.js'
import { CacheFile } from './cache.js'
import { type CardFile, type Changes, changesOf } from './changes.js'
import type { Worktree } from './refs.js'
import type { ChangedFile } from './squashed.js'

const MOST_EARLIER_VERSIONS = 20

export interface Committed {
  /** In the order of the tips, and only of those that change a card. */
  readonly changes: [tip: string, changes: Changes][]
  /** When each tip, and this branch's own, was committed, in milliseconds. */
  readonly times: Readonly<Record<string, number>>
}

/** Each tip is compared with what HEAD and the tips before it have, as if they were merged in turn. Each `use` has its own cache. */
export function readCommitted(
  own: Worktree,
  tips: readonly string[],
  trunk: readonly string[],
  use = 'view',
): Committed {
  const { top, gitDir, commonDir, folder, head } = own
  const cache = new CacheFile<Committed>(gitDir, `committed-${use}`, folder)
  // A deeper fetch gives the same commits more ancestors.
  const key = [head, ...tips, 'trunk', ...trunk, lineOf(join(commonDir, 'shallow'))].join(' ')
  const known = cache.read(key)
  if (known) return known

  const list = (options: readonly string[], revisions: readonly string[]): string[][] =>
    gitText(top, ['rev-list', '--ignore-missing', ...options, '--stdin'], revisions.map((one) => `${one}\n`).join(''))
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split(' '))
  const heads = head === undefined ? [] : [head]
  const times = list(['--no-walk', '--timestamp'], [...heads, ...tips]).map(([time, id]) => [id, Number(time) * 1000])
  const lacking = list(['--parents'], [...tips, ...heads.map((id) => `^${id}`)])
  const diffs = branchDiffs(
    own,
    branchings(tips, new Map(lacking.map(([id = '', ...parents]) => [id, parents]))),
    trunk,
    use,
  )

  const blobs = readBlobs(
    top,
    diffs.flatMap(({ files }) => files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())),
  )
  // With no commit in common, as in a shallow clone, only a record shows that a card is later, and nothing that it is new.
  const isUnrelated = diffs.some(({ base }) => base === undefined)
  const stems = new Set(head && isUnrelated ? [...listTree(top, head, folder).keys()].map(stemAt) : [])
  const isKnown = ({ path, after = '' }: ChangedFile): boolean => {
    const { frontmatter } = blobs.get(after) ?? {}
    return !head || (stems.has(stemAt(path)) && !!frontmatter && idOfCard(frontmatter) !== undefined)
  }
  const changes = diffs.map(({ tip, base, files: all }): [string, Changes] => {
    const files = base === undefined ? all.filter(isKnown) : all
    const side = (name: 'before' | 'after'): CardFile[] =>
      files.flatMap((file) => [blobs.get(file[name] ?? '') ?? []].flat().map((one): CardFile => [file.path, one]))
    return [tip, changesOf(side('before'), side('after'), (stem) => earlierVersions(own, tip, stem))]
  })
  return cache.write(key, { changes, times: Object.fromEntries(times) })
}

/** `parents` has the commits that HEAD lacks. A tip that is an ancestor of an earlier one is left out. */
function branchings(tips: readonly string[], parents: Map<string, readonly string[]>): Branching[] {
  return tips.flatMap((tip) => {
    if (!parents.has(tip)) return []
    const reached = new Set([tip])
    for (const commit of reached) for (const parent of parents.get(commit) ?? []) reached.add(parent)
    return { tip, forks: [...reached].filter((commit) => !parents.delete(commit)) }
  })
}

/** Newest first. */
function earlierVersions({ top, folder }: Worktree, tip: string, stem: string): CardFile[] {
  const paths = cardPathsOf(stem)
  const pathspecs = paths.map((path) => `:(literal)${joinPath(folder, path)}`)
  const commits = askGit(top, ['rev-list', `--max-count=${MOST_EARLIER_VERSIONS}`, tip, '--', ...pathspecs]) ?? ''
  const names = unique(commits.split('\n')).flatMap((commit) => paths.map((path) => ({ commit, path })))
  return readFiles(
    top,
    names.map(({ commit, path }) => `${commit}:${joinPath(folder, path)}`),
  ).flatMap((document, at): CardFile[] => (document ? [[names[at]?.path ?? '', document]] : []))
}
