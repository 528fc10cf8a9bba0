// The hook that has started this process.

import { join } from 'node:path'
import { checkoutOf, realPath } from '../paths.js'
import type { CheckedBoard } from './block.js'
import { hooksOf } from './hook.js'
import { layoutOf } from './hooks-dir.js'
import { updateNotice } from './notice.js'
import { IN_HOOK } from './script.js'

/** Its settings are read from its file, not from flags, so that hooks from an earlier release have them too. */
export class RunningHook {
  readonly #top = checkoutOf(realPath('.')) ?? realPath('.')
  #boards: Promise<CheckedBoard[]> | undefined

  /** `roots` are those that the hook has named. */
  constructor(private readonly roots: readonly string[]) {}

  /** What `install` recorded for a task root. Nothing where a hook manager or the user's own script calls us. */
  async boardAt(root: string): Promise<CheckedBoard | undefined> {
    this.#boards ??= layoutOf(this.#top).then(({ active }) =>
      hooksOf(active).flatMap((hook) =>
        hook.isRenamed && !process.env[IN_HOOK] ? [] : (hook.block?.settings.boards ?? []),
      ),
    )
    // A damaged record must not hide the commit's own result.
    const boards = await this.#boards.catch(() => [])
    return boards.find((board) => realPath(join(this.#top, board.root)) === realPath(root))
  }

  /** Whether the commit goes ahead whatever the exit code is. */
  async onlyWarns(): Promise<boolean> {
    const [root, another] = this.roots
    return root !== undefined && another === undefined && (await this.boardAt(root))?.warn === true
  }

  /** In a bundle, leaves the reason why the commit is blocked for the agent; with none, removes an earlier one. */
  notify(reason: string | undefined): void {
    updateNotice(this.#top, this.roots, reason)
  }
}
