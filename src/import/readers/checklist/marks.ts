// What people put around a task's words: `T001 [P] **P1** Mend the gate @mara (due 2026-05-01)`.

import type { Status } from '../../../card/format.js'
import { rankOfWord } from '../../../card/priority.js'
import { isStatusName, statusesFor, statusNamed } from '../../../fixers/guess-status.js'
import { groupBy } from '../../../text/collect.js'
import { dateOf } from '../../dates.js'
import type { SourceStatus } from '../../source.js'
import { type Attribute, saysFinished, saysNone } from '../attributes.js'
import { waitsInTitle } from './signs.js'

export interface Marks {
  title: string
  id?: string | undefined
  /** Set where only the other items can tell that this is an id: `UTF-8` and `3.5` start titles too. */
  series?: { readonly name: string; readonly written: string } | undefined
  stated?: SourceStatus
  priority?: string
  deadline?: string
  readonly assignees: string[]
  readonly labels: string[]
  /** As they were written. */
  readonly dependencies: string[]
}

type Mark = readonly [pattern: RegExp, take: (marks: Marks, value: string) => unknown]

const PRIORITY = 'P[0-4]|critical|urgent|high|medium|low'
const STATUS_WORD =
  'done|completed?|fixed|shipped|closed|implemented|cancell?ed|won.?t (?:do|fix)|dropped|blocked|waiting|on hold|deferred|paused|wip|in.progress'
