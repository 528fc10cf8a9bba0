// lefthook renames any other hook that it finds, whenever it installs or its configuration changes. A local
// configuration, kept out of git, has it run ours under the new name.

import { existsSync, lstatSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { git } from '../git/git.lazy.js'
import { realPath } from '../paths.js'
import { remove, type SetupChange, write } from '../setup-change.js'
import { OPENING } from './block.js'
import { type Hook, OLD } from './hook.js'
import { HOOK_NAMES, type HookName, type Layout, namesIn } from './hooks-dir.js'
import { lefthookConfigs, textOf } from './managers.js'
import { IN_HOOK } from './script.js'

/** lefthook reads only the first local configuration that it finds. It tries this name last, so ours hides no other. */
const LOCAL_CONFIG = '.config/lefthook-local.toml'
const HEADER = '# Written by `ouro-task-lint install`, and removed by `ouro-task-lint uninstall` unless edited.\n'
const EXCLUSION = `# Added by ouro-task-lint\n/${LOCAL_CONFIG}\n`

const commandFor = (name: HookName): string => `
[${name}.commands.ouro-task-lint-hook]
run = '''
# Nothing to do if our hook has started lefthook, or if the shared configuration has come to run the linter.
top=$(pwd -P)
[ "$${IN_HOOK}" != "$top" ] || exit 0
! git grep -q '^[^#]*ouro-task-lint.*--staged' -- ${lefthookConfigs('').join(' ')} || exit 0
hook=$(git rev-parse --git-path hooks)/${name}${OLD}
[ -x "$hook" ] || exit 0
while read -r line; do
  case $line in '${OPENING} '*) is_ours=1 ;; esac
done <"$hook"
# Our hook may call an earlier hook of lefthook's, which LEFTHOOK=0 turns off.
[ -z "$is_ours" ] || LEFTHOOK=0 ${IN_HOOK}=$top "$hook"
'''
`

/** The hooks that a local configuration of ours can have lefthook run. */
export function hooksForLefthook(top: string, hooks: readonly Hook[]): Hook[] {
  const folder = lstatSync(join(top, dirname(LOCAL_CONFIG)), { throwIfNoEntry: false })
  const isTheirs = (file: string): boolean => existsSync(file) && !isOurs(file)
  if (folder?.isDirectory() === false || lefthookConfigs('-local').some((name) => isTheirs(join(top, name)))) return []
  const shared = lefthookConfigs('').flatMap((name) => textOf(join(top, name)) ?? [])
  if (shared.length === 0) return []
  // lefthook takes over each hook that is named, which would leave one of the user's off after `uninstall`.
  return hooks.filter((hook) => hook.isRenamed || !hook.hasUserHook || shared.some((text) => text.includes(hook.name)))
}

/** Makes this working tree's local configuration run these hooks. With none, removes it. */
export function keepLocalConfig({ top, gitFolder }: Layout, hooks: readonly Hook[]): SetupChange[] {
  if (hooks.length === 0) return removeFrom(top)
  return [
    ...edit(excludeFile(gitFolder), (text) => (text.includes(EXCLUSION) ? text : EXCLUSION + text)),
    ...edit(join(top, LOCAL_CONFIG), () => HEADER + hooks.map(({ name }) => commandFor(name)).join('')),
  ]
}

/** From every working tree, as they share the hooks. */
export async function dropLocalConfigs({ top, gitFolder }: Layout): Promise<SetupChange[]> {
  const others = existsSync(join(gitFolder, 'worktrees')) ? await git(top, ['worktree', 'list', '--porcelain']) : ''
  const tops = new Set([top, ...(others.match(/(?<=^worktree ).*/gm) ?? []).map((path) => realPath(path))])
  return [...[...tops].flatMap(removeFrom), ...edit(excludeFile(gitFolder), (text) => text.replace(EXCLUSION, ''))]
}

function isOurs(file: string): boolean {
  return HOOK_NAMES.reduce((rest, name) => rest?.replace(commandFor(name), ''), textOf(file)) === HEADER
}

function removeFrom(top: string): SetupChange[] {
  const file = join(top, LOCAL_CONFIG)
  if (!isOurs(file)) return []
  const isAlone = namesIn(dirname(file)).every((name) => name === basename(file))
  return [remove(file), ...(isAlone ? [remove(dirname(file))] : [])]
}

function excludeFile(gitFolder: string): string {
  return realPath(join(gitFolder, 'info', 'exclude'))
}

/** A missing file counts as an empty one, before and after. */
function edit(file: string, change: (text: string) => string): SetupChange[] {
  const stats = lstatSync(file, { throwIfNoEntry: false })
  const before = stats && readFileSync(file)
  const text = before?.toString('latin1') ?? ''
  const after = change(text)
  if (after === text) return []
  return [after ? write(file, before, Buffer.from(after, 'latin1'), (stats?.mode ?? 0o644) & 0o7777) : remove(file)]
}
