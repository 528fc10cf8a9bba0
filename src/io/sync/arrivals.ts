// What has been fetched is checked before anything relies on it. Whoever may push can have written it.

import { stemAt } from '../../board/places.js'
import { Document } from '../../card/document.js'
import { filesOf, publishedIn } from '../../sync/files.js'
import { follows, type Layer, NOTHING_PUBLISHED, type Published, withRestored } from '../../sync/published.js'
import { unique } from '../../text/collect.js'
import { type CardFile, changesOf } from '../worktrees/changes.js'
import { readCommit } from './commits.js'
import type { SyncState } from './state.js'

export interface Arrival extends Pick<SyncState, 'known' | 'isIntact'> {
  readonly hasUnreadable: boolean
}

/** `tip` is where the remote's ref is now. */
export function readArrival(top: string, tip: string | null, last: SyncState): Arrival {
  const { files, hasOthers } = tip === null ? { files: new Map(), hasOthers: false } : readCommit(top, tip)
  const { unreadable, ...fetched } = tip === null ? { ...NOTHING_PUBLISHED, unreadable: [] } : publishedIn(files)
  const isNext = last.isIntact && follows(fetched, last.known)
  const lost = last.known.clones.filter(({ id }) => !isNext || unreadable.some((one) => one === id))
  const known = withRestored(checked(fetched, last.known), lost)
  const wanted = tip === null && known.clones.length === 0 ? files : filesOf(known)
  const isIntact =
    !hasOthers && wanted.size === files.size && [...wanted].every(([path, text]) => files.get(path) === text)
  return { known, isIntact, hasUnreadable: unreadable.length > 0 }
}

/** A damaged card counts as it last arrived. */
function checked(fetched: Published, known: Published): Published {
  const documents = (files: Layer['after']): CardFile[] => files.map(([path, text]) => [path, Document.fromText(text)])
  const clones = fetched.clones.map((clone) => {
    const earlier = known.clones.find(({ id }) => id === clone.id)?.layers ?? []
    const layers = clone.layers.map((layer) => {
      const last = earlier.find(({ key }) => key === layer.key)?.after ?? []
      const lastOf = (stem: string): CardFile[] => documents(last.filter(([path]) => stemAt(path) === stem))
      // Only cards are published, so a file that no longer says that it is one is damaged too.
      const after = documents(layer.after)
      const changes = changesOf(documents(layer.before), after, lastOf, true)
      return { ...layer, ...changes, damaged: unique([...layer.damaged, ...changes.damaged]) }
    })
    return { ...clone, layers }
  })
  return { ...fetched, clones }
}
