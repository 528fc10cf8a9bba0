// Holds the invariants of docs/architecture.md that are about imports.

import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT } from '../support/files.js'

const PURE = [
  'src/errors',
  'src/text',
  'src/card',
  'src/record',
  'src/contract',
  'src/snapshot',
  'src/config',
  'src/board',
  'src/engine',
  'src/moves',
  'src/fixers',
  'src/merge',
  'src/view',
  'src/sync',
  'src/tasks',
  'src/import',
  'src/log',
  'rules',
  'presets',
  'src/linter',
  'src/fix-plan',
  'src/report',
]
const FRONT_ENDS = ['src/remark', 'src/library', 'src/mcp', 'src/web', 'src/cli', 'src/action']
const LAYERS = [...PURE, 'src/io', 'src/app', ...FRONT_ENDS]
/** What a front end may call, beside the application layer: to parse, and to print. */
const FOR_FRONT_ENDS =
  /^src\/(?:app\/|report\/|text\/|errors|contract|engine\/(?:issue|fail-on)|card\/(?:keys|known-fields)|io\/(?:system-errors|paths|workflow))/
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`) || path.startsWith(`${layer}.`))

const modules = ['src', 'rules', 'presets']
  .flatMap((folder) =>
    readdirSync(join(PROJECT, folder), { recursive: true }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  )
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => {
    const text = readFileSync(join(PROJECT, path), 'utf8')
    const imports = Array.from(
      text.matchAll(/^(?:import|export) (type )?[^'=(]*from '([^']+)'/gm),
      ([, isType, name]) => ({ isType, name }),
    )
    // A type runs no code, so it may come from anywhere.
    const names = imports.flatMap(({ isType, name }) => (isType ? [] : name))
    const own = names.filter((name) => name.startsWith('.')).map((name) => posix.join(posix.dirname(path), name))
    return { path, text, own, packages: names.filter((name) => !name.startsWith('.')) }
  })

const offenders = (offends) => modules.filter(offends).map(({ path }) => path)

test('every module is in a layer, and imports from none after its own', () => {
  expect(
    offenders(({ path, own }) => layerOf(path) < 0 || own.some((other) => layerOf(other) > layerOf(path))),
  ).toEqual([])
})

test('a front end reaches a board only through the application layer', () => {
  const isFrontEnd = (path) => FRONT_ENDS.includes(LAYERS[layerOf(path)])
  const isOffLimits = (other) => other.startsWith('src/') && !isFrontEnd(other) && !FOR_FRONT_ENDS.test(other)
  expect(offenders(({ path, own }) => isFrontEnd(path) && own.some(isOffLimits))).toEqual([])
})

test('the page runs no code of the core, and no command loads the page or its server', () => {
  const isOutsidePage = (other) => !/^src\/web\/(?:page\/|protocol)/.test(other)
  expect(offenders(({ path, own }) => path.startsWith('src/web/page/') && own.some(isOutsidePage))).toEqual([])
  const isWeb = (path) => /^src\/(?:web|app\/page)\//.test(path)
  expect(offenders(({ path, own }) => !isWeb(path) && own.some(isWeb))).toEqual([])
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
])('%s is imported in one place', (name, wrapper) => {
  expect(offenders(({ packages }) => packages.includes(name))).toEqual([wrapper])
})
