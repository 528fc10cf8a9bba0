// What each field is. The reader, the rules, `set`, the merge and the manual all take it from here.

import { type LinkKey, STATUSES, TYPES } from './format.js'

export type FieldKind =
  | 'text'
  /** One of `choices`. */
  | 'choice'
  | 'priority'
  /** One card's stem, or a list of them. */
  | 'link'
  | 'links'
  /** A list of rule codes. */
  | 'codes'
  /** A list of short names, which may also be written as `a, b`. */
  | 'names'
  /** A list of anything. */
  | 'list'
  /** A day that has come. */
  | 'day'
  /** A time that has come. */
  | 'past-time'
  /** A day or a time, which may be typed in words. */
  | 'time'
  | 'cadence'
  /** The card's writes, which only commands add to. */
  | 'record'

export interface KnownField {
  readonly kind: FieldKind
  /** For the manual. */
  readonly summary: string
  readonly choices?: readonly string[]
  /** The cards that the Ouroboros runtime makes with it. Cleared, it stays on a card with an empty value. */
  readonly onNew?: 'all' | 'one-shot'
  /** Its value on a new card. */
  readonly initial?: string
  /** It decides what the board shows, so a misspelled key is recognised. */
  readonly decidesBoard?: true
  /** It is one of those by which a file says that it is a card. */
  readonly declaresCard?: true
  /** A key that is read as this field on a card that lacks it. */
  readonly alias?: string
  /** Other trackers' names for it. They are refused, as the value would be lost without a word. */
  readonly otherNames?: readonly string[]
  /** Set where a key that is one letter off, such as `season`, is more likely the user's own than a typo. */
  readonly exact?: true
  /** Where two branches change it. By default a list gets the items of both, and two other values conflict. */
  readonly merges?: 'latest'
  readonly retired?: true
}

export const RECORD_KEY = 'otl_writes'

const names = (text: string): string[] => text.split(' ')

