// Which packages a program needs. It runs before any is installed, so it uses none.

import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'

const IMPORT = /^(?:import|export) (?!type )(?:[^'=(]*from )?'([^']+)'/gm
const ONLY_TYPES = /^@(?:types\/|octokit\/(?:openapi-)?types$)/

/** The packages that a TypeScript module imports, itself or through other modules of ours. */
export function importedPackages(entry) {
  const files = new Set([resolve(entry)])
  const packages = new Set()
  for (const file of files) {
    for (const [, name] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
      if (name.startsWith('.')) files.add(resolve(dirname(file), name.replace(/\.js$/, '.ts')))
      else if (!name.startsWith('node:')) packages.add(/^(?:@[^/]+\/)?[^/]+/.exec(name)[0])
    }
  }
  return [...packages].sort()
}

/** A lock file with these packages and what they depend on, each as `lock` has it. A build reads no types. */
export function lockFor(lock, names) {
  const { packages } = lock
  const locate = (name, from) => {
    const path = `${from && `${from}/`}node_modules/${name}`
    return packages[path] || !from ? path : locate(name, from.replace(/\/?node_modules\/(?:@[^/]+\/)?[^/]+$/, ''))
  }
  const paths = new Set(names.map((name) => locate(name, '')))
  const kept = {}
  for (const path of paths) {
    const entry = { ...packages[path] }
    entry.dependencies &&= Object.fromEntries(
      Object.entries(entry.dependencies).filter(([name]) => !ONLY_TYPES.test(name)),
    )
    kept[path] = entry
    const peers = Object.keys(entry.peerDependencies ?? {}).filter(
      (name) => !entry.peerDependenciesMeta?.[name]?.optional,
    )
    for (const name of [...Object.keys({ ...entry.dependencies, ...entry.optionalDependencies }), ...peers])
      if (packages[locate(name, path)]) paths.add(locate(name, path))
  }
  const dependencies = Object.fromEntries(names.map((name) => [name, packages[locate(name, '')].version]))
  return { ...lock, packages: { '': { name: lock.name, version: lock.version, dependencies }, ...kept } }
}
