// Builds dist/web/: the server, and the page that it sends. Run it from the project's top.

import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { build } from 'esbuild'
import { bundle, licensesOf } from './bundle.mjs'

const PAGE = 'src/web/page'

rmSync('dist/web', { recursive: true, force: true })
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: ['main.tsx', 'styles/style.css', 'icon.svg'].map((name) => `${PAGE}/${name}`),
    entryNames: '[name]',
    outdir: 'dist/web/page',
    loader: { '.svg': 'copy' },
    bundle: true,
    splitting: true,
    format: 'esm',
    // For a browser, micromark decodes entities by setting HTML, which the page's policy forbids.
    conditions: ['worker'],
    mainFields: ['module:es2019', 'module', 'main'],
    minify: true,
    metafile: true,
    logLevel: 'warning',
  }),
  bundle(['src/web/server.ts'], 'dist/web'),
])

// Otherwise the browser would ask for these only once it has main.js.
const preloads = metafile.outputs['dist/web/page/main.js'].imports
  .filter(({ kind }) => kind === 'import-statement')
  .map(({ path }) => `  <link rel="modulepreload" href="assets/${basename(path)}">\n  `)
writeFileSync(
  'dist/web/page/index.html',
  readFileSync(`${PAGE}/index.html`, 'utf8').replace('</head>', `${preloads.join('')}</head>`),
)
writeFileSync('dist/web/page/LICENSES.txt', licensesOf(Object.keys(metafile.inputs)))