/** In the order of a new card. */
const TABLE = {
  kind: {
    kind: 'choice',
    choices: ['task'],
    onNew: 'all',
    initial: 'task',
    decidesBoard: true,
    declaresCard: true,
    summary: 'Says that the file is a card.',
  },
  type: {
    kind: 'choice',
    choices: TYPES,
    onNew: 'all',
    initial: 'one-shot',
    decidesBoard: true,
    declaresCard: true,
    summary: 'Bounded work or standing work. It picks the collection.',
  },
  category: { kind: 'text', onNew: 'all', initial: 'general', summary: 'A grouping of your own.' },
  title: { kind: 'text', onNew: 'all', summary: 'One line. A missing title reads as the stem.' },
  status: {
    kind: 'choice',
    choices: STATUSES,
    onNew: 'all',
    initial: 'drafting',
    decidesBoard: true,
    otherNames: ['state'],
    summary: '`done` and `cancelled` archive the card.',
  },
  validator: { kind: 'text', onNew: 'all', summary: 'Who accepts the work.' },
  requester: { kind: 'text', onNew: 'all', summary: 'Who asked for it.' },
  cadence: {
    kind: 'cadence',
    onNew: 'all',
    decidesBoard: true,
    summary: 'How often it recurs: `30m`, `2h`, `1d`, or five cron fields.',
  },
  scheduledAt: { kind: 'time', onNew: 'all', decidesBoard: true, summary: 'When it may start.' },
  lastRun: { kind: 'past-time', onNew: 'all', merges: 'latest', summary: 'When a scheduled card last ran.' },
  created: { kind: 'day', onNew: 'all', summary: 'When it was made.' },
  updated: { kind: 'day', onNew: 'all', merges: 'latest', summary: 'When it last changed.' },
  artifacts: { kind: 'list', onNew: 'all', summary: 'URLs, paths or remarks.' },
  parent_task: {
    kind: 'link',
    onNew: 'one-shot',
    decidesBoard: true,
    otherNames: names('parent parent_id parent_task_id parent_card subtask_of child_of part_of'),
    summary: 'The card that it is a part of. Children are derived from it.',
  },
  depends_on: {
    kind: 'links',
    onNew: 'one-shot',
    decidesBoard: true,
    otherNames: names(
      'blocked_by blocked_on blocker blockers dependencies dependency depends depend_on deps requires needs prerequisites waiting_on waiting_for waits_on after',
    ),
    summary: 'The cards that must be done first.',
  },
  priority: {
    kind: 'priority',
    summary: '`P0` to `P4`, or `0` to `4`, or `critical` (`urgent`), `high`, `medium` and `low`.',
  },
  assignee: { kind: 'text', otherNames: names('assigned assigned_to'), summary: 'Who has it: one name.' },
  labels: { kind: 'names', alias: 'tags', otherNames: ['tag'], summary: 'Words to find it by.' },
  deadline: { kind: 'time', alias: 'due', otherNames: names('due_date due_at'), summary: 'When it must be done.' },
  takenOver: {
    kind: 'past-time',
    merges: 'latest',
    exact: true,
    summary: 'Written by `claim --force` in 0.3.0. Of two such claims, the later one holds.',
  },
  reason: { kind: 'text', exact: true, summary: 'Why it is `blocked`, where no dependency says so.' },
  source: {
    kind: 'text',
    exact: true,
    summary: 'For an imported card, `<format>:<its old id>`. The old id names the card.',
  },
  imported_from: {
    kind: 'text',
    exact: true,
    summary: 'The source in which that id holds: its path, or its GitHub repository.',
  },
  imported_hash: {
    kind: 'text',
    exact: true,
    summary: 'Of the task as it was imported. A later import tells by it that the task has changed.',
  },
  lint_ignore: { kind: 'codes', summary: 'The rules that pass this card over.' },
  [RECORD_KEY]: {
    kind: 'record',
    exact: true,
    summary: 'Who changed what, one line for each command. Leave it as it is.',
  },
  child_tasks: { kind: 'links', retired: true, summary: 'Retired: each child has `parent_task`.' },
} as const satisfies Record<string, KnownField>

export const KNOWN_FIELDS: ReadonlyMap<string, KnownField> = new Map(Object.entries(TABLE))

export function fieldsThat(matches: (field: KnownField, name: string) => unknown): string[] {
  return [...KNOWN_FIELDS].flatMap(([name, field]) => (matches(field, name) ? name : []))
}

export function fieldsOfKind(...kinds: FieldKind[]): string[] {
  return fieldsThat(({ kind }) => kinds.includes(kind))
}

const ALIASES = new Map([...KNOWN_FIELDS].flatMap(([name, { alias }]) => (alias ? [[alias, name]] : [])))

/** `labels` for `tags`, and any other key for itself. */
export function fieldNameOf(key: string): string {
  return ALIASES.get(key) ?? key
}

export function knownField(key: string): KnownField | undefined {
  return KNOWN_FIELDS.get(fieldNameOf(key))
}

export function isListField(key: string): boolean {
  const kind = knownField(key)?.kind
  return kind === 'links' || kind === 'codes' || kind === 'names' || kind === 'list'
}

export const LINK_KEYS: readonly LinkKey[] = ['depends_on', 'parent_task']
export const BOARD_KEYS: readonly string[] = fieldsThat((field) => field.decidesBoard)
export const NEW_CARD_KEYS: readonly string[] = fieldsThat((field) => field.onNew === 'all')
export const NEW_ONE_SHOT_KEYS: readonly string[] = fieldsThat((field) => field.onNew === 'one-shot')

/** The lists whose items are names that the linter looks up. */
export const LIST_KEYS: ReadonlySet<string> = new Set(fieldsOfKind('links', 'codes'))

/** Keys whose value is never prose, so that a `#` in it starts a comment and a `[` a list. */
export const STRUCTURED_KEYS: ReadonlySet<string> = new Set([...BOARD_KEYS, ...LIST_KEYS, ...fieldsOfKind('day')])
