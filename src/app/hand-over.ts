// `ask` and `submit`: the write, and the wait for a reply.

import type { Card } from '../board/card.js'
import { withoutLock } from '../io/write/lock.js'
import { type News, newsAfter } from '../log/news.js'
import type { Line } from '../record/line.js'
import { recordOf } from '../record/record.js'
import type { HandOverOutcome } from '../report/tasks/hand-over.js'
import { Draft } from '../snapshot/draft.js'
import { findCard } from '../tasks/read/find-card.js'
import { checkedPlan, type TaskPlan } from '../tasks/write/checked-plan.js'
import { type HandOver, lineOfHandOver, planHandOver } from '../tasks/write/hand-over.js'
import { readNews, remember } from './news.js'
import type { Context } from './operation.js'
import { taskViewOf } from './task-view.js'
import { inSteps, parseWait, resultOf, type Steps, until } from './wait.js'
import { readBoard } from './workspace.js'
import { mapWrite, type Write } from './write.js'

type Reply = NonNullable<HandOverOutcome['reply']>

export function handOver(context: Context, request: HandOver, wait: string | undefined): Write<HandOverOutcome> {
  const limit = wait === undefined ? undefined : parseWait(wait)
  const workspace = context.workspace()
  const { dryRun } = context
  let earlier: Line | undefined
  const plan = (): TaskPlan => {
    const view = taskViewOf(context, readBoard(workspace))
    const card = findCard(view.board, request.card)
    // A wait that has run out is taken up by the same call. That must not write over a reply that came in between.
    const { news = [], unsaid = [] } = limit === undefined ? {} : readNews(context, view)
    const hasHeard = news.some((item) => item.stem === card.stem && item.kind !== 'noted' && !unsaid.includes(item))
    earlier = limit === undefined || hasHeard ? undefined : lineOfHandOver(card, request, view.who())
    if (!earlier) return planHandOver(workspace.linter, request, view)
    return checkedPlan(workspace.linter, view, {
      draft: new Draft(view.own.snapshot),
      paths: [card.path],
      assignments: [],
    })
  }
  const write = mapWrite(context.write(plan), (written) => ({ ...written, dryRun }))
  if (limit === undefined || dryRun) return write

  return inSteps(function* () {
    const written = yield* resultOf(write)
    const [{ stem, path, frontmatter }] = written.plan.cards as [Card]
    const line = earlier ?? recordOf(frontmatter).lines.at(-1)
    const read = (): Reply | undefined => {
      const view = taskViewOf(context, readBoard(workspace))
      const [card] = view.board.cardsWith(stem)
      const news = card ? newsAfter(view, card, line) : []
      return card?.status !== request.status || news.some((item) => isReply(item, request))
        ? { view, card, news }
        : undefined
    }
    const look = (): Steps<Reply | undefined> => resultOf(withoutLock(() => context.read(read)))
    const reply = yield* until(context, { limit, what: 'a reply', paths: [path] }, look)
    if (reply) remember(context, reply.news)
    return { ...written, reply: reply ?? null }
  })
}

/** A note answers a question. On a hand-in it is no verdict. */
function isReply({ kind, text, mayBeOwn }: News, { status }: HandOver): boolean {
  return kind === 'taken' || kind === 'released' || (status === 'collaborating' && text !== null && !mayBeOwn)
}
