// The changes to some files below a task root: in each commit, and since the last one.

import { statSync } from 'node:fs'
import { join as joinNative } from 'node:path'
import { join } from '../../text/paths.js'
import { relativePath } from '../paths.js'
import { type Checkout, lineOf } from './checkout.js'
import { gitText } from './sync.js'

/** The ids of its blobs. Its path is from the task root. */
export interface ChangedFile {
  readonly path: string
  readonly before: string | undefined
  readonly after?: string | undefined
}

export interface LoggedCommit {
  readonly id: string
  readonly author: string
  /** Milliseconds since 1970. A rebase changes only the second. */
  readonly authored: number
  readonly committed: number
  /** A shallow clone lacks its parents, so it seems to add every file. */
  readonly isCutOff: boolean
  readonly files: ChangedFile[]
}

export interface Range {
  readonly since?: number | undefined
  readonly skip?: number
  readonly count?: number | undefined
}

/** Each commit has its own large tree of a collection. git would keep 96 MiB of them, and that takes a third longer. */
const CACHE_BYTES = { least: 4 << 20, perFile: 5000 }
const LOG =
  'log --no-merges --root --raw -z --no-abbrev --no-renames --no-color --no-show-signature --no-relative --encoding=UTF-8'
const STATUS = 'status --porcelain=v2 -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules'

export class FileLog {
  readonly #prefix: string
  readonly #pathspecs: readonly string[]
  readonly #cutOff: ReadonlySet<string>

  /** `size` is the number of entries in the largest folder. */
  constructor(
    readonly checkout: Checkout,
    root: string,
    paths: readonly string[],
    private readonly size: number,
  ) {
    this.#prefix = join(relativePath(checkout.top, root), '')
    this.#pathspecs = paths.map((path) => `:(literal)${this.#prefix}${path}`)
    this.#cutOff = new Set(lineOf(joinNative(checkout.commonDir, 'shallow'))?.split('\n'))
  }

  get isShallow(): boolean {
    return this.#cutOff.size > 0
  }

  /** When a commit, a checkout or a merge last moved HEAD. */
  get headMoved(): number {
    const files = ['logs/HEAD', 'index'].map((name) =>
      statSync(joinNative(this.checkout.gitDir, name), { throwIfNoEntry: false }),
    )
    return files.find(Boolean)?.mtimeMs ?? 0
  }

  /** Newest first. A merge is left out, as its changes are those of the commits that it joins. */
  commits({ since, skip = 0, count = -1 }: Range): LoggedCommit[] {
    const cache = `core.deltaBaseCacheLimit=${Math.max(CACHE_BYTES.least, CACHE_BYTES.perFile * this.size)}`
    const range = [
      `--skip=${skip}`,
      `--max-count=${count}`,
      `--max-age=${Math.max(0, Math.floor((since ?? 0) / 1000))}`,
    ]
    const args = ['-c', cache, ...LOG.split(' '), '--format=%H %at %ct %aN', ...range, '--ignore-missing', 'HEAD']
    const commits: LoggedCommit[] = []
    const fields = this.#ask(args)[Symbol.iterator]()
    for (const field of fields) {
      const [first = '', second, third = '', ...rest] = field.trimStart().split(' ')
      if (first.startsWith(':')) {
        const path = this.#inRoot(fields.next().value ?? '')
        commits.at(-1)?.files.push({ path, before: blobOf(first.slice(1), third), after: blobOf(second, rest[0]) })
      } else {
        const [authored, committed] = [Number(second) * 1000, Number(third) * 1000]
        commits.push({
          id: first,
          author: rest.join(' '),
          authored,
          committed,
          isCutOff: this.#cutOff.has(first),
          files: [],
        })
      }
    }
    return commits
  }

  /** The files that differ from HEAD, staged or not, and the files and folders that git ignores. */
  uncommitted(): { files: ChangedFile[]; ignored: string[] } {
    const result: { files: ChangedFile[]; ignored: string[] } = { files: [], ignored: [] }
    for (const entry of this.#ask(STATUS.split(' '))) {
      const words = entry.split(' ')
      const pathFrom = (index: number): string => this.#inRoot(words.slice(index).join(' '))
      if (words[0] === '1') result.files.push({ path: pathFrom(8), before: blobOf(words[3], words[6]) })
      else if (words[0] === 'u') result.files.push({ path: pathFrom(10), before: blobOf(words[4], words[8]) })
      else if (words[0] === '?') result.files.push({ path: pathFrom(1), before: undefined })
      else if (words[0] === '!') result.ignored.push(pathFrom(1).replace(/\/$/, ''))
    }
    return result
  }

  #ask(args: readonly string[]): string[] {
    return gitText(this.checkout.top, [...args, '--', ...this.#pathspecs])
      .split('\0')
      .slice(0, -1)
  }

  /** A folder above the task root becomes the root. */
  #inRoot(path: string): string {
    return path.slice(this.#prefix.length)
  }
}

function blobOf(mode: string | undefined, id: string | undefined): string | undefined {
  return mode?.startsWith('100') ? id : undefined
}
