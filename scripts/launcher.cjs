#!/usr/bin/env node
// Starts the bundle beside it. Compiling that takes a fifth of a lint of 1,000 cards, so the build leaves V8's code
// cache there too. Under another Node there is none that fits, and the bundle is compiled as usual.

const { existsSync, readFileSync } = require('node:fs')
const { join } = require('node:path')
const { setFlagsFromString } = require('node:v8')
const { Script } = require('node:vm')

// A command is over before V8's larger optimizations pay off, and on few cores making them slows it down.
setFlagsFromString('--no-turbo-inlining')

const filename = join(__dirname, 'BUNDLE_NAME')
const cacheFile = `${filename}.${process.version}-${process.platform}-${process.arch}.cache`
const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
})

module.exports = { script, cacheFile }
script.runInThisContext()(require)
