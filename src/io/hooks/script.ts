// The shell code of a hook. It may be committed, so it holds no path of one machine, and it has to work under `sh -e`
// with nothing but git on PATH.

import { basename, dirname } from 'node:path'
import { quote } from 'shlex'
import { COLLECTIONS } from '../../card/format.js'
import { ATTRIBUTES } from './attributes.js'
import type { CheckedBoard } from './block.js'
import { COPIED_LINTER, FOR_EACH_NODE, NODE_VERSION, NODE_WORKS, PACKAGE_LINTER, SET_COPY } from './find-node.js'
import { HOOK_NAMES, type HookName, type HooksDir } from './hooks-dir.js'
import { BUNDLE_MARK, headingOf, NOTICE_FILE, NOTICE_PREFIX, noticeJson } from './notice.js'

/** Holds the top of the working tree, for lefthook and the linter to see that our hook is running there. */
export const IN_HOOK = 'OURO_TASK_LINT_HOOK'

const ANY_BOARD = COLLECTIONS.map((collection) => `':(glob)**/${collection}/**'`).join(' ')
const OWN_CARDS = COLLECTIONS.map((collection) => `":(literal)$1/${collection}"`).join(' ')

const CHECK = `\
ouro_task_lint() (
  unset GIT_LITERAL_PATHSPECS GIT_GLOB_PATHSPECS GIT_NOGLOB_PATHSPECS GIT_ICASE_PATHSPECS
  # A merge can lose what the other side has brought, and so leave the board as it is in HEAD.
  unchanged() {
    git diff --cached --quiet --no-ext-diff --no-textconv -- "$@" 2>/dev/null || return
    git diff --quiet --no-ext-diff --no-textconv HEAD...MERGE_HEAD -- "$@" 2>/dev/null || [ $? != 1 ]
  }
  unchanged ":(literal)$1" ${ANY_BOARD} && exit
  # If this board has no cards any more, the one that has changed may be where it has moved to.
  unchanged ":(literal)$1" && [ -n "$(git ls-files -- ${OWN_CARDS})" ] && exit
  say() { printf 'ouro-task-lint: %s\\n' "$@" >&2; }
  ${SET_COPY}
  linter=${PACKAGE_LINTER}
  [ -f "$linter" ] || linter=${COPIED_LINTER}
  if [ ! -f "$linter" ]; then
    say 'the linter is neither in node_modules nor under .git; run "ouro-task-lint install" in this repository' "$2"
    exit 2
  fi
${FOR_EACH_NODE.replace(/^/gm, '  ')}
    "$node" "$linter" --staged --root="$1" && exit
    status=$?
    ${NODE_WORKS} || continue
    [ "$status" = 1 ] || say 'this commit could not be checked, for the reason above' "$2"
    exit "$status"
  done
  say 'found no Node.js ${NODE_VERSION} or later; put node on PATH, or run "ouro-task-lint install" again' "$2"
  exit 2
)
`

/** The linter leaves a notice with the details. This one is for when it could not run. */
const FALLBACK_NOTICE = noticeJson(`${headingOf([])}the hook failed; run git commit in the bundle to see why.`, '%s')

const CONCLUSION = `\
# The Ouroboros daemon drops a blocked commit's output, and shows this file to the agent instead.
if [ -n "$ouro_blocked" ]; then
  [ ! -f ${BUNDLE_MARK} ] || (
    set -C
    command -p mkdir -p ${dirname(NOTICE_FILE)} &&
      printf '${FALLBACK_NOTICE}\\n' "$(command -p date -u +%Y-%m-%dT%H:%M:%SZ)" >${NOTICE_FILE}
  ) 2>/dev/null || :
  exit 1
fi
if [ -f ${NOTICE_FILE} ] && IFS= read -r ouro_notice <${NOTICE_FILE}; then
  case $ouro_notice in '{"error":"${NOTICE_PREFIX}'*) command -p rm -f ${NOTICE_FILE} || : ;; esac
fi
`

/** The user's own hook goes first: it may change what is staged, and its `exit 0` or `exec` then cannot skip ours. */
export function scriptOf(dir: HooksDir, name: HookName, boards: readonly CheckedBoard[], hasBackup: boolean): string {
  const steps = (hasBackup ? backupRunner(dir, name) : '') + verdict(boards)
  return [
    '# `ouro-task-lint install` rewrites the lines between these marks; `ouro-task-lint uninstall` removes them.\n',
    CHECK,
    dir.manager === 'husky' ? afterRestOfFile(steps) : steps,
  ].join('')
}

function verdict(boards: readonly CheckedBoard[]): string {
  const calls = boards.map(({ root, warn }) =>
    warn
      ? `ouro_task_lint ${quote(root)} 'the board was not checked' || echo 'ouro-task-lint: only a warning; the commit goes ahead' >&2\n`
      : `ouro_task_lint ${quote(root)} 'to commit without the check, pass --no-verify to git' || ouro_blocked=1\n`,
  )
  return `ouro_blocked=\n${calls.join('')}${CONCLUSION}`
}

function backupRunner(dir: HooksDir, name: HookName): string {
  const kept = `"$ouro_kept/${name}"`
  return `\
# The hook that was here before keeps its name, its depth and, through links, its neighbors: it may look at its $0.
case $0 in */*) ouro_hooks=\${0%/*} ;; *) ouro_hooks=. ;; esac
ouro_kept=$ouro_hooks/../${quote(basename(dir.backupDir))}
for ouro_entry in "$ouro_hooks"/* "$ouro_hooks"/.[!.]*; do
  ouro_name=\${ouro_entry##*/}
  case $ouro_name in ${HOOK_NAMES.join(' | ')} | ${ATTRIBUTES} | *.sample) continue ;; esac
  [ ! -e "$ouro_entry" ] || [ -e "$ouro_kept/$ouro_name" ] ||
    MSYS=winsymlinks:nativestrict ln -s ../${quote(basename(dir.folder))}/"$ouro_name" "$ouro_kept/" 2>/dev/null || :
done
${dir.manager === 'husky' ? `[ ! -f ${kept} ] || sh -e ${kept}` : `[ ! -x ${kept} ] || ${IN_HOOK}=$(pwd -P) ${kept}`} "$@" || exit
`
}

function afterRestOfFile(steps: string): string {
  return `\
# The rest of this file runs first, in a shell of its own.
if [ -z "\${OURO_TASK_LINT_REST-}" ]; then
OURO_TASK_LINT_REST=1 sh -e "$0" "$@" || exit
${steps}exit 0
fi
unset OURO_TASK_LINT_REST
`
}
