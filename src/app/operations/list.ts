import type { Card } from '../../board/card.js'
import { isComparison } from '../../card/keys.js'
import { listJson } from '../../report/tasks/json.js'
import { type CardList, listText } from '../../report/tasks/list.js'
import { archivedCards } from '../../tasks/read/archive.js'
import { changedSince } from '../../tasks/read/comparing.js'
import { explainFilterWords, refuseTimeAsWord } from '../../tasks/read/filter-words.js'
import { findCard } from '../../tasks/read/find-card.js'
import { type CardTest, fieldFilter } from '../../tasks/read/matching.js'
import { inWorkOrder, nested } from '../../tasks/read/order.js'
import { isReady } from '../../tasks/read/ready.js'
import { ancestorsOf, linkedStems } from '../../tasks/read/relations.js'
import { hasWords, wordsIn } from '../../tasks/read/search.js'
import { isDue, isOpen, isStale, malformedCards } from '../../tasks/state.js'
import { statusesIn, type ValueContext } from '../../tasks/write/values.js'
import { defineOperation } from '../operation.js'
import { type ArgumentsOf, type ParameterTable, SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'

const DEFAULT_LIMIT = 30

const parameters = {
  words: {
    type: 'strings',
    positional: 'rest',
    value: 'word',
    description: 'each must be in the slug, title, labels, category, assignee or body',
  },
  fields: {
    type: 'strings',
    positional: 'assignments',
    value: 'field=value',
    description: 'with this value, or this item in a list; field= for none; < and > on a date or priority',
    hint: '"assignee=me", "deadline<7d"',
  },
  status: {
    type: 'strings',
    value: 'a,b',
    description: 'with one of these statuses; done and cancelled search the archive too',
  },
  ready: { type: 'boolean', description: 'that can be started now' },
  due: { type: 'boolean', description: 'whose schedule or deadline has come' },
  stale: { type: 'integer', value: 'days', description: 'not updated for more than this many days', hint: 'days' },
  since: {
    type: 'string',
    value: 'when',
    description: 'changed or finished from yesterday, monday, 2d or a date on',
    hiddenFrom: ['mcp'],
  },
  parent: { type: 'string', value: 'card', description: 'the children of this card; in a tree, all below it' },
  archived: { type: 'boolean', description: 'the archive, in place of the active cards' },
  tree: { type: 'boolean', description: 'nest children under their parents' },
  limit: { type: 'integer', value: 'n', description: `how many to show (default: ${DEFAULT_LIMIT})` },
  here: SHARED.here,
  as: SHARED.as,
} as const satisfies ParameterTable

type Query = ArgumentsOf<typeof parameters>

export const list = defineOperation({
  name: 'list',
  aliases: ['search'],
  summary: 'list active cards by priority, then deadline, then age',
  tool: 'List or search active cards.',
  parameters,
  effect: 'reads',
  ignoresPreset: true,
  perform: (given, context) =>
    context.read((workspace): CardList => {
      const query = understood(given)
      const view = taskViewOf(context, readBoard(workspace), query)
      const { board } = view
      const filters = filtersOf(query, view)
      const isMatch = (card: Card): boolean => filters.every((keeps) => keeps(card))
      const { cards, hasArchive } = scopeOf(query, view)
      const matches = inWorkOrder(board, cards.filter(isMatch))
      const depths = query.tree ? nested(board, matches) : new Map(matches.map((card) => [card, 0]))
      if (depths.size === 0) explainFilterWords(query.words ?? [], query.fields ?? [], view)
      const isSearch = Boolean(query.words?.length || query.fields?.length || query.parent)
      return {
        view,
        total: depths.size,
        cards: [...depths.keys()].slice(0, query.limit ?? DEFAULT_LIMIT),
        depths,
        isFiltered: filters.length > 0 || hasArchive,
        inArchive: isSearch && !hasArchive && depths.size === 0 ? archivedCards(board).filter(isMatch).length : 0,
        malformed: malformedCards(board),
        remarks: view.remarks,
      }
    }),
  text: (found, output, { words, fields, parent }) =>
    listText(found, output, { command: 'list', words, fields, parent }),
  json: listJson,
})

/** A comparison is a filter, also among the words. */
function understood(query: Query): Query {
  const { words = [], fields = [] } = query
  for (const flag of ['due', 'archived'] as const) if (query[flag]) refuseTimeAsWord(words, flag)
  const compared = words.filter(isComparison)
  return { ...query, words: words.filter((word) => !compared.includes(word)), fields: [...fields, ...compared] }
}

/** One test for each filter that is given. A card must pass them all. */
function filtersOf(query: Query, view: ValueContext): CardTest[] {
  const { words, fields, status, ready, due, stale, since, parent, tree } = query
  const { board, now } = view
  const wanted = wordsIn(words ?? [])
  const statuses = statusesIn(status ?? [], view)
  const above = parent === undefined ? undefined : findCard(board, parent, 'read')
  const filters: (CardTest | false | undefined)[] = [
    statuses.length > 0 && ((card) => statuses.some((one) => one === card.status)),
    ready && ((card) => isReady(view, card)),
    due && ((card) => isDue(card, now)),
    stale !== undefined && ((card) => isStale(card, now, stale)),
    since !== undefined && changedSince(since, view),
    above && !tree && ((card) => linkedStems(board, card, 'parent_task').includes(above.stem)),
    above && tree && ((card) => [...ancestorsOf(board, card)].some(({ stem }) => stem === above.stem)),
    fields && fields.length > 0 && fieldFilter(fields, view),
    wanted.length > 0 && ((card) => hasWords(card, wanted)),
  ]
  return filters.filter((filter) => typeof filter === 'function')
}

/** Whoever asks for done or cancelled cards means the archive too, since that is where they go. */
function scopeOf(
  { status = [], fields = [], archived }: Query,
  view: ValueContext,
): { cards: Card[]; hasArchive: boolean } {
  const { board } = view
  if (archived) return { cards: archivedCards(board), hasArchive: true }
  const asked = statusesIn([...status, ...fields.flatMap((field) => /^status=(.*)/.exec(field)?.[1] ?? [])], view)
  if (!asked.includes('done') && !asked.includes('cancelled'))
    return { cards: board.cards.filter(isOpen), hasArchive: false }
  const finished = archivedCards(board).filter((card) => card.status === 'done' || card.status === 'cancelled')
  return { cards: [...board.cards.filter((card) => card.onBoard), ...finished], hasArchive: true }
}
