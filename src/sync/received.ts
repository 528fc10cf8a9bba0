// What an exchange has brought: how the one board differs from before.

import type { Card } from '../board/card.js'
import { withLines } from '../record/append.js'
import { recordOf } from '../record/record.js'
import { unique } from '../text/collect.js'
import type { OneBoard } from '../view/one-board.js'
import type { ReceivedCard } from './contract.js'

export function receivedBetween(before: OneBoard, after: OneBoard): ReceivedCard[] {
  const stems = unique([before, after].flatMap(({ merged, deleted }) => [...merged.keys(), ...deleted.keys()]))
  return stems.sort().flatMap((stem) => {
    const [old, now] = [before, after].map(({ board }) => board.cardsWith(stem)[0])
    const card = now ?? old
    const seen = old && recordOf(old.frontmatter)
    const lines = now ? recordOf(now.frontmatter).lines.filter((line) => !seen?.has(line)) : []
    const by = unique(lines.flatMap((line) => line.by ?? []))
    if (!card || (by.length === 0 && contentOf(old) === contentOf(now))) return []
    const title = card.frontmatter.intendedValue('title') ?? null
    return { stem, change: old ? (now ? 'changed' : 'removed') : 'new', title, status: now?.status ?? null, by }
  })
}

function contentOf(card: Card | undefined): string | undefined {
  return card && card.path + withLines(card.frontmatter, [])
}