const DAY = String.raw`\d{4}-\d\d-\d\d`
const ID = String.raw`[A-Z]{1,12}(?:-[A-Z]{1,12}){0,2}-?\d{1,6}(?:\.\d+)*[a-z]?|\d{1,4}(?:\.\d{1,4})*[a-z]?`
const LEADING_ID = new RegExp(
  String.raw`^((?:Task|Step) #?|#)?(\*\*|\[)?(${ID})([.:)]?)(?:\2|\])?([.:)]| [-–—])? +(?=\S)`,
)
/** After these, a handle is a part of the sentence. */
const TAKES_OBJECT = /(?:^|\s)(?:to|with|from|for|by|of|and|or|the|ask|ping|tell|use|add|remove|drop)$/i
/** With a remark on when or where, which stays in the title. */
const SAYS_DONE = /^~~[^~]+~~\W*(?:done|fixed|shipped|completed)\b|\((?:done|fixed|shipped) (?:in|on) [#v]?\d[^()]*\)$/i
/** A longer line is prose, and is not searched. */
const MAX_MARKED = 2000

const priority: Mark[1] = (marks, word) => (marks.priority = word.replace(/^p(?=\d)/, 'P'))
const deadline: Mark[1] = (marks, text) => (marks.deadline = dayIn(text))
const status: Mark[1] = (marks, word) => (marks.stated = statusSaid(word))
const dependency: Mark[1] = (marks, text) => marks.dependencies.push(text)
const assignee: Mark[1] = (marks, name) => marks.assignees.push(name)
const label: Mark[1] = (marks, name) => marks.labels.push(name === 'P' ? 'parallel' : name)

/** At either end of a title. */
const AT_ENDS: readonly Mark[] = [
  [
    new RegExp(
      String.raw`(?:\*\*[[(]?|[[(\x60])(?:priority:? ?)?(${PRIORITY})(?: priority)?:?(?:[\])]?\*\*|[\])\x60])(?!\():?`,
      'i',
    ),
    priority,
  ],
  [new RegExp(String.raw`(?:✅ ?)?(?:\*\*)?[[(](${STATUS_WORD})(?: ${DAY})?[\])](?:\*\*)?(?!\():?`, 'i'), status],
  // In lower case it may be a word of the title: `**Completed** orders`.
  [/(?:✅ ?)?\*\*(DONE|COMPLETED?|FIXED|WIP|IN PROGRESS|BLOCKED|CANCELL?ED)\*\*:?/, status],
  [/(✅|✓|✔\uFE0F?|☑\uFE0F?)/u, status],
  [/\((@[\w.-]+)\)/, (marks, handle) => assignee(marks, handle.slice(1))],
]
const endsOf = (shape: (source: string) => string): Mark[] =>
  AT_ENDS.map(([{ source, flags }, take]) => [new RegExp(shape(source), flags), take])

const MARKS: readonly Mark[] = [
  ...endsOf((source) => `^${source}(?: [-–—])?`),
  ...endsOf((source) => ` (?:[-–—] )?${source}$`),
  [/^(P[0-4])(?::| [-–—])(?= )/, priority],
  [/ - (DONE|COMPLETED?|FIXED|WIP|BLOCKED|CANCELL?ED)$/, status],
  [/ ?\((?:owner|assignee): @?([^()]+)\)/i, assignee],
  [/^(DONE|WIP|BLOCKED|CANCELL?ED)(?::| [-–—])(?= )/, status],
  [new RegExp(` (?:[–—]|✅) (${STATUS_WORD})(?: ${DAY})?$`, 'i'), status],
  [new RegExp(` ✅ ?${DAY}()$`), (marks) => status(marks, '✅')],
  [/ ?[([](?:due|deadline)(?: by| on)?:? (?!to )([^()[\]]+)[)\]]/i, deadline],
  [/ @due\(([^()]+)\)/, deadline],
  [new RegExp(`,? (?:[-–—] )?(?:due:? ?|📅 ?)(${DAY})`, 'i'), deadline],
  [/ ?[([](?:depends(?: on)?|deps|blocked (?:by|on)|wait(?:s|ing) (?:on|for)):? ([^()[\]]+)[)\]]/i, dependency],
  [
    / ?[([](?:blocked|waiting|on hold)(?::|,| [-–—]) (?:(?:waiting|blocked) (?:by|on|for) )?([^()[\]]+)[)\]](?!\()/i,
    dependency,
  ],
  [/ ?\((?:after|requires|needs):? ((?:T\d|\d+\.\d|[A-Z]+-\d)[^()]*)\)/, dependency],
  [/ [-–—] (?:depends on|blocked (?:by|on)|waiting (?:on|for)):? (.+)$/i, dependency],
  [/^@([\w-]+(?:\.[\w-]+)*):?(?= )/, assignee],
  [
    / (?:[-–—] )?@([\w-]+(?:\.[\w-]+)*)$/,
    (marks, name) => !TAKES_OBJECT.test(marks.title) && marks.assignees.unshift(name),
  ],
  [
    / #([a-z][\w/-]*)$/i,
    (marks, name) => !TAKES_OBJECT.test(marks.title) && !/^[a-f\d]{6}$|^f{3}$/i.test(name) && label(marks, name),
  ],
  [/^\[([^[\]]{1,30})\](?!\()(?=[ []|$)/, label],
]

export function marksIn(text: string): Marks {
  const marks: Marks = { title: text.trim(), assignees: [], labels: [], dependencies: [] }
  if (text.length > MAX_MARKED) return marks
  for (let before = ''; before !== marks.title; ) {
    before = marks.title
    unwrap(marks)
    if (marks.id === undefined) takeId(marks)
    MARKS.some((mark) => take(marks, mark))
  }
  marks.dependencies.push(...waitsInTitle(marks.title))
  return marks
}

/** A mark that is all of the title, or that its `take` refuses, stays. */
function take(marks: Marks, [pattern, take]: Mark): boolean {
  const { title } = marks
  const match = pattern.exec(title)
  if (!match) return false
  marks.title = title.replace(pattern, '').trim()
  if (marks.title !== '' && take(marks, match[1] ?? '')) return true
  marks.title = title
  return false
}

function unwrap(marks: Marks): void {
  const [, wrapper, inner] = /^(\*\*|__|~~)((?:(?!\1).)+)\1$/.exec(marks.title) ?? []
  if (inner !== undefined) marks.title = inner.trim()
  if (wrapper === '~~' || SAYS_DONE.test(marks.title)) marks.stated ??= { status: 'done' }
}

function takeId(marks: Marks): void {
  // A bold title may have the id inside, and more words after it.
  const bold = /^\*\*[^*]+ [^*]+\*\*/.test(marks.title) ? '**' : ''
  const [whole, word, wrapper, id, inside, after] = LEADING_ID.exec(marks.title.slice(bold.length)) ?? []
  if (whole === undefined || id === undefined || /^(?:P\d|US\d+|[Vv][\d.]+|(?:19|20)\d\d)$/.test(id)) return
  const isSetOff = Boolean(wrapper || inside || after)
  const isSure = word !== undefined || /^T\d{3}/.test(id) || (isSetOff && /^T?\d|-\d/.test(id))
  // A count, a release or a name such as `S3`.
  if (!isSure && !isSetOff && !/^T\d|-\d|\.0*[1-9]/.test(id)) return
  marks.id = id
  marks.title = bold + marks.title.slice(bold.length + whole.length)
  if (!isSure) marks.series = { name: id.replace(/[.-]?\d+[a-z]?$/, ''), written: whole }
}

/** Gives back to its title each id that no other is in a series with. */
export function settleIds(all: readonly Marks[]): void {
  const ids = new Set(all.map(({ id }) => id))
  const dotted = all.filter(({ series }) => /^\d/.test(series?.name ?? ''))
  for (const [name, members] of groupBy(all, ({ series }) => series?.name)) {
    if (name === undefined || ids.has(name) || members.some(({ id }) => id !== members[0].id)) continue
    if (/^\d/.test(name) && dotted.length > all.length / 2 && all.length > 1) continue
    for (const marks of members) Object.assign(marks, { id: undefined, title: marks.series?.written + marks.title })
  }
}

/** Says whether the field holds all of it, so that the text need not. */
export function takeAttribute(marks: Marks, attribute: Attribute): boolean {
  const { name, value } = attribute
  if (saysFinished(attribute)) marks.stated = { status: 'done' }
  if (name === 'finished' || name === 'effort' || name === 'text' || value === '') return false
  if (saysNone(value) && name !== 'status') return true
  if (name === 'status') return Boolean(status(marks, value)) && marks.stated?.unknownStatus === undefined
  if (name === 'deadline') return Boolean(deadline(marks, value))
  if (name === 'dependsOn') return !dependency(marks, value)
  if (name === 'id') {
    if (/^\S+$/.test(value)) marks.id ??= value
    return marks.id === value
  }
  if (name === 'priority') {
    const word = priorityIn(value)
    priority(marks, word ?? value)
    return word === undefined || word === value
  }
  const items = value.split(/, ?| (?=[@#])/).map((item) => item.replace(/^[@#]/, '').trim())
  for (const item of items.filter(Boolean)) (name === 'labels' ? label : assignee)(marks, item)
  return true
}

export function priorityIn(text: string): string | undefined {
  const word = /^[^\p{L}\p{N}]*([a-z]+|p\d)\b/iu.exec(text)?.[1]
  return word !== undefined && rankOfWord(word) !== undefined ? word : undefined
}

/** A status that is only another word for one of ours is no guess. */
function statusSaid(text: string): SourceStatus {
  const words = text.replace(/^[^\p{L}\p{N}]+/u, '')
  if (/^(?:✅|✓|✔|☑|\[x\])/iu.test(text))
    return { status: 'done', unknownStatus: words && !isStatusName(words) && !/^done$/i.test(words) ? text : undefined }
  const guess: Status = statusNamed(words) ?? statusesFor([words])[0] ?? 'drafting'
  const isSure = statusNamed(words) !== undefined || words.toLowerCase() === guess
  return { status: guess, unknownStatus: isSure ? undefined : text }
}

/** `1 May 2026` and `2026/05/01` are sure. `01/05/2026` and `Friday` stay as they are. */
function dayIn(given: string): string {
  const text = given.trim()
  const hasMonthName = /^(?:\d\d? [a-z]{3,9}\.?|[a-z]{3,9}\.? \d\d?),? \d{4}$/i.test(text)
  const time = hasMonthName ? Date.parse(`${text} UTC`) : Number.NaN
  return Number.isNaN(time)
    ? (dateOf(text.replace(/^(\d{4})[/.](\d\d)[/.]/, '$1-$2-')) ?? text)
    : new Date(time).toISOString().slice(0, 10)
}
