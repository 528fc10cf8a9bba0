import { oneOf, STATUSES, type Status } from '../card/format.js'
import { unique } from '../text/collect.js'
import { nearest } from '../text/words.js'

const MAX_COMPARED_LENGTH = 80
const USUAL_ORDER: readonly Status[] = ['drafting', 'processing', 'blocked', 'paused', 'done']

type Synonyms = readonly (readonly [Status, string])[]

/** Phrases in which a status word does not mean that status. */
const QUALIFIED: Synonyms = [
  ['cancelled', 'not (?:planned|needed|doing|required|relevant|a bug)|no longer \\w+|won ?t \\w+|will not \\w+'],
  ['processing', '(?:almost|nearly|half|partly|partially|mostly) \\w+|unblocked|incomplete|unfinished'],
  ['drafting', 'not (?:yet )?\\w+|un(?:started|done|resolved|assigned|scheduled|confirmed)'],
]

/** Other trackers' words, as patterns. In "closed as duplicate" or "ready for review" the earlier row is the likelier. */
const SYNONYMS: Synonyms = [
  [
    'cancelled',
    'cancel\\w*|super[sc]eded|replaced|dup(?:e|licated?)?|wont\\w+|abandon\\w*|abort\\w*|drop(?:ped)?|reject\\w*|declined|' +
      'discarded|withdrawn|obsolete|deprecated|invalid|removed|deleted|scrapped|skipped|out of scope',
  ],
  [
    'validating',
    '(?:(?:in|needs|under|code|ready for|awaiting|pending) )?(?:validat\\w*|review\\w*|verif\\w*|test\\w*|qa|approval)',
  ],
  ['blocked', 'block\\w*|a?wait\\w*|stuck|impeded|fail\\w*|needs info\\w*'],
  [
    'paused',
    'paus\\w*|(?:on ?)?hold|defer\\w*|postponed|suspended|later|someday|snoozed?|inactive|icebox|parked|shelved|stalled',
  ],
  ['collaborating', 'collab\\w*|pairing|(?:in )?discuss\\w*|feedback'],
  [
    'done',
    'complete\\w*|finish\\w*|closed?|resolved?|fixed|shipped|merged|archived|released|deployed|delivered|implemented',
  ],
  [
    'drafting',
    'to ?do|backlog|(?:re)?open(?:ed)?|new|draft|plan\\w*|ready|pending|queued?|triage|proposed|idea|inbox|next',
  ],
  [
    'processing',
    '(?:in ?)?(?:progress|process|development|flight)|wip|doing|active|start\\w*|work\\w*|running|ongoing|underway',
  ],
]

/** Every status, the likeliest meaning of these texts first. */
export function statusesFor(texts: readonly string[]): Status[] {
  const phrases = texts.map(toPhrase)
  // "not done" says nothing for done.
  const affirmed = phrases.map((phrase) => phrase.replace(/\bnot (?:yet )?\w+/g, ''))
  return unique([
    ...phrases.flatMap((phrase) => matches(QUALIFIED, phrase, '^', '\\b').slice(0, 1)),
    ...affirmed.flatMap((phrase) => phrase.split(' ')).flatMap((word) => oneOf(STATUSES, word) ?? []),
    ...affirmed.flatMap((phrase) => matches(SYNONYMS, phrase, '\\b', '\\b').slice(0, 1)),
    ...phrases.flatMap(typosFor),
    ...USUAL_ORDER,
    ...STATUSES,
  ])
}

/** Whether a text is only another name for a status, so that replacing it loses no remark. */
export function isStatusName(text: string): boolean {
  const phrase = toPhrase(text)
  const isOneWord = !phrase.includes(' ')
  return (
    text.length <= MAX_COMPARED_LENGTH &&
    (matches(SYNONYMS, phrase, '^', '$').length > 0 || (isOneWord && typosFor(phrase).length > 0))
  )
}

/** Our status for another tracker's, such as `in-progress`. A typo gets none. */
export function statusNamed(text: string): Status | undefined {
  return matches([...QUALIFIED.slice(0, 1), ...SYNONYMS, ['drafting', 'not started']], toPhrase(text), '^', '$')[0]
}

function toPhrase(text: string): string {
  const words = text
    .slice(0, MAX_COMPARED_LENGTH)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
  return words.match(/[\p{L}\p{N}]+/gu)?.join(' ') ?? ''
}

function matches(synonyms: Synonyms, phrase: string, before: string, after: string): Status[] {
  return synonyms
    .filter(([, words]) => new RegExp(`${before}(?:${words})${after}`).test(phrase))
    .map(([status]) => status)
}

function typosFor(phrase: string): Status[] {
  return nearest(
    phrase,
    STATUSES,
    2,
    (status, edits) => edits <= Math.ceil(status.length / 4) && phrase !== `un${status}`,
  )
}
