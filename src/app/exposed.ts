// A pull or a switch of branches can move a work directory's `.gitignore`, and leave the files that it ignored behind.

import type { Linter } from '../engine/check-board.js'
import { type Issue, isLive } from '../engine/issue.js'
import type { Change } from '../io/git/change.js'
import { checkoutAt } from '../io/git/checkout.js'
import { GITIGNORE, IgnoreQuery } from '../io/git/ignored.js'
import { kindOf, walk } from '../snapshot/snapshot.js'
import { nameOf } from '../text/paths.js'
import { truncatedList } from '../text/words.js'

const STRANDED_CODE = 'org-stranded-work-dir'

/** In a commit that adds such files, the issue of their folder is live. */
export function blockingExposed(lint: Linter, { root, head, bases }: Change): Linter {
  return (snapshot, ...rest) => {
    const report = lint(snapshot, ...rest)
    if (snapshot !== head) return report
    const issues = report.issues.map((issue): Issue => {
      const [card] = issue.code === STRANDED_CODE ? report.board.cardsWith(nameOf(issue.target)) : []
      const checkout = card && checkoutAt(root)
      if (!checkout || ![...walk(head, card.workDir)].some(([path]) => nameOf(path) === GITIGNORE)) return issue
      const added = [...walk(head, issue.target)].flatMap(([path, kind]) =>
        kind === 'folder' || bases.some((base) => kindOf(base.snapshot, path)) ? [] : path.slice(issue.target.length),
      )
      if (added.length === 0) return issue
      const ignored = new IgnoreQuery(checkout, root).matching([
        card.workDir,
        ...added.map((one) => card.workDir + one),
      ])
      const exposed = added.filter((one) => ignored.has(card.workDir + one)).map((one) => one.slice(1))
      if (exposed.length === 0 || ignored.has(card.workDir)) return issue
      const description = `This commit adds files that git ignored until their ${GITIGNORE} moved to ${card.workDir}/: ${truncatedList(exposed)}.`
      return { ...issue, category: 'live', description }
    })
    return { ...report, issues: [...issues.filter(isLive), ...issues.filter((issue) => !isLive(issue))] }
  }
}
