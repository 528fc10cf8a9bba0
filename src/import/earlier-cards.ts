// The cards of earlier imports.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { slugOf } from '../board/names.js'
import { unique } from '../text/collect.js'
import { stampOfDate } from './dates.js'
import { repositoryOf } from './formats.js'

export interface EarlierCard {
  readonly card: Card
  readonly format: string
  readonly id: string
  /** The cards of 0.3.0 have neither of these two, though a GitHub issue's URL gives its source. */
  readonly sourceName: string | undefined
  readonly hash: string | undefined
  readonly title: string
  /** A card keeps its slug when it gets another title. */
  readonly slug: string
  readonly stamp: string | undefined
  readonly labels: readonly string[]
}

const SOURCE = /^([a-z]+):(.+)$/i

/** It reads the whole archive: a card may have been finished since. */
export function earlierCards(board: Board): EarlierCard[] {
  const archived = unique(board.archivedStems()).flatMap((stem) => board.cardsWith(stem))
  return unique([...board.cards, ...board.rootCards, ...archived]).flatMap((card) => {
    const text = (key: string): string | undefined => card.frontmatter.intendedValue(key)
    const list = (key: string): string[] => [card.frontmatter.boardValue(key) ?? []].flat().map(String)
    const [, written, id] = SOURCE.exec(text('source') ?? '') ?? []
    if (!written || !id) return []
    const format = written.toLowerCase()
    const url = format === 'github' ? list('artifacts').find((one) => one.endsWith(`/${id}`)) : undefined
    return {
      card,
      format,
      id,
      sourceName: text('imported_from') ?? (url && repositoryOf(url)),
      hash: text('imported_hash'),
      title: text('title') ?? '',
      slug: unnumbered(slugOf(card.stem)),
      stamp: stampOfDate(text('created')),
      labels: list('labels'),
    }
  })
}

export function unnumbered(slug: string): string {
  return slug.replace(/(?:-\d+)+$/, '')
}
