import { ask } from '../app/operations/ask.js'
import { brief as briefOperation } from '../app/operations/brief.js'
import { claim } from '../app/operations/claim.js'
import { done } from '../app/operations/done.js'
import { inbox } from '../app/operations/inbox.js'
import { list } from '../app/operations/list.js'
import { log } from '../app/operations/log.js'
import { create } from '../app/operations/new.js'
import { release } from '../app/operations/release.js'
import { reply } from '../app/operations/reply.js'
import { report } from '../app/operations/report.js'
import { set } from '../app/operations/set.js'
import { show } from '../app/operations/show.js'
import { submit } from '../app/operations/submit.js'
import type { LogJson } from '../log/contract.js'
import type {
  BriefJson,
  ClaimJson,
  CreateJson,
  InboxJson,
  ListJson,
  ReportJson,
  ShowJson,
  UpdateJson,
  WaitJson,
} from '../tasks/contract.js'
import { call, writer } from './call.js'
import type { Input } from './inputs.js'
import type { BoardOptions } from './types.js'

export type ListQuery = Input<'list'>
export type LogQuery = Input<'log'>
export type NewCard = Input<'new'>
export type CardUpdate = Input<'set'>
export type Claim = Input<'claim'>
export type CardsToFinish = Input<'done'>
export type Question = Input<'ask'>
export type HandIn = Input<'submit'>
export type Reply = Input<'reply'>
export type Release = Input<'release'>
export type ReportQuery = Input<'report'>

export const { sync: createCard, async: createCardAsync } = writer<NewCard, CreateJson>(create)
export const { sync: updateCards, async: updateCardsAsync } = writer<CardUpdate, UpdateJson>(set)
export const { sync: claimCard, async: claimCardAsync } = writer<Claim, ClaimJson>(claim)
export const { sync: finishCards, async: finishCardsAsync } = writer<CardsToFinish, UpdateJson>(done)
export const { sync: askOnCard, async: askOnCardAsync } = writer<Question, WaitJson>(ask)
export const { sync: submitCard, async: submitCardAsync } = writer<HandIn, WaitJson>(submit)
export const { sync: replyOnCard, async: replyOnCardAsync } = writer<Reply, UpdateJson>(reply)
export const { sync: releaseCard, async: releaseCardAsync } = writer<Release, UpdateJson>(release)

export function showCard(options: BoardOptions, card: string): ShowJson {
  return call(show, options, { card }).sync()
}

export function listCards(options: BoardOptions, query: ListQuery = {}): ListJson {
  return call(list, options, query).sync()
}

export function readLog(options: BoardOptions, query: LogQuery = {}): LogJson {
  return call(log, options, query).sync()
}

export function brief(options: BoardOptions): BriefJson {
  return call(briefOperation, options).sync()
}

export function readInbox(options: BoardOptions): InboxJson {
  return call(inbox, options).sync()
}

export function buildReport(options: BoardOptions, query: ReportQuery = {}): ReportJson {
  return call(report, options, query).sync()
}
