// Preloaded into the CLI with FAULT="<n> <what>", to make its n-th change to the disk go wrong:
// KILL ends the process, ENOSPC fails that change and all later ones, and another code fails that one alone.

const fs = require('node:fs')

const CHANGES = ['writeFile', 'rename', 'link', 'unlink', 'rm', 'mkdir', 'rmdir', 'truncate', 'chmod']
const [at, fault] = process.env.FAULT.split(' ')
let count = 0
let depth = 0

function strike(name, real, [file, content]) {
  if (name === 'writeFile' && count === Number(at)) real(file, content.slice(0, content.length >> 1))
  if (fault === 'KILL') process.kill(process.pid, 'SIGKILL')
  throw Object.assign(new Error(`${fault}: injected fault, ${name}`), { code: fault })
}

for (const name of CHANGES) {
  const real = fs[`${name}Sync`]
  fs[`${name}Sync`] = (...args) => {
    // Node builds some of these from others.
    if (depth > 0) return real(...args)
    depth++
    try {
      count++
      if (count === Number(at) || (fault === 'ENOSPC' && count > Number(at))) strike(name, real, args)
      return real(...args)
    } finally {
      depth--
    }
  }
}
