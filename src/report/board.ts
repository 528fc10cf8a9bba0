import type { Board } from '../board/board.js'
import { slugOf } from '../board/names.js'
import { boardCards, stemsByStatus } from '../board/view.js'
import { OPEN_STATUSES, STATUSES, type Status, TERMINAL_STATUSES } from '../card/format.js'
import type { BoardCard, BoardJson } from '../contract.js'
import type { Report } from '../engine/check-board.js'
import { healthOf } from '../engine/issue.js'
import { truncatedList } from '../text/words.js'
import { healthText, printableText } from './output.js'

const MAX_SLUGS = 12

export function countsOf(board: Board): Record<Status, number> {
  const counts = Object.entries(stemsByStatus(board)).map(([status, stems]) => [status, stems.length])
  return Object.fromEntries(counts)
}

export function boardJson({ board, issues }: Report): BoardJson {
  return { counts: countsOf(board), health: healthOf(issues), cards: boardCards(board) }
}

/** The counts, the slugs of what is in progress or blocked, and the health. */
export function compactBoard({ board, issues }: Report, maxSlugs = MAX_SLUGS): string {
  const stems = stemsByStatus(board)
  const counts = (statuses: readonly Status[]): string =>
    statuses.map((status) => `${status}:${stems[status].length}`).join(' ')
  const slugs = (status: Status): string | false =>
    maxSlugs > 0 &&
    stems[status].length > 0 &&
    ` ${status}: ${truncatedList(stems[status].map(slugOf).sort(), maxSlugs)}`
  const terminal = counts(TERMINAL_STATUSES.filter((status) => stems[status].length > 0))
  return printableText([
    `[Tasks] ${counts(OPEN_STATUSES)}`,
    slugs('processing'),
    slugs('blocked'),
    terminal !== '' && ` terminal: ${terminal}`,
    ` health: ${healthText(healthOf(issues))}`,
  ])
}

export function fullBoard(report: Report): string {
  const cards = boardCards(report.board)
  const sections = STATUSES.flatMap((status) => {
    const inStatus = cards.filter((card) => card.status === status)
    return inStatus.length > 0 ? [`${status}:`, ...inStatus.flatMap(cardLines), ''] : []
  })
  return printableText(sections) + compactBoard(report)
}

function cardLines(card: BoardCard): (string | false)[] {
  const detail = (label: string, items: readonly string[]): string | false =>
    items.length > 0 && `    ${label}: ${truncatedList(items, MAX_SLUGS)}`
  return [
    `  ${card.collection}/${card.stem}: ${card.title}`,
    detail('parent', card.parent ? [card.parent] : []),
    detail('children', card.children),
    detail('depends on', card.dependsOn),
    detail('work directory', card.workDir ?? []),
  ]
}
