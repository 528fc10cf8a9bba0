// A line of a card's record, in a few words.

import { slugOf } from '../board/names.js'
import { knownField } from '../card/known-fields.js'
import { itemsIn, type Line, valueIn } from '../record/line.js'
import { EDITED, ITEM, NOTE, shown, TICK } from '../record/parts.js'
import type { CardRecord } from '../record/record.js'
import { unique } from '../text/collect.js'
import { quoted, shortened, truncatedList } from '../text/words.js'

const MAX_VALUE = 40

/** Without its new notes, which the card has in full. */
export function summaryOf(line: Line, record: CardRecord): string {
  const fields = unique(
    line.changes.flatMap(({ name, operator }) => (name.startsWith('@') || operator === '?=' ? [] : name)),
  )
  const listed = (verb: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${verb} ${truncatedList(items.map(shown).map(quoted))}`] : []
  return [
    ...fields.map((name) => fieldChange(name, line, record)),
    ...listed('added item', itemsIn(line, ITEM)),
    ...listed('ticked', itemsIn(line, TICK)),
    ...listed('unticked', itemsIn(line, TICK, '-=')),
    ...(valueIn(line, EDITED) ? ['edited the body'] : []),
    ...(itemsIn(line, NOTE, '-=').length > 0 ? [undoneBy(line, record) ? 'took back a note' : 'edited the notes'] : []),
  ].join('; ')
}

/** Only an undo removes a note and adds none. */
export function undoneBy(line: Line, record: CardRecord): Line | undefined {
  const [note] = itemsIn(line, NOTE, '-=')
  if (note === undefined || itemsIn(line, NOTE).length > 0) return undefined
  return record.lines.findLast((one) => one.step < line.step && itemsIn(one, NOTE).includes(note))
}

export function valueText(name: string, text: string): string {
  // The end of a long path says more than its start.
  const brief = text.length > MAX_VALUE ? text.replace(/^\S+(?=\/\S)/, '…') : text
  return shortened((knownField(name)?.kind.startsWith('link') ? slugOf(text) : brief).replace(/\s+/g, ' '), MAX_VALUE)
}

function fieldChange(name: string, line: Line, record: CardRecord): string {
  const show = (value: string): string => valueText(name, shown(value))
  const to = valueIn(line, name)
  if (to === undefined) {
    const [added, removed] = [itemsIn(line, name), itemsIn(line, name, '-=')]
    return `${name} ${truncatedList([...added.map((item) => `+${show(item)}`), ...removed.map((item) => `-${show(item)}`)])}`
  }
  const earlier = record.settingsOf(name).findLast((one) => one.line.step < line.step)
  // A line that was dropped from the record may have set it in between.
  const steps = new Set(
    record.lines.flatMap(({ step }) => (step > (earlier?.line.step ?? 0) && step <= line.step ? step : [])),
  )
  const isKnown = earlier?.value && earlier.value !== to && steps.size === line.step - earlier.line.step
  const from = isKnown ? `${show(earlier.value)} ` : ''
  return `${name} ${from}-> ${to === '' ? 'none' : show(to)}`
}
