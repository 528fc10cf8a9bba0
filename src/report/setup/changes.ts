// Changes to files outside the board, which `init`, `install` and `uninstall` make.

import type { SetupChange } from '../../io/setup-change.js'
import { patchOf } from '../../text/patch.lazy.js'
import { printable } from '../../text/printable.js'

/** An absolute path, as the reader would open it. */
export type ShowPath = (path: string) => string

export interface SetupChangeJson {
  readonly action: SetupChange['action']
  /** From the current folder. */
  readonly path: string
  /** Where a move starts. */
  readonly from?: string | undefined
}

export function changeLines(changes: readonly SetupChange[], dryRun: boolean, shown: ShowPath): string[] {
  return changes.map((change) => `${dryRun ? 'would ' : ''}${changeText(change, shown)}`)
}

export function changesJson(changes: readonly SetupChange[], shown: ShowPath): SetupChangeJson[] {
  return changes.map(({ action, path, from }) => ({ action, path: shown(path), from: from && shown(from) }))
}

function changeText({ action, path, from, summary }: SetupChange, shown: ShowPath): string {
  if (summary) return `${summary} in ${shown(path)}`
  if (action === 'start-husky') return `run husky, which sets core.hooksPath to ${shown(path)}`
  if (action === 'stop-husky') return 'unset core.hooksPath'
  return `${action} ${from ? `${shown(from)} -> ` : ''}${shown(path)}`
}

export function changesDiff(changes: readonly SetupChange[], shown: ShowPath): string {
  const patches = changes.map(({ path, content }) => {
    if (!content) return ''
    const { before, after } = content
    const name = printable(shown(path))
    return patchOf(before ? `a/${name}` : '/dev/null', `b/${name}`, before?.toString() ?? '', after.toString(), 2)
  })
  return patches.join('')
}
