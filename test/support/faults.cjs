// Preloaded into the CLI with KILL_BEFORE="<function> <end of a path>", to kill it before that call of node:fs.

const fs = require('node:fs')

const [, name, ending] = /^(\w+) (.*)$/.exec(process.env.KILL_BEFORE)
const real = fs[`${name}Sync`]

fs[`${name}Sync`] = (...args) => {
  if (args.some((path) => String(path).endsWith(ending))) process.kill(process.pid, 'SIGKILL')
  return real(...args)
}
