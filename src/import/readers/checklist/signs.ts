// Words within a sentence that say that a task waits, or may not be open. They stay where they are.

import { saysNone } from '../attributes.js'

const WAITS = '(?:depends on|blocked (?:by|on)|waiting (?:on|for)):? '
/** Up to the end of its sentence, or of the brackets that it is in. */
const AWAITED = String.raw`((?:[^.;()]|\.(?=\S)|\([^()]{0,200}\)){1,300})`
const TASK_IDS = /\b(?:depends on|blocked by):? (T\d+[a-z]?(?:(?:, ?| and |[-–])T\d+[a-z]?)*)/gi
const CLAUSE = new RegExp(String.raw`(?:[,;.] |\()${WAITS}${AWAITED}`, 'gi')
const LINE = new RegExp(String.raw`^\W{0,4}${WAITS}${AWAITED}`, 'i')
const EMOJI = '[❌🚧⏸⏳⛔🚫🔄]'
const UNSURE: readonly RegExp[] = [
  /^~~.+?~~|\[[xX]\]$/,
  new RegExp(String.raw`^${EMOJI}|${EMOJI}(?=\uFE0F?$)`, 'u'),
  /^(?:DONE|FIXED|SUPERSEDED|OBSOLETE)\b|\b(?:DONE|FIXED)$/,
  /(?<=(?<! as) [-–—] |: )(?:done|fixed|completed|shipped)(?=\W*$| in | on )/i,
  /(?<=(?:\(| [-–—] )(?:\w{1,20}ly )?)(?:deferred|postponed|parked|on hold)(?=[,;:.)]|$| to | until )/i,
]

export function waitsInTitle(title: string): string[] {
  return [TASK_IDS, CLAUSE].flatMap((pattern) => Array.from(title.matchAll(pattern), awaitedIn).flat())
}

/** A task's text speaks of much else, so only ids and the start of a line count. */
export function waitsInLine(line: string): string[] {
  return [LINE.exec(line) ?? [], ...line.matchAll(TASK_IDS)].flatMap(awaitedIn)
}

export function isOnlyWait(line: string): boolean {
  return LINE.test(line)
}

function awaitedIn([, awaited = '']: readonly string[]): string[] {
  return saysNone(awaited) ? [] : [awaited.trim()]
}

/** What may be a status, and may as well be a part of the title. */
export function unsureStatusIn(title: string): string | undefined {
  return UNSURE.map((pattern) => pattern.exec(title)?.[0]).find(Boolean)
}
