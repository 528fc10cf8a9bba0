// What goes into every prompt, so its size is bounded whatever the board holds.

import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import { healthOf, isLive } from '../../engine/issue.js'
import type { News } from '../../log/news.js'
import type { BriefJson } from '../../tasks/contract.js'
import { assigneeOf } from '../../tasks/read/attributes.js'
import { conflictsOf, conflictText, holderText, whereOf } from '../../tasks/read/elsewhere.js'
import { namesOf, shortNameOf } from '../../tasks/read/find-card.js'
import type { Overview } from '../../tasks/read/overview.js'
import { awaitsAcceptance } from '../../tasks/read/relations.js'
import { cached, groupBy } from '../../text/collect.js'
import { plural, shortened, truncatedList } from '../../text/words.js'
import { type Elsewhere, elsewhereOf } from '../../view/one-board.js'
import { compactBoard, countsOf } from '../board.js'
import { type OutputContext, printableText } from '../output.js'
import { tagsOf } from './card-line.js'
import { malformedLine } from './list.js'
import { briefNews, newsJson } from './news.js'

const MAX_BYTES = 1500
const MAX_DESCRIPTION = 120
/** How many cards a line names, tried in turn until all fits. */
const LENGTHS = [12, 8, 5, 3, 2, 1, 0]
/** The same for how much of the news it gives, which goes last. */
const NEWS_LENGTHS = [700, 300, 120, 40]
const MAX_WARNING = 160
const MAX_NAMED = 5
const MAX_ISSUES = 3

const COMMAND_HELP = [
  ' claim --next (or CARD) | ask CARD TEXT | submit CARD --note TEXT (for review) | done CARD (needs none) | release CARD',
  ' A reply comes as news with your next command; or add --wait 10m to ask or submit. A person has inbox and reply.',
  ' show CARD | list [words] [field=value] [--ready] | set CARD [field=value] [--note TEXT] [--check N] | log | undo',
  ' new "Title" [depends_on=CARD,CARD] [parent_task=CARD] [priority=high] [--body TEXT] | new --plan FILE',
]
const TOOL_HELP = [
  'Keep this board with the tools, not by editing cards. A card is named by its slug.',
  ' start: claim {"next":true} | unsure: ask | finish: submit for review, or done if it needs none | give up: release',
  ' A reply comes as news with your next call; or give ask or submit a wait.',
]

export interface Briefing extends Overview {
  /** In the text, as a hook shows a model nothing else. */
  readonly warnings: readonly string[]
  readonly news: readonly News[]
}

export function briefText(overview: Briefing, output: OutputContext): string {
  // With paths so long that nothing else helps, the commands are shown without them.
  const bare: OutputContext = {
    ...output,
    command: ({ command }) => `ouro-task-lint ${command === 'lint' ? '' : command}`.trim(),
  }
  const fitting = (form: OutputContext, lengths: readonly number[]): string | undefined => {
    const rests = new Map<number, string>()
    for (const length of NEWS_LENGTHS)
      for (const most of lengths) {
        const text = briefNews(overview.news, length) + cached(rests, most, () => render(overview, form, most))
        if (Buffer.byteLength(text) <= MAX_BYTES) return text
      }
    return undefined
  }
  return (
    fitting(output, LENGTHS.slice(0, -1)) ?? fitting(output, [0]) ?? fitting(bare, [0]) ?? render(overview, bare, 0)
  )
}

export function briefJson(overview: Briefing, output: OutputContext): BriefJson {
  const { board, issues, ready, due, malformed } = overview
  return {
    text: briefText(overview, output),
    news: overview.news.map(newsJson),
    counts: countsOf(board),
    health: healthOf(issues),
    ready: ready.length,
    due: due.length,
    malformed: malformed.length,
  }
}

