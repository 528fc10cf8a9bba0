// Preloaded by the build: keeps what V8 has compiled by the end of a command.

process.on('exit', () => {
  const { script, cacheFile } = process.mainModule.exports
  require('node:fs').writeFileSync(cacheFile, script.createCachedData())
})
