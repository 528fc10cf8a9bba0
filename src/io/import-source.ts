// The files that `import` reads, from the path that the user gave.

import { closeSync, type Dirent, lstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { isReadme } from '../board/card.js'
import { taskFileOf } from '../board/foreign-task.js'
import { isMarkdown } from '../board/names.js'
import { COLLECTIONS, oneOf } from '../card/format.js'
import { Frontmatter } from '../card/frontmatter.js'
import { invalidInput, isTaskLintError, TaskLintError } from '../errors.js'
import {
  beadsExportCommand,
  CHECKLIST_ITEM,
  DATA_FILES,
  dataFormatOf,
  FORMATS,
  type Format,
} from '../import/formats.js'
import { MAX_SOURCE_BYTES, MAX_TASKS, tooLarge, tooManyTasks } from '../import/limits.js'
import { type Damage, type Source, type SourceFile, sourceFile } from '../import/source.js'
import { groupBy, unique } from '../text/collect.js'
import { byCodeUnit } from '../text/words.js'
import { BACKLOG_FOLDERS, BACKLOG_TASK, boardAt, boardsInProject, entryIn, type FoundBoard } from './find-boards.js'
import { sourceNameOf } from './import-place.js'
import { isFolder, realPath, relativePath } from './paths.js'
import { codeOf, failure, reasonOf } from './system-errors.js'
import { bestEffort } from './write/entries.js'

const STDIN = '-'
const CHUNK_BYTES = 64 * 1024
const NO_KNOWN_FORMAT = `expected a board of one of these: ${FORMATS.join(', ')}`
const PART_OF_BOARD: Partial<Record<Format, RegExp>> = {
  backlog: /(?:[\\/]archive)?[\\/](?:tasks|completed|drafts)$/i,
  beans: /(?<=[\\/]\.beans)[\\/].*|[\\/]archive$/i,
  beads: /(?<=[\\/]\.beads)[\\/].*/i,
  taskmaster: /(?<=[\\/]\.taskmaster)[\\/]tasks[\\/]tasks\.json$/i,
}

export interface Loaded {
  readonly sources: readonly Source[]
  readonly damaged: readonly Damage[]
  /** The real paths of the files that may hold tasks. None for stdin. */
  readonly paths: readonly string[]
}

/** A collection's name stands for that folder of the task root, from wherever the command is run. */
export function loadSource(given: string, from: Format | undefined, root: string): Loaded {
  const path = oneOf(COLLECTIONS, given) ? shown(join(root, given)) : given
  const loader = new Loader(dirname(root))
  const sources = path !== STDIN && isFolder(path) ? inFolder(loader, path, from) : inFile(loader, path, from)
  const paths = path === STDIN ? [] : sources.flatMap(({ files }) => files.flatMap(taskPath))
  return { sources, damaged: loader.damaged, paths }
}

function taskPath({ path }: SourceFile): string[] {
  return /\.ya?ml$|(?:^|\/)deletions\.jsonl$/i.test(path) ? [] : [realpathSync.native(path)]
}

function inFolder(loader: Loader, folder: string, from: Format | undefined): Source[] {
  const isWanted = ({ format }: FoundBoard): boolean => (from ?? format) === format
  const own = [boardAt(resolve(folder)) ?? []].flat().filter(isWanted)
  const found = [...own, ...boardsInProject(resolve(folder)).filter(isWanted)]
  const isCollection = oneOf(COLLECTIONS, basename(resolve(folder))) !== undefined
  const paths = isCollection ? [] : unique(found.map(({ path }) => shown(path)))
  if (paths.length > 1) throw invalidInput(`${folder} has ${paths.length} boards; import each: ${paths.join(', ')}`)
  const [board] = isCollection ? [] : found
  if (!board) return looseFiles(loader, folder, from, isCollection)
  const { format, path, needsExport } = board
  if (needsExport) throw noBeadsExport(path)
  if (format === 'beans') return [loader.source(format, path, loader.read(markdownIn(path, true)))]
  if (format !== 'backlog') return inFile(loader, path, format)
  const tasks = BACKLOG_FOLDERS.flatMap((name) => entryIn(path, name) ?? []).flatMap((one) => markdownIn(one, false))
  return [loader.source(format, path, loader.read([...backlogSettings(path), ...tasks]))]
}

/** In a collection, the files that are not surely another tool's tasks are cards and docs. Elsewhere all are tasks. */
function looseFiles(loader: Loader, folder: string, from: Format | undefined, isCollection: boolean): Source[] {
  const data = isCollection ? DATA_FILES.flatMap((name) => entryIn(folder, name) ?? []) : []
  const isBeans = from === 'beans' || basename(resolve(folder)).toLowerCase() === '.beans'
  const files = loader.read([...markdownIn(folder, false), ...data])
  const byFormat = groupBy(files, formatOf)
  const formats = [...byFormat.keys()].flatMap((format) => format ?? [])
  if (isCollection) {
    const wanted = formats.filter((format) => (from ?? format) === format)
    if (wanted.length > 0)
      return wanted.map((format) => ({ format, name: basename(resolve(folder)), files: byFormat.get(format) ?? [] }))
  } else if (isBeans || (from === undefined && formats.join() === 'beans')) {
    const below = foldersIn(folder).flatMap((one) => markdownIn(one, true))
    return [loader.source('beans', folder, [...files, ...loader.read(below)])]
  } else if (from === 'backlog' || (from === undefined && formats.length > 0)) {
    const beans = from ? [] : (byFormat.get('beans') ?? [])
    const isBean = new Set(beans)
    const config = loader.read(backlogSettings(boardOf('backlog', folder)))
    const backlog = loader.source('backlog', folder, [...config, ...files.filter((file) => !isBean.has(file))])
    return beans.length > 0 ? [backlog, loader.source('beans', folder, beans)] : [backlog]
  }
  if (loader.damaged.length > 0) return []
  throw invalidInput(`${folder} has no other tool's tasks; ${from ? `expected a board of ${from}` : NO_KNOWN_FORMAT}`)
}

function inFile(loader: Loader, path: string, from: Format | undefined): Source[] {
  if (path !== STDIN && !bestEffort(() => statSync(path))) {
    if (/\.beads[\\/]\w+\.jsonl$/i.test(path) && isFolder(dirname(path))) throw noBeadsExport(path)
    throw new TaskLintError('not-found', `${path} does not exist`)
  }
  if (/\.beads[\\/].*\.(?:db|sqlite3?)$/i.test(path)) throw noBeadsExport(join(dirname(path), 'issues.jsonl'))
  const [file] = loader.read([path], 'named')
  if (!file) return []
  const format = from ?? formatOf(file) ?? likelyFormatOf(file)
  if (format === undefined) {
    const isEmpty = file.text.trim() === ''
    if (isEmpty && /\.beads[\\/]/i.test(path)) throw noBeadsExport(path)
    throw invalidInput(`${file.path} ${isEmpty ? 'is empty' : 'is of no known format'}; ${NO_KNOWN_FORMAT}`)
  }
  const folder = dirname(resolve(path))
  const beside = {
    beads: () => [entryIn(folder, 'deletions.jsonl') ?? []].flat(),
    backlog: () => backlogSettings(boardOf('backlog', folder)),
  }
  const others = path !== STDIN && (format === 'beads' || format === 'backlog') ? beside[format]() : []
  const files = [file, ...loader.read(others.filter((other) => other !== resolve(path)))]
  if (path === STDIN) return [{ format, files }]
  return [loader.source(format, format === 'backlog' || format === 'beans' ? folder : path, files)]
}

function formatOf({ path, text }: SourceFile): Format | undefined {
  return dataFormatOf(text) ?? taskFileOf(basename(path), Frontmatter.read(text))?.format
}

/** For a file that the user named. Where its start is damaged, its reader can then say so. */
function likelyFormatOf({ path, text }: SourceFile): Format | undefined {
  if (/\.jsonl?$/i.test(path)) return dataFormatOf(text.slice(text.search(/[[{]/)))
  if (BACKLOG_TASK.test(basename(path))) return 'backlog'
  return CHECKLIST_ITEM.test(text) || /^(?:todos?|tasks)\.md$/i.test(basename(path)) ? 'checklist' : undefined
}

function noBeadsExport(path: string): TaskLintError {
  return invalidInput(`beads has written no export; first run: ${beadsExportCommand(shown(path))}`)
}

/** The files that say what a task's status and milestone mean. */
function backlogSettings(folder: string): string[] {
  const config = entryIn(folder, 'config.yml') ?? entryIn(dirname(folder), 'backlog.config.yml') ?? []
  const milestones = ['archive/milestones', 'milestones'].flatMap((name) => entryIn(folder, name) ?? [])
  return [config, ...milestones.map((one) => markdownIn(one, false))].flat()
}

/** The board that a folder or file is a part of, so that each way to name it gives one source. */
function boardOf(format: Format, path: string): string {
  return realPath(path).replace(PART_OF_BOARD[format] ?? /$^/, '')
}

function markdownIn(folder: string, isDeep: boolean): string[] {
  const names = entriesIn(folder).flatMap((entry) => (entry.isDirectory() ? [] : entry.name))
  const own = names.filter((name) => isMarkdown(name) && !isReadme(name)).map((name) => join(folder, name))
  return [...own, ...(isDeep ? foldersIn(folder).flatMap((below) => markdownIn(below, true)) : [])]
}

function foldersIn(folder: string): string[] {
  return entriesIn(folder).flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []))
}

/** Less the hidden ones, which editors and file managers leave. */
function entriesIn(folder: string): Dirent[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'))
    return entries.sort((a, b) => byCodeUnit(a.name, b.name))
  } catch (error) {
    throw failure(`read ${shown(folder)}`, error)
  }
}

