// The merge driver's set-up: committed attributes name it for a board's cards, and each clone has its command.

import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ARCHIVE, COLLECTIONS } from '../../card/format.js'
import { unique } from '../../text/collect.js'
import { AHEAD_VARIABLE } from '../git/merge-ahead.js'
import { gitText } from '../git/run.js'
import { replaceFile, type SetupChange } from '../setup-change.js'
import { ATTRIBUTES, addAttributes, removeAttributes } from './attributes.js'
import { COPY_FOLDER } from './copy.js'
import { COPIED_LINTER, FOR_EACH_NODE, NODE_WORKS, PACKAGE_LINTER, SET_COPY } from './find-node.js'
import type { Layout } from './hooks-dir.js'

export const DRIVER_NAME = 'ouro-task-lint'
const SETTING = `merge.${DRIVER_NAME}.driver`
const SCRIPT_FILE = 'merge-driver.sh'

const RULES = [
  '# ouro-task-lint merges cards field by field, in each clone where "ouro-task-lint install" has run.',
  ...['', `/${ARCHIVE}`].flatMap((parent) => COLLECTIONS.map((name) => `${parent}/${name}/*.md merge=${DRIVER_NAME}`)),
]

/**
 * git keeps "ours" without a marker when a driver fails. An exit code does not tell a failure from a result, as a crash
 * gives 1 and an empty file 0, so without one of two words the lines are merged as usual.
 */
const COMMAND = [
  `case $(${SET_COPY}; set -- %O %A %B %L %P; . "$copy/${SCRIPT_FILE}") in`,
  'clean) ;; conflict) exit 1 ;;',
  '*) git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1 ;; esac',
].join(' ')

/** The linter works on a copy of "ours", so that a failure leaves nothing half written. */
const SCRIPT = Buffer.from(`\
# Read by the command in git's ${SETTING}, with $copy and git's %O %A %B %L %P.
ahead=$copy/merged/$PPID
if [ -d "$ahead" ]; then
  for id in $(git hash-object --no-filters -- "$1" "$2" "$3"); do ahead=$ahead/$id; done
  [ -f "$ahead/$5" ] && command -p mv -f "$ahead/$5" "$2" && echo clean && exit
else
  export ${AHEAD_VARIABLE}="$ahead"
fi
result=$2.result messages=$2.messages
trap 'command -p rm -f "$result" "$messages"' EXIT
show_messages() { [ ! -s "$messages" ] || command -p cat "$messages" >&2; }
${FOR_EACH_NODE}
  # The release in node_modules may be one without a merge driver.
  for linter in ${PACKAGE_LINTER} "${COPIED_LINTER}"; do
    [ -f "$linter" ] && command -p cp "$2" "$result" || continue
    answer=$("$node" "$linter" merge-driver "$1" "$result" "$3" "$4" "$5" 2>"$messages")
    case $?:$answer in 0:clean | 1:conflict)
      show_messages
      command -p mv -f "$result" "$2" && echo "$answer"
      exit
    esac
  done
  ! ${NODE_WORKS} || break
done
show_messages
printf 'ouro-task-lint: the merge driver could not run, so %s is merged line by line\\n' "$5" >&2
`)

/** `roots` are absolute. The linter's copy has to be there too. */
export function addDriver(layout: Layout, roots: readonly string[]): SetupChange[] {
  const script = join(layout.gitFolder, COPY_FOLDER, SCRIPT_FILE)
  const isCurrent = existsSync(script) && readFileSync(script).equals(SCRIPT)
  const action = existsSync(script) ? 'edit' : 'create'
  const writeScript: SetupChange = { action, path: script, perform: () => replaceFile(script, SCRIPT, 0o644) }
  return [
    ...(isCurrent ? [] : [writeScript]),
    ...(commandIn(layout) === COMMAND ? [] : [configure(layout, 'set', ['--replace-all', SETTING, COMMAND])]),
    ...roots.flatMap((root) => addAttributes(root, RULES)),
  ]
}

/** Takes the driver from the boards that do not stay, and from the clone once nothing else needs it. */
export function removeDriver(
  layout: Layout,
  hookedRoots: readonly string[],
  stays: (root: string) => boolean,
): { changes: SetupChange[]; isStillUsed: boolean } {
  // A board may have moved since the install, and under a hook manager no hook of ours records it.
  const pathspec = `:(glob)**/${ATTRIBUTES}`
  const listed = gitText(layout.top, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', pathspec])
  const found = listed.split('\0').flatMap((path) => (path ? dirname(join(layout.top, path)) : []))
  const roots = unique([...hookedRoots, ...found]).filter((root) => removeAttributes(root, RULES).length > 0)
  const isStillUsed = [...hookedRoots, ...roots].some(stays)
  const unset = isStillUsed || !commandIn(layout) ? [] : [configure(layout, 'unset', ['--unset-all', SETTING])]
  return {
    changes: [...roots.flatMap((root) => (stays(root) ? [] : removeAttributes(root, RULES))), ...unset],
    isStillUsed,
  }
}

function commandIn({ top }: Layout): string {
  return gitText(top, ['config', '--local', '--default=', '--get', SETTING]).trimEnd()
}

function configure({ top, gitFolder }: Layout, verb: 'set' | 'unset', args: readonly string[]): SetupChange {
  const perform = (): void => void gitText(top, ['config', '--local', ...args])
  return { action: 'edit', path: join(gitFolder, 'config'), summary: `${verb} ${SETTING}`, perform }
}
