// Installs the packages that the Action's build needs and no others, as package-lock.json pins them.
// It cuts package.json and the lock file down first, so action.yml runs it in a copy of the sources.

import { execSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { importedPackages, lockFor } from './action-packages.mjs'

const read = (file) => JSON.parse(readFileSync(file, 'utf8'))
const { dependencies, devDependencies, ...manifest } = read('package.json')
const lock = lockFor(read('package-lock.json'), ['esbuild', ...importedPackages('src/action/main.ts')])

// The lock file names no registry, and npm would ask for each package's whole history only to find its archive.
const registry = execSync('npm config get registry', { encoding: 'utf8' }).trim().replace(/\/$/, '')
for (const [path, entry] of Object.entries(lock.packages)) {
  const name = entry.name ?? path.split('node_modules/').at(-1)
  if (path) entry.resolved = `${registry}/${name}/-/${name.split('/').at(-1)}-${entry.version}.tgz`
}

writeFileSync('package.json', JSON.stringify({ ...manifest, dependencies: lock.packages[''].dependencies }))
writeFileSync('package-lock.json', JSON.stringify(lock))
execSync(
  'npm ci --include=dev --include=optional --ignore-scripts --engine-strict=false --no-audit --no-fund --no-update-notifier --loglevel=error',
  { stdio: 'inherit' },
)
