// What action.yml installs. steps.slow.test.ts really installs it.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { importedPackages, lockFor } from '../../scripts/action-packages.mjs'
import { PROJECT } from '../support/files.js'

const read = (path) => readFileSync(join(PROJECT, path), 'utf8')
const main = JSON.parse(read('package-lock.json'))
const { '': _root, ...installed } = lockFor(main, importedPackages(join(PROJECT, 'src/action/main.ts'))).packages
const names = Object.keys(installed).map((path) => path.split('node_modules/').at(-1))

test("it is every package that is in the built Action, at the main lock file's version", () => {
  const bundled = Array.from(read('dist/action/LICENSES.txt').matchAll(/^(\S+ \d+\.\d+\.\S+) \(/gm), ([, id]) => id)
  const ids = Object.values(installed).map(({ version }, index) => `${names[index]} ${version}`)
  expect(bundled).toContain(`yaml ${main.packages['node_modules/yaml'].version}`)
  // The package debug uses these two only where it finds them.
  const others = bundled.filter((id) => !ids.includes(id)).map((id) => id.split(' ')[0])
  expect(others.filter((name) => !['has-flag', 'supports-color'].includes(name))).toEqual([main.name])
  for (const [path, { integrity }] of Object.entries(installed)) expect(integrity).toBe(main.packages[path].integrity)
})

test('it is none of the tools for tests, the page or the other front ends', () => {
  expect(
    names.filter((name) => /vite|biome|typescript|playwright|react|hono|modelcontext|clack|husky/.test(name)),
  ).toEqual([])
})

test('the lock file pins each package by its hash, and names no registry', () => {
  expect(Object.entries(main.packages).filter(([path, entry]) => path && (entry.resolved || !entry.integrity))).toEqual(
    [],
  )
})
