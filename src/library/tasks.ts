import { brief as briefOperation } from '../app/operations/brief.js'
import { claim } from '../app/operations/claim.js'
import { done } from '../app/operations/done.js'
import { list } from '../app/operations/list.js'
import { log } from '../app/operations/log.js'
import { create } from '../app/operations/new.js'
import { set } from '../app/operations/set.js'
import { show } from '../app/operations/show.js'
import type { LogJson } from '../log/contract.js'
import type { BriefJson, ClaimJson, CreateJson, ListJson, ShowJson, UpdateJson } from '../tasks/contract.js'
import { call, writer } from './call.js'
import type { Input } from './inputs.js'
import type { BoardOptions } from './types.js'

export type ListQuery = Input<'list'>
export type LogQuery = Input<'log'>
export type NewCard = Input<'new'>
export type CardUpdate = Input<'set'>
export type Claim = Input<'claim'>
export type CardsToFinish = Input<'done'>

export const { sync: createCard, async: createCardAsync } = writer<NewCard, CreateJson>(create)
export const { sync: updateCards, async: updateCardsAsync } = writer<CardUpdate, UpdateJson>(set)
export const { sync: claimCard, async: claimCardAsync } = writer<Claim, ClaimJson>(claim)
export const { sync: finishCards, async: finishCardsAsync } = writer<CardsToFinish, UpdateJson>(done)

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
