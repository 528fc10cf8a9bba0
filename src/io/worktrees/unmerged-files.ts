// The work beside the cards: what a commit has that this checkout lacks, and what a worktree has not committed.

import { CARD_FOLDERS } from '../../board/places.js'
import { join } from '../../text/paths.js'
import { globIn } from '../git/pathspec.js'
import { askGit } from '../git/run.js'
import type { Worktree } from './refs.js'

/** Whether a commit's branch has changed a file that this checkout has in another form. So it is where git cannot tell. */
export function lacksFilesOf(own: Worktree, commit: string): boolean {
  const changed = (...range: string[]): string[] | undefined =>
    askGit(own.top, ['diff', '--name-only', '-z', '--no-renames', ...range, ...besideCards(own)])?.split('\0')
  const there = changed(`HEAD...${commit}`)?.filter(Boolean)
  const differs = there?.length ? new Set(changed('HEAD', commit) ?? there) : undefined
  return !there || there.some((path) => differs?.has(path))
}

/** From the worktree's top. */
export function uncommittedFiles(worktree: Worktree): string[] {
  const args = ['status', '--porcelain=v2', '-z', '--no-renames', '--untracked-files=normal', ...besideCards(worktree)]
  const lines = askGit(worktree.top, args)?.split('\0') ?? []
  return lines.flatMap((line) => /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) (.*)/s.exec(line)?.[1] ?? [])
}

function besideCards({ folder }: Worktree): string[] {
  const patterns = [...CARD_FOLDERS.map((name) => join(name, '*.md')), '**/.git*']
  return ['--', '.', ...patterns.map((pattern) => `:(exclude,glob)${globIn(folder, pattern)}`)]
}
