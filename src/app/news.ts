// Tells a holder once what others have done to their cards. What has been said is kept in the checkout's state folder;
// where that cannot be written, it is said again.

import type { Card } from '../board/card.js'
import { checkoutAt } from '../io/git/checkout.js'
import { CacheFile, type Watched, whileUnchanged } from '../io/worktrees/cache.js'
import { signsOfChange } from '../io/worktrees/signs.js'
import { bestEffort, entryAt, namesIn } from '../io/write/entries.js'
import { withoutLock } from '../io/write/lock.js'
import { StateDir } from '../io/write/state-dir.js'
import { type News, newsFor, type ReadersNews } from '../log/news.js'
import { newsJson, newsText } from '../report/tasks/news.js'
import { assigneeOf } from '../tasks/read/attributes.js'
import type { TaskView } from '../tasks/state.js'
import type { TaskPlan } from '../tasks/write/checked-plan.js'
import { unique } from '../text/collect.js'
import { digest } from '../text/digest.js'
import {
  type Caller,
  type Context,
  execute,
  isWrite,
  type Operation,
  type Outcome,
  readingContext,
} from './operation.js'
import { taskViewOf } from './task-view.js'
import { readBoard } from './workspace.js'
import { mapWrite, type Write } from './write.js'

const MEMORY = 'news'
const MAX_SAID = 200
const MAX_WRITTEN = 20

interface Memory {
  /** The ids of news, latest last. */
  readonly said: readonly string[]
  readonly stems: readonly string[]
}

export interface CallersNews extends ReadersNews {
  readonly unsaid: readonly News[]
}

export function readNews(context: Context, view: TaskView): CallersNews {
  const { said, stems } = recall(context)
  const sharesCheckout = context.isNamed && view.parallel.here.isMain
  const found = newsFor(view, { who: () => context.who(), sharesCheckout, stems })
  const isOwnReply = ({ mayBeOwn, by }: News): boolean => mayBeOwn && by !== null
  return { ...found, unsaid: found.news.filter((item) => !said.includes(item.id) && !isOwnReply(item)) }
}

/** `stems` replace the cards to look at next time. */
export function remember(context: Context, news: readonly News[], stems?: readonly string[]): void {
  const { root, writable } = context.workspace()
  if (root === undefined || !writable || context.dryRun) return
  const before = recall(context)
  const after = {
    said: unique([...before.said, ...news.map(({ id }) => id)]).slice(-MAX_SAID),
    stems: unique(stems ?? before.stems).sort(),
  }
  if (JSON.stringify(after) === JSON.stringify(before) || (news.length === 0 && !hasState(root))) return
  bestEffort(() => {
    new StateDir(root).create()
    memoryOf(root, context.who()).write('', after)
  })
}

/** As `execute`, with the caller's news before the reply. */
export function executeWithNews(operation: Operation, input: object, caller: Caller): Write<Outcome> {
  if (operation.omitsNews || ('here' in input && input.here)) return execute(operation, input, caller)
  let news: readonly News[] = []
  const perform: Operation['perform'] = (args, context) => {
    const begun = operation.perform(args, context)
    return mapWrite(isWrite(begun) ? begun : withoutLock(() => begun), (result) => {
      const { root, views } = context
      const written =
        (result as { plan?: Partial<TaskPlan> }).plan?.cards?.filter(assigneeOf).slice(0, MAX_WRITTEN) ?? []
      if (views.length > 0) news = bestEffort(() => takeNews(context, written)) ?? []
      // In a checkout that was never written to, nobody has claimed a card.
      else if (root !== undefined && hasState(root)) news = newsSinceLastLook(root, caller)
      return result
    })
  }
  return mapWrite(execute({ ...operation, perform }, input, caller), (outcome) => ({
    ...outcome,
    text: (output) => newsText(news, output) + outcome.text(output),
    json: (output) => ({ ...outcome.json(output), ...(news.length > 0 && { news: news.map(newsJson) }) }),
  }))
}

/** It reads the board only if something has changed since this caller last looked. A board that cannot be read has none. */
export function newsSinceLastLook(root: string, { as, folder }: Pick<Caller, 'as' | 'folder'>): readonly News[] {
  const key = digest(JSON.stringify([as ?? process.env.OURO_TASK_AS, checkoutAt(folder ?? root)?.top]))
  let news: readonly News[] = []
  bestEffort(() =>
    whileUnchanged(new CacheFile<Watched<null> & { stamp: number }>(root, 'signs', key), root, '', () => {
      const context = readingContext({ board: { root }, as, folder })
      const view = context.read((workspace) => taskViewOf(context, readBoard(workspace)))
      bestEffort(() => new StateDir(root).create())
      news = takeNews(context, [])
      const held = readNews(context, view).held.map(({ path }) => path)
      return { value: null, watched: signsOfChange(root, held) }
    }),
  )
  return news
}

/** From the board as the command first saw it, since its own write ends the news of that card, and as it last did. */
function takeNews(context: Context, written: readonly Card[]): News[] {
  const found = context.views.map((view) => readNews(context, view))
  const news = [...new Map(found.flatMap(({ unsaid }) => unsaid.map((item) => [item.id, item] as const))).values()]
  remember(context, news, stemsOf([...found.flatMap(({ held, news }) => [...held, ...news]), ...written]))
  return news
}

export function stemsOf(items: readonly { readonly stem: string }[]): string[] {
  return items.map(({ stem }) => stem)
}

function recall(context: Context): Memory {
  const { root } = context.workspace()
  const memory = root !== undefined && hasMemories(root) ? memoryOf(root, context.who()).read('') : undefined
  return memory ?? { said: [], stems: [] }
}

/** One file for each name, so that agents who share a checkout never write the same one. */
function memoryOf(root: string, who: string): CacheFile<Memory> {
  return new CacheFile(root, MEMORY, digest(who.toLowerCase()))
}

/** Without any, git need not be asked who the caller is. */
function hasMemories(root: string): boolean {
  return namesIn(new StateDir(root).folder).some((name) => name.startsWith(MEMORY))
}

function hasState(root: string): boolean {
  return entryAt(new StateDir(root).folder) !== undefined
}
