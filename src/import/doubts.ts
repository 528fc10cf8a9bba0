// What the user should check on the new cards, as it decides which of them are ready and when they are due.

import { slugOf } from '../board/names.js'
import { groupBy } from '../text/collect.js'
import { plural, quoted, shortened, truncatedList } from '../text/words.js'
import { oneLine } from './card-text.js'
import { dateOf } from './dates.js'
import type { LinkedCard } from './links.js'
import type { SourceTask } from './source.js'

/** One line for each doubt, with the tasks that it is about. */
export function doubtsAbout(cards: readonly LinkedCard[]): string[] {
  const doubts = cards.flatMap((card) => {
    const { task, isNew, id, stem } = card
    return task && isNew ? doubtsOf(task, card).map((doubt) => ({ doubt, name: task.lacksId ? slugOf(stem) : id })) : []
  })
  return Array.from(
    groupBy(doubts, ({ doubt }) => doubt),
    ([doubt, group]) => `${doubt} on ${plural(group.length, 'task')}: ${truncatedList(group.map(({ name }) => name))}`,
  )
}

function doubtsOf(task: SourceTask, { isActive, parent }: LinkedCard): string[] {
  const { status, unknownStatus, lacksStatus, waitsFor, deadline } = task
  const hasUnreadDeadline = deadline !== undefined && !deadline.startsWith('0001') && !dateOf(deadline)
  return [
    unknownStatus !== undefined && `the status ${quoted(unknownStatus)} is taken for ${status}`,
    lacksStatus && `a missing status is taken for ${status}`,
    waitsFor && status === 'blocked' && `waiting for ${shortened(oneLine(waitsFor), 100)} is taken for blocked`,
    isActive && parent?.isActive === false && 'the parent is finished, and the status stays open',
    isActive && hasUnreadDeadline && `the deadline ${quoted(deadline)} is no date with a year, and is kept as text`,
  ].filter((doubt) => typeof doubt === 'string')
}
