import { Document } from '../card/document.js'
import { RESERVED_FOLDERS } from '../card/format.js'
import { cached, groupBy } from '../text/collect.js'
import { firstFree, folderOf, foldName, isPlainPath, isWithin, join, nameOf, selfAndAncestors } from '../text/paths.js'
import { applySplices } from '../text/splice.js'
import { type Edit, pathsOf, Refusal, type Step } from './edits.js'
import { type EntryKind, kindOf, type Listing, type Snapshot, walk } from './snapshot.js'

/** A snapshot with changes made in memory, and the steps that would make them on disk. */
export class Draft implements Snapshot {
  readonly steps: Step[] = []
  readonly #listings = new Map<string, Map<string, EntryKind>>()
  readonly #files = new Map<string, () => Document | undefined>()

  constructor(private readonly base: Snapshot) {}

  list(folder: string): Listing {
    return this.#listings.get(folder) ?? this.base.list(folder)
  }

  read(path: string): Document | undefined {
    const changed = this.#files.get(path)
    return changed ? changed() : this.base.read(path)
  }

  linkNames(folder: string, name: string): readonly string[] | undefined {
    return this.#files.has(join(folder, name)) ? undefined : this.base.linkNames?.(folder, name)
  }

  isLeftOut(path: string): boolean {
    return this.base.isLeftOut?.(path) ?? false
  }

  apply(edits: readonly Edit[]): this {
    const splices = edits.filter((edit) => edit.kind === 'splice')
    for (const [path, inFile] of groupBy(splices, (splice) => splice.path)) {
      const document = this.read(path)
      if (!document?.editable) throw new Refusal(`${path} is too large or not UTF-8, so it cannot be edited`)
      this.#write(path, applySplices(document.text, inFile))
    }
    for (const edit of edits) {
      if (edit.kind === 'write') this.#write(edit.path, edit.text)
      else if (edit.kind === 'move') this.#move(edit.from, edit.to)
    }
    return this
  }

  /** Takes one step, or refuses and changes nothing. */
  take(step: Step): void {
    checkStep(this, step)
    if (step.kind === 'write') {
      if (!step.before || !step.after) this.#setEntry(step.path, step.after && 'file')
      this.#files.set(step.path, () => step.after)
    } else if (step.kind === 'move') this.#relocate(step.from, step.to)
    else this.#setEntry(step.path, step.kind === 'make-folder' ? 'folder' : undefined)
    this.steps.push(step)
  }

  #write(path: string, text: string): void {
    const before = kindOf(this, path) === 'file' ? this.read(path) : undefined
    const after = Document.fromText(text)
    if (before?.truncated || after.truncated) throw new Refusal(`${path} would exceed the size limit for a card`)
    if (after.equals(before)) return
    this.#makeFolder(folderOf(path))
    this.take({ kind: 'write', path, before, after })
  }

  #move(from: string, to: string): void {
    if (foldName(from) === foldName(to)) {
      // On a case-insensitive disk the new name is taken, by the file itself.
      const pathOf = (name: string): string => join(folderOf(to), `${name}.renaming`)
      const temporary = pathOf(firstFree(nameOf(to), '.renaming', (name) => !kindOf(this, pathOf(name))).name)
      this.#move(from, temporary)
      this.#move(temporary, to)
      return
    }
    const document = kindOf(this, from) === 'file' && /\.md$/i.test(from) ? this.read(from) : undefined
    this.#makeFolder(folderOf(to))
    this.take({ kind: 'move', from, to, holds: document?.truncated ? undefined : document })
    const left = folderOf(from)
    const isBoardFolder = left === '' || RESERVED_FOLDERS.includes(nameOf(left))
    if (!isBoardFolder && this.list(left).size === 0) this.take({ kind: 'remove-folder', path: left })
  }

  #makeFolder(folder: string): void {
    for (const path of [...selfAndAncestors(folder)].reverse())
      if (!kindOf(this, path)) this.take({ kind: 'make-folder', path })
  }

  #setEntry(path: string, kind: EntryKind | undefined): void {
    const listing = cached(this.#listings, folderOf(path), (folder) => new Map(this.base.list(folder)))
    if (kind) listing.set(nameOf(path), kind)
    else listing.delete(nameOf(path))
  }

  #relocate(from: string, to: string): void {
    const kind = kindOf(this, from) ?? 'other'
    const entries: [string, EntryKind][] = [[from, kind], ...(kind === 'folder' ? walk(this, from) : [])]
    for (const [path, entryKind] of entries) {
      const target = to + path.slice(from.length)
      if (entryKind === 'folder') {
        this.#listings.set(target, new Map(this.list(path)))
        this.#listings.set(path, new Map())
      } else if (entryKind === 'file') {
        this.#files.set(target, this.#files.get(path) ?? (() => this.base.read(path)))
        this.#files.set(path, () => undefined)
      }
    }
    this.#setEntry(from, undefined)
    this.#setEntry(to, kind)
  }
}

function checkStep(snapshot: Snapshot, step: Step): void {
  for (const path of pathsOf(step)) checkPath(snapshot, path)
  const expect = (path: string, holds: boolean): void => {
    if (!holds) throw new Refusal(`${path} has changed since it was read`)
  }
  const expectFree = (path: string): void => {
    if (kindOf(snapshot, path)) throw new Refusal(`${path} already exists`)
  }
  if (step.kind === 'move') {
    expect(step.from, kindOf(snapshot, step.from) !== undefined && !isWithin(step.to, step.from))
    expect(step.from, step.holds?.equals(snapshot.read(step.from)) ?? true)
    expectFree(step.to)
  } else if (step.kind === 'write' && step.before) expect(step.path, step.before.equals(snapshot.read(step.path)))
  else if (step.kind === 'remove-folder') {
    const isEmpty = [...snapshot.list(step.path).keys()].every((name) => snapshot.isLeftOut?.(join(step.path, name)))
    expect(step.path, kindOf(snapshot, step.path) === 'folder' && isEmpty)
  } else expectFree(step.path)
}

function checkPath(snapshot: Snapshot, path: string): void {
  if (!isPlainPath(path)) throw new Refusal(`${path} is not a path inside the task root`)
  if (snapshot.isLeftOut?.(path))
    throw new Refusal(`${path} is outside the sparse checkout; add its folder with git sparse-checkout add`)
  for (const folder of [...selfAndAncestors(folderOf(path))].reverse()) {
    const kind = kindOf(snapshot, folder)
    if (kind === 'folder') continue
    throw new Refusal(kind ? `${folder} is a symbolic link or a file, not a folder` : `${folder} no longer exists`)
  }
}
