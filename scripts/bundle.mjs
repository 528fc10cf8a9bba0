// A program as a folder of CommonJS files that needs no node_modules. Loading modules one by one would take longer
// than linting a thousand cards, and the hook can copy such a folder.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'esbuild'

const OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'cjs',
  mainFields: ['module', 'main'],
  minify: true,
  metafile: true,
  logLevel: 'warning',
  // It copies a file that is beside it.
  external: ['husky'],
}

/** Each entry becomes a file of its name in the folder. They share the lazy modules. */
export async function bundle(entryPoints, folder) {
  const deferred = new Set()
  const results = [await build({ ...OPTIONS, entryPoints, outdir: folder, plugins: [deferLazyModules(deferred)] })]
  // One lazy module may use another, which then joins the set.
  for (const entry of deferred) {
    const plugins = [deferLazyModules(deferred, entry)]
    results.push(await build({ ...OPTIONS, entryPoints: [entry], outdir: folder, plugins }))
  }
  writeFileSync(join(folder, 'package.json'), '{ "type": "commonjs" }\n')
  writeFileSync(
    join(folder, 'LICENSES.txt'),
    licensesOf(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  )
}

/**
 * A `*.lazy.ts` module wraps a heavy library. It becomes a file of its own, loaded at the first call of one of its
 * functions. So it may export only functions, and shares no class or state with the rest.
 */
function deferLazyModules(deferred, entry) {
  return {
    name: 'defer-lazy-modules',
    setup(plugin) {
      plugin.onResolve({ filter: /^deferred:/ }, ({ path }) => ({
        path: `./${basename(path.slice(9))}`,
        external: true,
      }))
      plugin.onLoad({ filter: /\.lazy\.ts$/ }, async ({ path }) => {
        if (path === entry) return undefined
        deferred.add(path)
        const { metafile } = await build({
          entryPoints: [path],
          format: 'esm',
          write: false,
          metafile: true,
          outdir: '.',
        })
        const [{ exports }] = Object.values(metafile.outputs)
        const load = `(loaded ??= require('deferred:${basename(path, '.ts')}.js'))`
        return {
          contents: [
            'let loaded',
            ...exports.map((name) => `export const ${name} = (...args) => ${load}.${name}(...args)`),
          ].join('\n'),
        }
      })
    },
  }
}

export function licensesOf(inputs) {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []))
  const notices = ['.', ...[...packages].sort()].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry))
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`
  })
  return notices.join('\n\n')
}
