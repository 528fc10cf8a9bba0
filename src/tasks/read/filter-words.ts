// Words of a search that were meant as a filter. "No card matches" would be a wrong answer to them.

import { oneOf, STATUSES } from '../../card/format.js'
import { fieldMeantBy } from '../../card/keys.js'
import { knownField } from '../../card/known-fields.js'
import { invalidInput } from '../../errors.js'
import { quoted } from '../../text/words.js'
import { durationOf } from '../since.js'
import type { ValueContext } from '../write/values.js'
import { comparisonTest } from './comparing.js'

const DAY = /^(?:\d{4}-\d\d-\d\d|today|tomorrow|yesterday|week|month|(?:mon|tues|wednes|thurs|fri|satur|sun)day)$/i

/** `--due` and `--archived` take no value, so what follows them would be searched for. */
export function refuseTimeAsWord(words: readonly string[], flag: 'due' | 'archived'): void {
  const time = words.find((word) => durationOf(word) !== undefined || (flag === 'due' && DAY.test(word)))
  if (time === undefined) return
  const value = /^(?:week|month)$/i.test(time) ? '7d' : time
  const filter = flag === 'due' ? `'deadline<=${value}'` : `'updated>=${value}'`
  throw invalidInput(
    `${flag} takes no value, and ${quoted(time)} would be a word to search for; use the filter ${filter}`,
  )
}

/** For a search that found nothing: `size>3` and `status:done` are refused, and `blocked` gets the right call. */
export function explainFilterWords(words: readonly string[], fields: readonly string[], context: ValueContext): void {
  for (const word of words) {
    if (!word.endsWith('>')) comparisonTest(word, context)
    const [, key = '', value] = /^([A-Za-z_]+):(\S+)$/.exec(word) ?? []
    const name = key === 'is' ? 'status' : knownField(key) ? key : fieldMeantBy(key)
    if (value && name) throw invalidInput(`${quoted(word)} is not understood; a filter is written ${name}=${value}`)
  }
  for (const word of [...words, ...fields.map((field) => field.replace(/=true$/, ''))]) {
    const flag = oneOf(['ready', 'due', 'tree', 'archived'], word)
    const status = oneOf(STATUSES, word)
    if (flag) context.remark({ text: `for the filter ${flag}`, call: { command: 'list', [flag]: true } })
    if (status)
      context.remark({ text: `for the status ${status}`, call: { command: 'list', fields: [`status=${status}`] } })
  }
}
