// What a merge of another branch would bring.

import { isCardPath } from '../../board/places.js'
import type { BranchWork } from '../../tasks/contract.js'
import { join } from '../../text/paths.js'
import { relativePath } from '../paths.js'
import { checkoutAt } from './checkout.js'
import { askGit } from './run.js'

const MAX_SUBJECTS = 20

/** Nothing where git cannot compare the two, as in a shallow clone. */
export function branchWork(root: string, tip: string): BranchWork | undefined {
  const { top } = checkoutAt(root) ?? {}
  if (top === undefined) return undefined
  const list = (...args: string[]): string[] | undefined => askGit(top, args)?.split('\0').slice(0, -1)
  const subjects = list('log', '-z', '--no-merges', '--no-show-signature', '--format=%s', `HEAD..${tip}`, '--')
  const paths = subjects && list('diff', '-z', '--name-only', '--no-renames', `HEAD...${tip}`, '--')
  if (!subjects || !paths) return undefined
  const folder = join(relativePath(top, root), '')
  const isCard = (path: string): boolean => path.startsWith(folder) && isCardPath(path.slice(folder.length))
  return {
    commits: subjects.length,
    subjects: subjects.slice(0, MAX_SUBJECTS),
    files: paths.filter((path) => !isCard(path)).length,
  }
}
