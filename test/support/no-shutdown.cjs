// Preloaded into the CLI, to stand in for a sandbox that denies shutdown(2): a child never sees the end of a piped input.

const childProcess = require('node:child_process')

const { spawnSync } = childProcess
/** The input goes through a named pipe, which the command itself holds open for writing. */
const HOLD_OPEN = 'mkfifo "$PIPE" && exec 4<>"$PIPE" 5<&0 && rm "$PIPE" && { cat <&5 >&4 & exec "$0" "$@" <&4 5<&-; }'

childProcess.spawnSync = (command, args, options = {}) => {
  const isPiped = options.input !== undefined || [undefined, 'pipe'].includes(options.stdio?.[0])
  if (!isPiped) return spawnSync(command, args, options)
  const env = { ...(options.env ?? process.env), PIPE: `${process.env.HOME}/pipe` }
  return spawnSync('sh', ['-c', HOLD_OPEN, command, ...args], { ...options, env })
}
