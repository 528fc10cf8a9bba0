// The options for a field that holds no usable time or schedule.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { readDate } from '../card/date-readings.lazy.js'
import { scheduledAtFault } from '../card/schedule.js'
import type { Options } from '../engine/issue.js'
import { exactOptionKey } from '../engine/option-keys.js'
import { keepingWords, setValue } from './card-fix.js'
import { dateIn } from './naming.js'

/** The readings that use every word. Words such as "tomorrow" count from when the card was last written. */
export function timesMeantBy(board: Board, card: Card, text: string): string[] {
  const writtenOn = dateIn(board, card, 'updated') ?? dateIn(board, card, 'created') ?? board.today
  const { dates, usesAllWords } = readDate(text, writtenOn.slice(0, 10))
  return usesAllWords ? dates.filter((date) => !scheduledAtFault(date)) : []
}

export function setOrClear(card: Card, key: string, text: string, values: readonly string[]): Options {
  return [
    ...values.map((value) => ({ ...setValue(card, key, value), key: exactOptionKey('set', value) })),
    keepingWords(setValue(card, key, null, `Clear ${key}`), card, key, [text]),
  ]
}
