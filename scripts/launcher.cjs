#!/usr/bin/env node
// Starts one of the bundles beside it. Compiling one takes a fifth of a lint of 1,000 cards, so the build leaves
// V8's code cache there too. Under another Node there is none that fits, and the bundle is compiled as usual.

const { readFileSync } = require('node:fs')
const { join } = require('node:path')
const { Script } = require('node:vm')

const [, , word = '-'] = process.argv
const isDriver = word === 'merge-driver'
if (!isDriver) {
  // Once a flag is set, Node's own modules lose their code cache. This one loads most of those that a command needs.
  require('node:child_process')
  // A command is over before V8's larger optimizations pay off, and on few cores making them slows it down.
  require('node:v8').setFlagsFromString('--no-turbo-inlining')
}

const filename = join(__dirname, isDriver ? 'DRIVER_BUNDLE' : 'MAIN_BUNDLE')
// Loading a cache costs by its size, and a lint needs half of what the commands do.
const use = word.startsWith('-') ? 'lint' : 'commands'
const cacheFile = `${filename}.${use}.${process.version}-${process.platform}-${process.arch}.cache`

/** V8 trusts a cache, and crashes on a damaged one. So the file holds it twice, which is quicker to check than a hash. */
function intactCache() {
  try {
    const bytes = readFileSync(cacheFile)
    const first = bytes.subarray(0, bytes.length / 2)
    return first.equals(bytes.subarray(first.length)) ? first : undefined
  } catch {
    return undefined
  }
}

const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData: intactCache() })

module.exports = { script, cacheFile }
script.runInThisContext()(require)
