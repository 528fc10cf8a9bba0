// The library and the remark entries. Unlike the CLI they are not bundled, so they share unified with their host.

import { execFileSync } from 'node:child_process'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'

export function buildLibrary() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json'], {
    stdio: ['ignore', 2, 2],
  })
  writeEntries('rules', 'remarkRule', "import('unified').Plugin<[import('../lib/src/contract.js').Setting?]>")
  writeEntries('presets', 'remarkPreset', "import('unified').Preset")
}

/** A rule's source does no I/O, so its published entry wraps it in the part that finds the board. */
function writeEntries(folder, factory, type) {
  mkdirSync(`dist/${folder}`)
  for (const name of readdirSync(folder).map((file) => file.replace(/\.ts$/, ''))) {
    const entry = `dist/${folder}/${name}`
    writeFileSync(
      `${entry}.js`,
      `import { ${factory} } from '../lib/src/remark/host.js'\n\nexport default ${factory}('${name}')\n`,
    )
    writeFileSync(`${entry}.d.ts`, `declare const entry: ${type}\nexport default entry\n`)
  }
}
