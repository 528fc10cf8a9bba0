// Words within a sentence that say that a task waits, or may not be open. They stay where they are.

import { saysNone } from '../attributes.js'

const WAITS = '(?:depends on|blocked (?:by|on)|waiting (?:on|for)):? '
/** Up to the end of its sentence, or of the brackets that it is in. */
const AWAITED = String.raw`((?:[^.;()]|\.(?=\S)|\([^()]{0,200}\)){1,300})`
const TASK_IDS = /\b(?:depends on|blocked by):? (T\d+[a-z]?(?:(?:, ?| and |[-–])T\d+[a-z]?)*)/gi
const CLAUSE = new RegExp(String.raw`(?:[,;.] |\()${WAITS}${AWAITED}`, 'gi')
const LINE = new RegExp(String.raw`^\W{0,4}${WAITS}${AWAITED}`, 'i')
const UNSURE =
  /^~~.+?~~|^(?:❌|🚧|⏸|⏳|⛔|🚫|🔄)|(?:❌|🚧|⏸|⏳|⛔|🚫|🔄)(?=\uFE0F?$)|\[[xX]\]$|^(?:DONE|FIXED|SUPERSEDED|OBSOLETE)\b|\b(?:DONE|FIXED)$|(?<=(?<! as) [-–—] |: )(?:[Dd]one|[Ff]ixed|[Cc]ompleted|[Ss]hipped)(?=\W*$| in | on )/u

export function waitsInTitle(title: string): string[] {
  return [TASK_IDS, CLAUSE].flatMap((pattern) => Array.from(title.matchAll(pattern), awaitedIn).flat())
}

/** A task's text speaks of much else, so only the start of a line counts. */
export function waitsInLine(line: string): string[] {
  return awaitedIn(LINE.exec(line) ?? [])
}

function awaitedIn([, awaited = '']: readonly string[]): string[] {
  return saysNone(awaited) ? [] : [awaited.trim()]
}

/** What may be a status, and may as well be a part of the title. */
export function unsureStatusIn(title: string): string | undefined {
  return UNSURE.exec(title)?.[0]
}
