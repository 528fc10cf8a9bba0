import { askGit } from '../git/run.js'
import type { Worktree } from './refs.js'

/** Whether a branch, or its worktree, has changed a file outside the board that this checkout has in another form. */
export function hasUnmergedFiles(own: Worktree, tip: string, worktree: Worktree | undefined): boolean {
  const outside = ({ folder }: Worktree): string[] => ['--', '.', `:(exclude,literal)${folder}`]
  const changed = (...range: string[]): string[] | undefined =>
    askGit(own.top, ['diff', '--name-only', '-z', '--no-renames', ...range, ...outside(own)])?.split('\0')
  const [there, different] = [changed(`HEAD...${tip}`), changed('HEAD', tip)]
  if (!there || !different) return true
  const differs = new Set(different.filter(Boolean))
  if (there.some((path) => differs.has(path))) return true
  return worktree !== undefined && askGit(worktree.top, ['status', '--porcelain', ...outside(worktree)]) !== ''
}
