// Whether a board is shared. The default branch decides, so a branch that is checked out to be reviewed cannot.

import { join } from 'node:path'
import type { Document } from '../../card/document.js'
import { CONFIG_FILES, syncIn } from '../../config/config.js'
import { join as joinPath } from '../../text/paths.js'
import { readDocument } from '../disk.js'
import { readFiles } from '../git/objects.js'
import { CacheFile } from '../worktrees/cache.js'
import type { Refs, Worktree } from '../worktrees/refs.js'

export interface SharedBoard {
  readonly refs: Refs
  /** The meeting place. */
  readonly remote: string
  readonly trunk: NonNullable<Refs['trunk']>
}

/** `null` where the configuration cannot be read. */
type Setting = string | undefined | null

export function sharedBoardOf(refs: Refs): SharedBoard | undefined {
  const remote = remoteOf(refs)
  return remote && refs.trunk ? { refs, remote, trunk: refs.trunk } : undefined
}

export function settingOn({ top, folder }: Pick<Worktree, 'top' | 'folder'>): Setting {
  return settingIn(CONFIG_FILES.map((name) => readDocument(join(top, folder, name))))
}

/** A typing mistake in the configuration must not turn it off unnoticed, so its last commit then counts. */
function remoteOf(refs: Refs): Setting {
  const { own, worktrees, branches, trunk } = refs
  const [local, fetched] = [trunk?.name, `${trunk?.remote}/${trunk?.name}`].map(
    (name) => branches.find((one) => one.isDefault && one.name === name)?.tip,
  )
  const worktree = local ? [own, ...worktrees].find(({ branch }) => branch === trunk?.name) : undefined
  const onDisk = worktree ? settingOn(worktree) : null
  if (onDisk !== null) return onDisk
  const [inLocal, inFetched] = committedSettings(own, [local, fetched])
  if (inLocal === null) return inFetched
  // Whoever starts each branch from the fetched default branch has a local one that is out of date.
  return inLocal ?? (inFetched && inFetched === settingOn(own) ? inFetched : undefined)
}

function committedSettings({ top, commonDir, folder }: Worktree, tips: readonly (string | undefined)[]): Setting[] {
  if (!tips.some(Boolean)) return []
  const cache = new CacheFile<{ readonly setting?: Setting }[]>(commonDir, 'sync-setting', folder)
  const read = (): { setting: Setting }[] => {
    const names = tips.flatMap((tip) => (tip ? CONFIG_FILES.map((name) => `${tip}:${joinPath(folder, name)}`) : []))
    const documents = readFiles(top, names)
    return tips.map((tip) => ({ setting: tip ? settingIn(documents.splice(0, CONFIG_FILES.length)) : null }))
  }
  return (cache.read(tips.join()) ?? cache.write(tips.join(), read())).map(({ setting }) => setting)
}

function settingIn(documents: readonly (Document | undefined)[]): Setting {
  const document = documents.find(Boolean)
  try {
    return document && syncIn(document.text)
  } catch {
    return null
  }
}
