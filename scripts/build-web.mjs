// Builds dist/web/: the server, and the page that it sends. Run it from the project's top.

import { rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'
import { bundle, licensesOf } from './bundle.mjs'

const PAGE = 'src/web/page'

rmSync('dist/web', { recursive: true, force: true })
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: ['main.tsx', 'styles/style.css', 'index.html', 'icon.svg'].map((name) => `${PAGE}/${name}`),
    entryNames: '[name]',
    outdir: 'dist/web/page',
    loader: { '.html': 'copy', '.svg': 'copy' },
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
writeFileSync('dist/web/page/LICENSES.txt', licensesOf(Object.keys(metafile.inputs)))