/** Windows PowerShell's `>` writes UTF-16. Its first byte tells the byte order, and can start no UTF-8. */
function decoded(bytes: Buffer): string {
  if (bytes[0] === 0xfe && bytes.length % 2 === 0) bytes.swap16()
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes)
}

function shown(path: string): string {
  const relative = relativePath(process.cwd(), path)
  return relative.startsWith('../../') ? resolve(path).replaceAll(sep, '/') : relative || '.'
}

/** Reads files within the limit of one import, and keeps the cause for each that it cannot. */
class Loader {
  readonly damaged: Damage[] = []
  readonly #chunk = Buffer.allocUnsafe(CHUNK_BYTES)
  #room = MAX_SOURCE_BYTES

  constructor(private readonly project: string) {}

  source(format: Format, path: string, files: readonly SourceFile[]): Source {
    return { format, files, name: sourceNameOf(this.project, boardOf(format, path)) }
  }

  /** A file that was only found must be a regular one: a link could put any file of this machine on a card. */
  read(paths: readonly string[], how: 'found' | 'named' = 'found'): SourceFile[] {
    if (paths.length > MAX_TASKS) throw tooManyTasks()
    const sizes = paths.map((path) => (path === STDIN ? 0 : (bestEffort(() => statSync(path).size) ?? 0)))
    if (sizes.reduce((sum, size) => sum + size, 0) > this.#room) throw tooLarge()
    return paths.flatMap((path) => {
      const where = path === STDIN ? 'stdin' : shown(path)
      try {
        if (how === 'found' && !lstatSync(path).isFile()) throw new Error('it is a symbolic link, or no regular file')
        const bytes = this.#bytesOf(path)
        const text = decoded(bytes)
        return { ...sourceFile(where, text), name: path === STDIN ? where : relativePath(this.project, realPath(path)) }
      } catch (error) {
        if (isTaskLintError(error)) throw error
        const isEncoding = codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        this.damaged.push({ where, cause: isEncoding ? 'it is not UTF-8 text; save it as UTF-8' : reasonOf(error) })
        return []
      }
    })
  }

  /** A pipe has no size, so the limit is held while reading too. */
  #bytesOf(path: string): Buffer {
    const descriptor = path === STDIN ? 0 : openSync(path, 'r')
    try {
      const chunks: Buffer[] = []
      for (let count = -1; count !== 0; this.#room -= count) {
        if (this.#room < 0) throw tooLarge()
        count = readSync(descriptor, this.#chunk)
        chunks.push(Buffer.from(this.#chunk.subarray(0, count)))
      }
      return Buffer.concat(chunks)
    } finally {
      if (path !== STDIN) closeSync(descriptor)
    }
  }
}
