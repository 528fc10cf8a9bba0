// What the other clones have published, as sources for the one board. It uses no network.

import type { Layer, Publication } from '../../sync/published.js'
import { unique } from '../../text/collect.js'
import type { Place } from '../../view/source.js'
import { CacheFile } from '../worktrees/cache.js'
import type { Changes } from '../worktrees/changes.js'
import type { SharedBoard } from './setting.js'
import { isOwn, type SyncState, trunkTip } from './state.js'
import { existing, notOnTrunk, revisions } from './trunk.js'

/** `tips` are the commits that are read as sources already. */
export function otherClones(board: SharedBoard, state: SyncState, tips: readonly string[]): [Place, Changes][] {
  const others = state.known.clones.filter((one) => !isOwn(state, one))
  if (others.length === 0) return []
  const { own, branches } = board.refs
  const local = branches.flatMap(({ tip, isDefault, isFetched }) => (isDefault && !isFetched ? tip : []))
  const trunks = unique([trunkTip(board, state), ...local])
  const cache = new CacheFile<Publication[]>(own.gitDir, 'clones', own.folder)
  const key = [state.tip, ...others.map(({ stamp }) => stamp), ...trunks, 'tips', ...tips].join()
  const read = (): Publication[] =>
    withoutFetched(
      own.top,
      trunks.reduce((left, tip) => notOnTrunk(own, tip, left), others),
      tips,
    )
  return (cache.read(key) ?? cache.write(key, read())).flatMap(({ user, layers }) =>
    layers.map((layer): [Place, Changes] => [placeOf(layer, user), layer]),
  )
}

/** Where git has brought a commit here, it knows better what came after it. */
function withoutFetched(top: string, clones: readonly Publication[], tips: readonly string[]): Publication[] {
  const here = existing(
    top,
    clones.flatMap(({ layers }) => layers.flatMap(({ tip }) => tip ?? [])),
  )
  const unread = new Set(here.length > 0 ? revisions(top, [], [...here, ...tips.map((tip) => `^${tip}`)]) : [])
  const isRead = ({ tip }: Layer): boolean => tip !== null && here.includes(tip) && !unread.has(tip)
  return clones.map((one) => ({ ...one, layers: one.layers.filter((layer) => !isRead(layer)) }))
}

function placeOf({ branch, name, isMain, time }: Layer, user: string): Place {
  const whose = user === '' ? 'another' : `${user}'s`
  return {
    branch,
    name: `${name} in ${whose} clone`,
    clone: user,
    root: null,
    isMain,
    tip: undefined,
    time: () => time,
  }
}
