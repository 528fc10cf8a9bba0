import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { TaskLintError } from '../../errors.js'
import { git } from '../git/git.lazy.js'
import { relativePath } from '../paths.js'
import type { SetupChange } from '../setup-change.js'
import type { Layout } from './hooks-dir.js'
import { loadHusky } from './husky.lazy.js'

/** What a fresh clone or a new worktree lacks until husky has run there. */
export async function startHusky({ top, husky, active }: Layout): Promise<SetupChange[]> {
  const path = join(husky.folder, '_')
  if (active === husky && existsSync(join(path, 'h'))) return []
  const setUp = await loadHusky().catch(() => {
    throw new TaskLintError('refused', 'this copy of ouro-task-lint comes without husky; run install from the package')
  })
  const perform = (): void => {
    const start = process.cwd()
    // husky works on the current folder, and returns its complaint instead of throwing it.
    process.chdir(top)
    try {
      const complaint = setUp(relativePath(top, husky.folder))
      if (complaint) throw new TaskLintError('refused', `husky: ${complaint.trim()}`)
    } finally {
      process.chdir(start)
    }
  }
  return [{ action: 'start-husky', path, perform }]
}

export function stopHusky({ top, husky }: Layout): SetupChange {
  const perform = async (): Promise<void> => {
    await git(top, ['config', '--local', '--unset', 'core.hooksPath'])
  }
  return { action: 'stop-husky', path: join(husky.folder, '_'), perform }
}
