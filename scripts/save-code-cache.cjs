// Preloaded by the build: keeps what V8 has compiled by the end of a command, in the form that the launcher checks.

process.on('exit', () => {
  const { script, cacheFile } = process.mainModule.exports
  const cache = script.createCachedData()
  require('node:fs').writeFileSync(cacheFile, Buffer.concat([cache, cache]))
})
