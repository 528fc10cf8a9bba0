import type { Card } from '../../board/card.js'
import type { News } from '../../log/news.js'
import type { WaitJson } from '../../tasks/contract.js'
import { shortNameOf } from '../../tasks/read/find-card.js'
import type { TaskView } from '../../tasks/state.js'
import { type OutputContext, printableText } from '../output.js'
import { tagsOf } from './card-line.js'
import { cardJson, type TaskOutcome, updateJson } from './json.js'
import { newsJson, newsText } from './news.js'
import { writeText } from './write.js'

export interface HandOverOutcome extends TaskOutcome {
  /** Only after a wait, and null if that ran out. There is no card if it has been deleted. */
  readonly reply?: { readonly view: TaskView; readonly card: Card | undefined; readonly news: readonly News[] } | null
}

export function handOverText(outcome: HandOverOutcome, output: OutputContext): string {
  const { reply } = outcome
  const written = writeText('set', outcome, output)
  if (reply === undefined) return written
  if (reply === null)
    return `${written}no reply yet; it will come as news, and the same ${output.usesTools ? 'call' : 'command'} goes on waiting\n`
  const { view, card, news } = reply
  const state = card
    ? `now ${shortNameOf(view.board, card)} [${tagsOf(view, card).join('; ')}]`
    : 'it has left the board'
  return (outcome.run === undefined ? '' : written) + newsText(news, output) + printableText([state])
}

export function handOverJson(outcome: HandOverOutcome, output: OutputContext): WaitJson {
  const { reply } = outcome
  const json = updateJson(outcome, output)
  if (!reply) return reply === null ? { ...json, reply } : json
  return { ...json, cards: reply.card ? [cardJson(reply.view, reply.card)] : [], reply: reply.news.map(newsJson) }
}
