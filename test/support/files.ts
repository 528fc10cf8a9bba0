import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
export const isWindows = process.platform === 'win32'

/** An empty folder that is removed when the test ends. */
export function tempFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'ouro-test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

/** A card's text, or each of several files', without the lines that say who wrote what. */
export function withoutRecord(text) {
  if (typeof text === 'string') return text.replace(/^otl_writes:\r?\n(?:- .*\r?\n)+/m, '')
  return Object.fromEntries(Object.entries(text).map(([path, one]) => [path, withoutRecord(one)]))
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
}

/** A bundle whose `tasks/` holds these files. */
export function makeBundle(files, name = 'agent.ouro') {
  const bundle = join(tempFolder(), name)
  const root = join(bundle, 'tasks')
  mkdirSync(join(root, 'one-shots'), { recursive: true })
  writeFiles(root, files)
  return { bundle, root, read: (path) => readFileSync(join(root, path), 'utf8') }
}

function entriesIn(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .map((entry) => ({ entry, path: relative(root, join(entry.parentPath, entry.name)).split(sep).join('/') }))
    .filter(({ path }) => !/^\.ouro-task-lint(\/|$)/.test(path))
}

/** Every file below a folder but the journal's. As latin1, equal texts are equal bytes. */
export function filesIn(root, encoding: BufferEncoding = 'latin1') {
  const files = entriesIn(root).filter(({ entry }) => entry.isFile())
  return Object.fromEntries(files.map(({ path }) => [path, readFileSync(join(root, path), encoding)]))
}

/** The same with the folders, for showing that nothing at all has changed. */
export function treeOf(root) {
  return {
    files: filesIn(root),
    entries: entriesIn(root)
      .map(({ path }) => path)
      .sort(),
  }
}
