// Where a repository's hooks are.

import { accessSync, constants, existsSync, readdirSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { git } from '../git/git.lazy.js'
import { Repository } from '../git/repository.js'
import { isFolder, pathInside, realPath } from '../paths.js'

export const HOOK_NAMES = ['pre-commit', 'pre-merge-commit'] as const
export type HookName = (typeof HOOK_NAMES)[number]

/** Attributes for a committed folder of hooks. Under `core.autocrlf`, git would check them out as no shell reads them. */
export const KEEP_LF = [
  '# ouro-task-lint needs these hooks to keep their line endings.',
  ...HOOK_NAMES.map((name) => `/${name} text eol=lf`),
]

/** A folder of hooks. git runs plain ones as programs, and husky runs its own as shell scripts. */
export interface HooksDir {
  readonly manager: 'plain' | 'husky'
  readonly folder: string
  /** Where a hook of the user's is kept while ours replaces it. Beside `folder`, so that relative paths still hold. */
  readonly backupDir: string
  /** Whether other repositories may run these hooks too. */
  readonly isShared: boolean
  /** Whether it is in the working tree, from where it may be committed. */
  readonly isInTree: boolean
}

export interface Layout {
  readonly top: string
  /** The one that all worktrees share. */
  readonly gitFolder: string
  /** `.git/hooks`. */
  readonly standard: HooksDir
  readonly husky: HooksDir
  /** The one in force. */
  readonly active: HooksDir
  readonly hasHooksPath: boolean
}

export async function layoutOf(path: string): Promise<Layout> {
  const { top } = Repository.open(path)
  const [paths, setting] = await Promise.all([
    git(top, ['rev-parse', '--git-common-dir', '--git-path', 'hooks']),
    git(top, ['config', '--show-scope', '--type=path', '--default=', '--get', 'core.hooksPath']),
  ])
  const [gitFolder = '', hooks = ''] = paths.split('\n').map((line) => realPath(resolve(top, line)))
  const [scope, hooksPath = ''] = setting.trimEnd().split('\t')

  const mainTop = basename(gitFolder) === '.git' ? dirname(gitFolder) : gitFolder
  const isForAll = isAbsolute(hooksPath) && (scope === 'global' || scope === 'system')
  const dirAt = (manager: HooksDir['manager'], folder: string): HooksDir => {
    const backupDir = `${folder}.before-ouro-task-lint`
    const isOutside = [top, mainTop].every((own) => pathInside(own, backupDir) === undefined)
    const isShared = isOutside || (isForAll && pathInside(folder, hooks) !== undefined)
    const isInTree = pathInside(top, folder) !== undefined && pathInside(gitFolder, folder) === undefined
    return { manager, folder, backupDir, isShared, isInTree }
  }

  const isHusky = basename(hooks) === '_' && (basename(dirname(hooks)) === '.husky' || existsSync(join(hooks, 'h')))
  const active = isHusky ? dirAt('husky', dirname(hooks)) : dirAt('plain', hooks)
  return {
    top,
    gitFolder,
    standard: dirAt('plain', realPath(join(gitFolder, 'hooks'))),
    husky: isHusky ? active : dirAt('husky', realPath(join(top, '.husky'))),
    active,
    hasHooksPath: hooksPath !== '',
  }
}

/** Follows a symbolic link, as git does for its hooks. */
export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).sort() : []
}

/** The files in a folder that git may run. */
export function programsIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => !name.includes('.'))
    .map((name) => join(folder, name))
    .filter((file) => !isFolder(file) && isExecutable(file))
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK)
    return true
  } catch {
    return false
  }
}
