// Holds the invariants of docs/architecture.md that are about imports.

import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT } from './support/files.js'

const PURE = [
  'src/text',
  'src/card',
  'src/contract',
  'src/snapshot',
  'src/config',
  'src/board',
  'src/engine',
  'src/fixers',
  'rules',
  'presets',
  'src/linter',
  'src/fix',
  'src/report',
]
const LAYERS = [...PURE, 'src/io', 'src/remark', 'src/library', 'src/cli', 'src/action']
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`) || path.startsWith(`${layer}.`))

const modules = ['src', 'rules', 'presets']
  .flatMap((folder) =>
    readdirSync(join(PROJECT, folder), { recursive: true }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  )
  .filter((path) => path.endsWith('.ts'))
  .map((path) => {
    const text = readFileSync(join(PROJECT, path), 'utf8')
    const names = Array.from(text.matchAll(/^(?:import|export) [^'=(]*from '([^']+)'/gm), ([, name]) => name)
    const own = names.filter((name) => name.startsWith('.')).map((name) => posix.join(posix.dirname(path), name))
    return { path, text, own, packages: names.filter((name) => !name.startsWith('.')) }
  })

const offenders = (offends) => modules.filter(offends).map(({ path }) => path)

test('every module is in a layer, and imports from none after its own', () => {
  expect(
    offenders(({ path, own }) => layerOf(path) < 0 || own.some((other) => layerOf(other) > layerOf(path))),
  ).toEqual([])
})

test('no rule imports another', () => {
  expect(
    offenders(({ path, own }) => path.startsWith('rules/') && own.some((other) => other.startsWith('rules/'))),
  ).toEqual([])
})

test('the pure layers have no I/O, clock or locale', () => {
  const impure =
    /'node:(?:fs|child_process|os|net|http)|\bprocess\.|Date\.now|new Date\(\)|Math\.random|toLocale|localeCompare/
  expect(offenders(({ path, text }) => layerOf(path) < PURE.length && impure.test(text))).toEqual([])
})

test.each([
  ['yaml', 'src/card/yaml.lazy.ts'],
  ['remark-parse', 'src/card/markdown.lazy.ts'],
  ['simple-git', 'src/io/git/git.lazy.ts'],
])('%s has one doorway', (name, doorway) => {
  expect(offenders(({ packages }) => packages.includes(name))).toEqual([doorway])
})
