// A move must not change what git sees. Where the patterns differ between a file's two places, it gets a line in the
// `.gitignore` of its new folder: the last line there overrides every other pattern.

import { isCardPath } from '../../board/places.js'
import { TRASH } from '../../card/format.js'
import { isTaskLintError } from '../../errors.js'
import { Draft } from '../../snapshot/draft.js'
import { type Edit, Refusal, type Step } from '../../snapshot/edits.js'
import { type EntryKind, kindOf, walk } from '../../snapshot/snapshot.js'
import { append, type Group } from '../../text/collect.js'
import { lineBreakOf } from '../../text/lines.js'
import { folderOf, isWithin, join, nameOf, selfAndAncestors } from '../../text/paths.js'
import { truncatedList } from '../../text/words.js'
import { diskSnapshot } from '../disk.js'
import { checkoutAt } from '../git/checkout.js'
import { GITIGNORE, IgnoreQuery, patternFor } from '../git/ignored.js'

const COMMENT = '# Added by ouro-task-lint, so that a move does not change what git ignores.'

/** The plan, after steps that write the `.gitignore` files: a daemon may run `git add -A` at any moment. */
export function withGitignores<Plan extends { readonly steps: readonly Step[] }>(
  root: string,
  plan: Plan,
): { plan: Plan; warnings: string[] } {
  const { steps } = plan
  const guard = guardOf(root, steps, 'every-branch')
  if (!guard?.edits.length) return { plan, warnings: guard?.warnings ?? [] }
  const first = new Draft(diskSnapshot(root)).apply(
    guard.edits.map((edit) => ({ ...edit, path: guard.moves.originOf(edit.path) })),
  ).steps
  const made = new Set(first.flatMap((step) => (step.kind === 'make-folder' ? step.path : [])))
  const rest = steps.filter((step) => step.kind !== 'make-folder' || !made.has(step.path))
  return { plan: { ...plan, steps: [...first, ...rest] }, warnings: guard.warnings }
}

/** The steps to add after an undo, which may take `.gitignore` files back too. Call it before the undo. */
export function gitignoresAfter(root: string, steps: readonly Step[]): { steps: Step[]; warnings: string[] } {
  const guard = guardOf(root, steps, 'this-branch')
  return { steps: guard ? new Draft(guard.moves.after).apply(guard.edits).steps : [], warnings: guard?.warnings ?? [] }
}

/** Where ignored files must stay ignored. An undo puts them back where the other branches expect them. */
type Scope = 'this-branch' | 'every-branch'

interface Guard {
  readonly moves: Moves
  /** By their paths after the moves. */
  readonly edits: readonly Extract<Edit, { kind: 'write' }>[]
  readonly warnings: string[]
}

function guardOf(root: string, steps: readonly Step[], scope: Scope): Guard | undefined {
  const checkout = steps.some((step) => step.kind === 'move') ? checkoutAt(root) : undefined
  if (!checkout) return undefined
  const moves = new Moves(root, steps)
  try {
    return { moves, ...compareIgnored(new IgnoreQuery(checkout, root), moves, scope) }
  } catch (error) {
    if (!isTaskLintError(error, 'git')) throw error
    const movesFolder = moves.entries.some(({ kind }) => kind === 'folder')
    return {
      moves,
      edits: [],
      warnings: movesFolder ? [`cannot check what git ignores in the moved folders: ${error.message}`] : [],
    }
  }
}

interface Entry {
  readonly from: string
  readonly to: string
  readonly kind: EntryKind
}

/** Every file and folder that some steps move, from its first place to its last. */
class Moves {
  readonly after: Draft
  readonly entries: readonly Entry[]
  readonly #origins = new Map<string, string>()

