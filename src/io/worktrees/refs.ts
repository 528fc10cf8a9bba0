// The branches that count as sources, and the commit that each worktree is at. git is asked only when a ref has changed.

import { readdirSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { branchOf, type Checkout } from '../git/checkout.js'
import { askGit, gitText } from '../git/run.js'
import { isFolder } from '../paths.js'
import { bestEffort } from '../write/entries.js'
import { CacheFile, type Watched, whileUnchanged } from './cache.js'
import type { Clone } from './clone.js'
import { movedBoardIn } from './moved-board.js'
import { hasOnlyOwnCommits, PULL_REQUESTS, pullRequestsAmong } from './outsiders.js'

const PULL_REQUEST = new RegExp(`^\\+?refs/${PULL_REQUESTS}`)

export interface Branch {
  /** `main`, or `origin/main`. */
  readonly name: string
  readonly tip: string
  readonly isDefault: boolean
  readonly isFetched: boolean
}

export interface Worktree extends Checkout {
  /** None before the first commit. */
  readonly head: string | undefined
  readonly branch: string | undefined
  /** Its task root, from its top. */
  readonly folder: string
}

export interface Refs {
  readonly own: Worktree
  /** Without those that hold an outsider's text, as one does that checks a pull request out. */
  readonly worktrees: readonly Worktree[]
  readonly branches: readonly Branch[]
  /** Whether this checkout is a source for the others. */
  readonly isOwnShared: boolean
  /** The default branch and the remote that it tracks. None where the main worktree's branch only stands in for it. */
  readonly trunk: { readonly name: string; readonly remote: string } | undefined
}

export function readRefs(clone: Clone): Refs {
  const { own, others, folder } = clone
  const key = [own, ...others].map(({ top }) => `${top} ${isFolder(join(top, folder))}`).join('\n')
  const read = (): Watched<Refs> => ({ value: askForRefs(clone), watched: refFiles(clone) })
  return whileUnchanged(new CacheFile(own.gitDir, 'refs', folder), key, own.commonDir, read)
}

/** From the common git directory. git replaces a ref's file, and so changes its folder. */
export function refFiles({ own, others }: Clone): string[] {
  const { commonDir } = own
  const withFolders = (folder: string): string[] => [
    folder,
    ...(bestEffort(() => readdirSync(join(commonDir, folder), { withFileTypes: true })) ?? []).flatMap((entry) =>
      entry.isDirectory() ? withFolders(`${folder}/${entry.name}`) : [],
    ),
  ]
  const ofWorktree = ({ gitDir }: Checkout): string[] =>
    ['HEAD', 'reftable', 'rebase-merge', 'rebase-apply'].map((name) => join(relative(commonDir, gitDir), name))
  const shared = [
    'config',
    'packed-refs',
    'reftable',
    'shallow',
    ...['refs/heads', 'refs/remotes'].flatMap(withFolders),
  ]
  // With reftable, `refs/heads` is a file.
  return [...shared, ...[own, ...others].flatMap(ofWorktree)]
}

function askForRefs({ own, others, folder }: Clone): Refs {
  const format = '--format=%(objectname) %(refname) %(symref)'
  const refs = gitText(own.top, ['for-each-ref', format, 'refs/heads', 'refs/remotes'])
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split(' ') as [tip: string, name: string, target: string])
  const checkouts = [own, ...others]
  const names = checkouts.map(({ gitDir, commonDir }) =>
    gitDir === commonDir ? 'main-worktree/HEAD\n' : `worktrees/${basename(gitDir)}/HEAD\n`,
  )
  const heads = gitText(own.top, ['cat-file', '--batch-check=%(objectname)'], names.join('')).split('\n')
  const [here, ...worktrees] = checkouts.map((checkout, at): Worktree => {
    const head = heads[at]?.match(/^\w+$/)?.[0]
    const moved = at > 0 && head && !isFolder(join(checkout.top, folder)) && movedBoardIn(own.top, head, folder)
    return {
      ...checkout,
      head,
      branch: bestEffort(() => branchOf(checkout)),
      folder: typeof moved === 'string' ? moved : folder,
    }
  }) as [Worktree, ...Worktree[]]

  const config = refs.length > 1 ? configOf(own.top) : []
  const setting = (key: string): string | undefined => config.findLast(([name]) => name === key)?.[1]
  const has = (name: string | undefined): boolean =>
    refs.some(([, ref]) => ref === `refs/heads/${name}` || ref === `refs/remotes/origin/${name}`)
  const main = [here, ...worktrees].find(({ gitDir }) => gitDir === own.commonDir)?.branch
  const remoteHeads = refs.filter(([, , target]) => target).sort(([, a]) => (a.includes('/origin/') ? -1 : 0))
  const knownName =
    remoteHeads.map(([, ref, target]) => target.slice(ref.length - 'HEAD'.length))[0] ??
    [setting('init.defaultbranch'), 'main', 'master'].find(has)
  const defaultName = knownName ?? main
  const remote = setting(`branch.${defaultName}.remote`) ?? 'origin'
  const fetched = `refs/remotes/${remote}/`
  const pullRequests = config.flatMap(([key, value]) =>
    key === `remote.${remote}.fetch` && PULL_REQUEST.test(value) ? value.replace(/^.*:|\*.*/g, '') : [],
  )
  const untracked = refs.flatMap(([, ref]) => {
    const name = /^refs\/heads\/(.*)/.exec(ref)?.[1]
    return name === undefined || name === defaultName || setting(`branch.${name}.merge`) ? [] : ref
  })
  const reviews = pullRequestsAmong(own.top, untracked)
  const isOurs = (ref: string): boolean => {
    if (!ref.startsWith('refs/heads/'))
      return ref.startsWith(fetched) && !pullRequests.some((one) => ref.startsWith(one))
    const [from = remote, merge = ''] = ['remote', 'merge'].map((key) => setting(`branch.${ref.slice(11)}.${key}`))
    const isReview = PULL_REQUEST.test(merge) || (merge !== '' && !isOurs(merge.replace('refs/heads/', fetched)))
    return [remote, '.'].includes(from) && !isReview && !reviews.has(ref)
  }
  const branches = refs.flatMap(([tip, ref, target]) => {
    const isDefault = ref === `refs/heads/${defaultName}` || ref === fetched + defaultName
    return !target && isOurs(ref)
      ? { name: ref.replace(/^refs\/\w+\//, ''), tip, isDefault, isFetched: ref.startsWith(fetched) }
      : []
  })
  const tips = branches.map(({ tip }) => tip)
  const local = branches.flatMap(({ name, isFetched }) => (isFetched ? [] : `refs/heads/${name}`))
  const isSource = ({ top, head, branch }: Worktree): boolean =>
    branch === undefined ? !head || hasOnlyOwnCommits(top, head, tips, local) : isOurs(`refs/heads/${branch}`)
  const trunk = knownName === undefined ? undefined : { name: knownName, remote }
  return { own: here, worktrees: worktrees.filter(isSource), branches, isOwnShared: isSource(here), trunk }
}

function configOf(top: string): [key: string, value: string][] {
  const keys = String.raw`^(branch\..*\.(remote|merge)|remote\..*\.fetch|init\.defaultbranch)$`
  const entries = askGit(top, ['config', '-z', '--get-regexp', keys])?.split('\0') ?? []
  return entries.map((entry) => [...entry.split('\n'), ''].slice(0, 2) as [string, string])
}
