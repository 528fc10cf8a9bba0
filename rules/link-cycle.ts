import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { type Cycle, findCycles } from '../src/board/cycles.js'
import { backEdges } from '../src/board/graph.js'
import { linksOf } from '../src/board/links.js'
import { slugOrStem } from '../src/board/lookup.js'
import { slugOf } from '../src/board/names.js'
import { cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix, Options } from '../src/engine/issue.js'
import { digest, exactOptionKey } from '../src/engine/option-keys.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { relink } from '../src/moves/relink.js'
import { spliceEdits } from '../src/snapshot/edits.js'
import { groupBy } from '../src/text/collect.js'
import { truncatedList } from '../src/text/words.js'

const MAX_OPTIONS = 5

const EFFECT = {
  depends_on: 'this work can never start',
  parent_task: 'a card is its own ancestor',
}

type Cut = readonly (readonly [from: Card, to: Card])[]

export default defineRule({
  code: 'link-cycle',
  category: 'live',
  summary: 'Active cards form a cycle through `depends_on`, or through `parent_task`.',
  docs: `The two keys are separate graphs, so a parent may depend on its child. Cycles that share a card get one issue, on
their first card.

Each of up to ${MAX_OPTIONS} options is a set of links whose removal breaks them all, the smallest first.`,

  check({ board, card }, report) {
    if (card.plainLinks.depends_on?.length === 0 && card.plainLinks.parent_task?.length === 0) return
    for (const cycle of board.once(findCycles).get(card) ?? []) {
      const slugs = truncatedList(
        cycle.cards.map((member) => slugOf(member.stem)),
        5,
      )
      const found = cycle.cards.length === 1 ? 'names this card itself' : `forms a cycle of ${slugs}`
      report({
        subject: cycle.key,
        at: card.frontmatter.field(cycle.key)?.inlineSpan,
        description: `${cycle.key} ${found}; ${EFFECT[cycle.key]}.`,
        links: cycle.cards.flatMap((from) => cycle.next(from).map((to) => [from.path, to.path] as const)),
        options: () => waysToBreak(board, cycle),
      })
    }
  },

  examples: (): Example[] => [
    {
      name: 'Two cards that depend on each other',
      files: { [LOGIN_CARD]: cardWith('depends_on:', `- ${KEYS}`), [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) },
      issues: [`link-cycle:${LOGIN_CARD}#depends_on live needs_review`],
      fixed: { [KEYS_CARD]: cardWith('depends_on: []') },
      others: { 'remove-fix-login-to-rotate-keys': { [LOGIN_CARD]: cardWith('depends_on: []') } },
    },
    {
      name: 'Two cycles with a link in common',
      files: {
        [LOGIN_CARD]: cardWith('depends_on:', `- ${KEYS}`),
        [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`, `- ${DOMAIN}`),
        [DOMAIN_CARD]: cardWith('depends_on:', `- ${LOGIN}`),
      },
      issues: [`link-cycle:${LOGIN_CARD}#depends_on live needs_review`],
      fixed: { [LOGIN_CARD]: cardWith('depends_on: []') },
      others: {
        [`remove-2-links-${digest('renew-domain-to-fix-login,rotate-keys-to-fix-login')}`]: {
          [KEYS_CARD]: cardWith('depends_on:', `- ${DOMAIN}`),
          [DOMAIN_CARD]: cardWith('depends_on: []'),
        },
        [`remove-2-links-${digest('rotate-keys-to-fix-login,rotate-keys-to-renew-domain')}`]: {
          [KEYS_CARD]: cardWith('depends_on: []'),
        },
      },
    },
    {
      name: 'Its own parent',
      files: { [LOGIN_CARD]: cardWith(`parent_task: ${LOGIN}`) },
      issues: [`link-cycle:${LOGIN_CARD}#parent_task live needs_review`],
      fixed: { [LOGIN_CARD]: cardWith('parent_task: null') },
    },
    {
      name: 'A parent that depends on its child',
      files: { [LOGIN_CARD]: cardWith('depends_on:', `- ${KEYS}`), [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`) },
      issues: [],
    },
  ],
})

/** A walk from any of the cards reaches them all, and removing the links that lead back leaves no cycle. */
function waysToBreak(board: Board, cycle: Cycle): Options {
  const cuts: Cut[] = cycle.cards.slice(0, MAX_OPTIONS).map((start) => backEdges(start, cycle.next))
  const distinct = groupBy(cuts, (cut) =>
    cut
      .map(([from, to]) => from.path + to.path)
      .sort()
      .join(),
  )
  const [best = [], ...others] = Array.from(distinct.values(), ([cut]) => cut).sort((a, b) => a.length - b.length)
  return [breakCycle(board, cycle, best), ...others.map((cut) => breakCycle(board, cycle, cut))]
}

function breakCycle(board: Board, { key }: Cycle, cut: Cut): Fix {
  const names = cut.map((edge) => edge.map((card) => slugOrStem(board, card.stem)))
  const words = names
    .map((pair) => pair.join('-to-'))
    .sort()
    .join()
  return {
    key: cut.length === 1 ? exactOptionKey('remove', words) : `remove-${cut.length}-links-${digest(words)}`,
    title: `Remove ${truncatedList(names.map((pair) => pair.join(' → ')))}`,
    edits: () =>
      [...groupBy(cut, ([from]) => from)].flatMap(([card, edges]) => {
        const stems = new Set<string | undefined>(edges.map(([, to]) => to.stem))
        const links = linksOf(board, card, key).filter((link) => stems.has(link.target))
        return spliceEdits(
          card.path,
          relink(card, links, () => null),
        )
      }),
  }
}