  constructor(root: string, steps: readonly Step[]) {
    this.after = new Draft(diskSnapshot(root))
    for (const step of steps) {
      if (step.kind === 'move') {
        const inside = Array.from(
          walk(this.after, step.from, (name) => name !== '.git'),
          ([path]) => path,
        )
        for (const path of [step.from, ...inside]) {
          this.#origins.set(step.to + path.slice(step.from.length), this.#origins.get(path) ?? path)
          this.#origins.delete(path)
        }
      }
      this.after.take(step)
    }
    this.entries = [...this.#origins].flatMap(([to, from]) => {
      const kind = kindOf(this.after, to)
      // That the trash is ignored says nothing about what is restored from it.
      return kind && nameOf(to) !== '.git' && !isWithin(from, TRASH) ? { from, to, kind } : []
    })
  }

  /** Where a file has to be before the steps, to be at `path` after them. */
  originOf(path: string): string {
    return this.#origins.get(path) ?? join(this.#origins.get(folderOf(path)) ?? folderOf(path), nameOf(path))
  }

  has(path: string): boolean {
    return this.#origins.has(path)
  }
}

/** For an entry that joins a work directory which is there already: its path in that, had no name been taken. */
function homeOf({ from, to }: Entry, moves: Moves): { workDir: string; path: string } | undefined {
  const [old, workDir] = [from, to].map((path) =>
    [...selfAndAncestors(folderOf(path))].findLast((folder) => isCardPath(`${folder}.md`)),
  )
  return old && workDir && !moves.has(workDir) ? { workDir, path: workDir + from.slice(old.length) } : undefined
}

function compareIgnored(git: IgnoreQuery, moves: Moves, scope: Scope): Omit<Guard, 'moves'> {
  const { entries } = moves
  const homes = new Map(entries.map((entry) => [entry, homeOf(entry, moves)]))
  const places = [...homes.values()].flatMap((home) => (home ? [home.workDir, home.path] : []))
  const matched = git.matching(['', ...entries.flatMap(({ from, to }) => [from, to]), ...places])
  if (matched.size === 0) return { edits: [], warnings: [] }

  const tracked = git.tracked()
  const gitignores = [...tracked].filter((path) => nameOf(path) === GITIGNORE)
  // git has moved the `.gitignore` ahead of its files, which now follow it.
  const rejoins = (entry: Entry): boolean => {
    const { workDir, path = '' } = homes.get(entry) ?? {}
    if (workDir === undefined || matched.has(workDir)) return false
    return matched.has(path) && gitignores.some((one) => isWithin(one, workDir))
  }
  const isSeen = (entry: Entry): boolean =>
    tracked.has(entry.to) || (!rejoins(entry) && (!matched.has(entry.from) || tracked.has(entry.from)))
  const seen = entries.filter((entry) => entry.kind !== 'folder' && isSeen(entry) && !tracked.has(entry.to))
  // No file in the task root can include the root again, and what goes to the trash is meant to go.
  const mayLeave = ({ to }: Entry): boolean => matched.has('') || isWithin(to, TRASH)
  const leaving = seen.filter((entry) => mayLeave(entry) && tracked.has(entry.from) && matched.has(entry.to))
  const shown = new Set(seen.flatMap((entry) => (mayLeave(entry) ? [] : [...selfAndAncestors(entry.to)])))
  const hidden = new Set(entries.flatMap((entry) => (isSeen(entry) || shown.has(entry.to) ? [] : entry.to)))
  const outermost = [...hidden].filter((path) => !hidden.has(folderOf(path)))

  const isSwitched = (path: string): boolean => scope === 'every-branch' && (shown.has(path) || tracked.has(path))
  const { edits, corrected } = correct(git, moves, shown, outermost, isSwitched)
  const included = corrected.filter((path) => shown.has(path) && moves.has(path) && !moves.has(folderOf(path)))
  const excluded = corrected.filter((path) => hidden.has(path))
  const warning = (paths: readonly string[], words: string): string[] =>
    paths.length > 0 ? [`${words}: ${truncatedList(paths)}`] : []
  return {
    edits,
    warnings: [
      ...warning(excluded, `still ignored by git, through a line added to a ${GITIGNORE}`),
      ...warning(
        included,
        `moved to a place that git ignores, and kept in git through a line in the ${GITIGNORE} beside it`,
      ),
      ...warning(
        leaving.map(({ to }) => to),
        'moved to a place that git ignores, so it leaves git unless you "git add --force" it',
      ),
    ],
  }
}

