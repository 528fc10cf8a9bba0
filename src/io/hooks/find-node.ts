// Shell code that the hooks and the merge driver share. It works with nothing but git on PATH.

import { COPY_FOLDER, ENTRY, NODE_RECORD, PROGRAM_FOLDER } from './copy.js'

const SYSTEM_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/usr/bin/node']

/** The package's `engines`. */
const [MAJOR, MINOR] = [20, 19]
export const NODE_VERSION = `${MAJOR}.${MINOR}`

export const SET_COPY = `copy=$(git rev-parse --git-common-dir)/${COPY_FOLDER}`
export const PACKAGE_LINTER = `node_modules/ouro-task-lint/dist/bin/${ENTRY}`
export const COPIED_LINTER = `$copy/${PROGRAM_FOLDER}/${ENTRY}`

/** Opens a loop that sets `$node`. Node would load the extra certificates at each start, and we use no network. */
export const FOR_EACH_NODE = `\
unset NODE_EXTRA_CA_CERTS
recorded=
[ ! -f "$copy/${NODE_RECORD}" ] || IFS= read -r recorded <"$copy/${NODE_RECORD}"
for node in "$(command -v node)" "$recorded" ${SYSTEM_NODES.join(' ')}; do
  [ -x "$node" ] || continue`

/** Only a failure is worth asking whether this node is broken or too old. */
export const NODE_WORKS = `"$node" -e 'const [a, b] = process.versions.node.split("."); process.exit(a > ${MAJOR} || (a == ${MAJOR} && b >= ${MINOR}) ? 0 : 1)' 2>/dev/null`