function render(overview: Briefing, output: OutputContext, most: number): string {
  const { board, issues, ready, due, malformed } = overview
  const toAccept = ready.filter((card) => awaitsAcceptance(board, card))
  const named = Math.min(most, MAX_NAMED)
  const cardsLine = (label: string, cards: Overview['ready']): string | false =>
    cards.length > 0 && ` ${label}: ${named > 0 ? namesOf(board, cards, named) : plural(cards.length, 'card')}`
  const live = issues.filter(isLive)
  const listed = live.slice(0, Math.min(MAX_ISSUES, Math.ceil(most / 2)))
  const help = output.usesTools
    ? TOOL_HELP
    : [
        `Keep this board with "${output.command({ command: 'COMMAND' })}", not by editing cards. A CARD is its slug.`,
        ...COMMAND_HELP,
      ]
  return (
    printableText([ownLine(overview, named)]) +
    compactBoard(overview, most) +
    printableText([
      cardsLine('waiting for a person', [...overview.forPerson, ...toAccept]),
      ...parallelLines(overview, named),
      cardsLine(
        'ready',
        ready.filter((card) => !toAccept.includes(card)),
      ),
      cardsLine('due', due),
      malformed.length > 0 && ` ${malformedLine(board, malformed, named)}`,
      ...listed.map((issue) => ` live ${issue.id}: ${shortened(issue.description, MAX_DESCRIPTION)}`),
      ...overview.warnings.slice(0, Math.max(1, most)).map((one) => ` warning: ${shortened(one, MAX_WARNING)}`),
      ...help,
      live.length + malformed.length > 0 && `next: ${output.command({ command: 'lint' })}`,
    ])
  )
}

function ownLine(overview: Overview, most: number): string | undefined {
  if (!overview.yours) return undefined
  const { name, cards } = overview.yours
  const entries = cards.map((card, index) => {
    const tags = index < most ? tagsOf(overview, card).filter((tag) => !tag.startsWith('@')) : []
    return index < most ? `${shortNameOf(overview.board, card)} [${tags.join('; ')}]` : ''
  })
  return `[Yours, ${shortened(name, 40)}] ${most > 0 ? truncatedList(entries, most) : plural(cards.length, 'card')}`
}

/** What other checkouts hold, have finished and have deleted, what is in conflict, and the claims that seem abandoned. */
function parallelLines(overview: Overview, most: number): (string | false)[] {
  const { board, merged, deleted, quiet, conflicted } = overview
  const line = <Item>(label: string, items: readonly Item[], entry: (item: Item) => string): string | false => {
    const entries = items.map((item, index) => (index < most ? entry(item) : ''))
    return items.length > 0 && ` ${label}: ${most > 0 ? truncatedList(entries, most) : plural(items.length, 'card')}`
  }
  const cardsWith = (stems: Iterable<string>): Card[] => [...stems].flatMap((stem) => board.cardsWith(stem).slice(0, 1))
  const held = (card: Card): string => {
    const [there, assignee] = [elsewhereOf(overview, card), assigneeOf(card)]
    const holder = there ? holderText(card, there.place) : assignee && `by ${shortened(assignee, 40)}`
    return `${shortNameOf(board, card)}${holder ? ` ${holder}` : ''}`
  }
  const byKind = groupBy(cardsWith(merged.keys()), (card) => elsewhereOf(overview, card)?.kind)
  const ofKind = (kind: Elsewhere['kind']): Card[] => byKind.get(kind) ?? []
  return [
    line(
      'in conflict',
      conflicted,
      (card) => `${shortNameOf(board, card)} (${conflictsOf(card).map(conflictText).join('; ')})`,
    ),
    line('claimed elsewhere', ofKind('claimed'), held),
    line(
      'done, not merged here',
      ofKind('finished').filter(({ status }) => status === 'done'),
      held,
    ),
    line(
      'cancelled, not merged here',
      ofKind('finished').filter(({ status }) => status !== 'done'),
      held,
    ),
    line('deleted elsewhere', [...deleted], ([stem, place]) => `${slugOf(stem)} ${whereOf(place)}`),
    line('claimed, and quiet for a day', cardsWith(quiet), held),
  ]
}