/**
 * Adds lines until git sees all of `shown` and none of `hidden`. git reads no pattern in an ignored folder, so it goes from
 * the top down. `isSwitched` tells the files that a checkout of another branch may take away.
 */
function correct(
  git: IgnoreQuery,
  moves: Moves,
  shown: ReadonlySet<string>,
  hidden: readonly string[],
  isSwitched: (path: string) => boolean,
): Pick<Guard, 'edits'> & { corrected: string[] } {
  const { after } = moves
  const paths = [...shown, ...hidden]
  const folders = new Set(
    ['', ...paths.flatMap((path) => [...selfAndAncestors(path)])].filter((path) => kindOf(after, path) === 'folder'),
  )
  const lines = new Map<string, Group<string>>()
  const textIn = (folder: string): string | undefined => gitignoreWith(after, folder, lines.get(folder))
  const corrected = new Set<string>()
  const contents = new Map(
    hidden.map((path) => [
      path,
      Array.from(folders.has(path) ? after.list(path).keys() : [], (name) => join(path, name)),
    ]),
  )
  const asked = [...paths, ...[...contents.values()].flat()]
  for (;;) {
    const matched = git.matchingIn(new Map(Array.from(folders, (folder) => [folder, textIn(folder)])), asked)
    // A folder needs no line if all that is in it is ignored.
    for (const [folder, inside] of contents)
      if (inside.length > 0 && inside.every((path) => matched.has(path))) matched.add(folder)
    const wrong = paths.filter(
      (path) => matched.has(path) === shown.has(path) && !matched.has(folderOf(path)) && !corrected.has(path),
    )
    if (wrong.length === 0) break
    for (const path of wrong) {
      corrected.add(path)
      append(lines, folderOf(path), (shown.has(path) ? '!' : '') + patternFor(nameOf(path)))
      // What else is in a folder such as the archive stays ignored.
      if (shown.has(path) && folders.has(path) && !moves.has(path)) append(lines, path, '/*')
    }
  }
  // A checkout takes a work directory's own `.gitignore` back to its old place, and leaves the ignored files here.
  const leaves = (folder: string): boolean => moves.has(folder) && isSwitched(join(folder, GITIGNORE))
  if (hidden.length > 0 && [...folders].some(leaves)) {
    const staying = new Map(Array.from(folders, (folder) => [folder, leaves(folder) ? undefined : textIn(folder)]))
    const matched = git.matchingIn(staying, hidden)
    for (const path of hidden.filter((one) => !matched.has(one))) {
      let folder = folderOf(path)
      while (moves.has(folder)) folder = folderOf(folder)
      if (isSwitched(join(folder, GITIGNORE))) continue
      corrected.add(path)
      append(lines, folder, patternFor(path.slice(join(folder, '').length)))
    }
  }
  const edits = Array.from(lines.keys(), (folder) => ({
    kind: 'write' as const,
    path: join(folder, GITIGNORE),
    text: textIn(folder) ?? '',
  }))
  return { edits, corrected: [...corrected] }
}

/**
 * A new file ignores itself. It then stays with the ignored files when another branch is checked out, publishes none of
 * their names, and cannot conflict in a merge.
 */
function gitignoreWith(board: Draft, folder: string, lines: readonly string[] | undefined): string | undefined {
  const path = join(folder, GITIGNORE)
  const document = board.read(path)
  if (!lines) return document?.text
  if (kindOf(board, path) && !document?.editable)
    throw new Refusal(`the move would change what git ignores, and ${path} cannot be edited; nothing was changed`)
  const text = document?.text ?? ''
  const lineBreak = lineBreakOf(text)
  const added = [...(text.includes(COMMENT) ? [] : [COMMENT]), ...(document ? [] : [patternFor(GITIGNORE)]), ...lines]
  return text + (/[^\n]$/.test(text) ? lineBreak : '') + added.map((line) => line + lineBreak).join('')
}
