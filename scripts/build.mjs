// Builds dist/. It prints nothing on stdout, which npm may be using for JSON.

import { execSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { addLauncher } from './code-cache.mjs'
import { buildLibrary } from './library.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

// `npm install -g git+…` and the pre-commit framework run `prepare` without dev dependencies.
try {
  createRequire(import.meta.url).resolve('esbuild')
} catch {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] })
}

const { bundle } = await import('./bundle.mjs')

rmSync('dist', { recursive: true, force: true })
await bundle(['src/cli/main.ts', 'src/cli/main-driver.ts'], 'dist/bin')
addLauncher('dist/bin/ouro-task-lint.js')
buildLibrary()
await import('./build-web.mjs')
await import('./build-action.mjs')
