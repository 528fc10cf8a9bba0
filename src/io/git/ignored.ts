// What git ignores below a task root. git itself is asked, as it alone knows every source of patterns.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join as joinNative } from 'node:path'
import { folderOf, join, selfAndAncestors } from '../../text/paths.js'
import { readDocument } from '../disk.js'
import { relativePath } from '../paths.js'
import type { Checkout } from './checkout.js'
import { gitText } from './run.js'

export const GITIGNORE = '.gitignore'

/** `check-ignore` exits 1 if it finds nothing. */
const ANSWERS = [0, 1]

/** Its paths are from the task root. */
export class IgnoreQuery {
  readonly #folder: string

  constructor(
    private readonly checkout: Checkout,
    root: string,
  ) {
    this.#folder = relativePath(checkout.top, root)
  }

  tracked(): Set<string> {
    const names = gitText(this.checkout.top, ['ls-files', '-z', '--', `:(literal)${this.#folder || '.'}`]).split('\0')
    return new Set(names.map((name) => name.slice(join(this.#folder, '').length)))
  }

  /** Those of the paths that a pattern matches, or that are in a folder that one matches. They need not exist. */
  matching(paths: readonly string[], workTree = this.checkout.top): Set<string> {
    // `./` keeps a leading colon from being read as pathspec magic.
    const asked = new Map(paths.map((path) => [`./${join(this.#folder, path)}`.replace(/\/$/, ''), path]))
    const places = ['--git-dir', this.checkout.gitDir, '--work-tree', workTree]
    const args = [...places, 'check-ignore', '--no-index', '--stdin', '-z']
    const answer = gitText(workTree, args, [...asked.keys()].join('\0'), { exitCodes: ANSWERS })
    return new Set(answer.split('\0').flatMap((name) => asked.get(name) ?? []))
  }

  /** The same if the task root had just these folders, each with the given `.gitignore`. */
  matchingIn(folders: ReadonlyMap<string, string | undefined>, paths: readonly string[]): Set<string> {
    const model = mkdtempSync(joinNative(process.getBuiltinModule('node:os').tmpdir(), 'ouro-task-lint-'))
    const add = (folder: string, patterns: string | undefined): void => {
      mkdirSync(joinNative(model, folder), { recursive: true })
      if (patterns !== undefined) writeFileSync(joinNative(model, folder, GITIGNORE), patterns)
    }
    try {
      for (const above of Array.from(selfAndAncestors(this.#folder), folderOf))
        add(above, readDocument(joinNative(this.checkout.top, above, GITIGNORE))?.text)
      for (const [folder, patterns] of folders) add(join(this.#folder, folder), patterns)
      return this.matching(paths, model)
    } finally {
      rmSync(model, { recursive: true, force: true })
    }
  }
}

/** The pattern for one path from the folder that the `.gitignore` is in. A pattern cannot hold a line break. */
export function patternFor(name: string): string {
  return `/${name.replace(/[\\*?[]| $/g, '\\$&').replace(/[\r\n]/g, '?')}`
}
