import type { Card } from '../../board/card.js'
import { COLLECTION_OF, oneOf, STATUSES } from '../../card/format.js'
import { fieldNameOf } from '../../card/known-fields.js'
import type { Linter } from '../../engine/check-board.js'
import { invalidInput, isTaskLintError, type NextCall, TaskLintError } from '../../errors.js'
import { statusNamed } from '../../fixers/guess-status.js'
import { BODY } from '../../record/parts.js'
import { recordOf } from '../../record/record.js'
import { kindOf } from '../../snapshot/snapshot.js'
import { unique } from '../../text/collect.js'
import { quoted } from '../../text/words.js'
import { ownCardOf } from '../../view/one-board.js'
import { bodyOf, bodyTextOf, bodyWithoutNotes, keyOn } from '../read/attributes.js'
import { conflictsOf, conflictText } from '../read/elsewhere.js'
import { findCard, shortNameOf } from '../read/find-card.js'
import { parseCondition, testOf } from '../read/matching.js'
import { type Assignment, checkName, parseAssignments } from './assignments.js'
import { checkedPlan, type Drafted, folderFor, type TaskPlan } from './checked-plan.js'
import { withBody, withNewItem, withNote, withoutTicks, withTicks, withTypedBreaks } from './edit-body.js'
import { withAssignments } from './edit-fields.js'
import { assigned, commitOfHandIn, remarkOnTextFields, withReason } from './implied.js'
import { type CardChange, storeChanges } from './store.js'
import type { Remark, ValueContext } from './values.js'

const TOUCH: Assignment = { name: 'updated', operator: '=', value: 'now' }

type Texts = readonly string[] | undefined

/** The arguments of `set`. */
export interface Update {
  readonly cards: readonly string[]
  readonly fields?: Texts
  readonly body?: Texts
  readonly note?: Texts
  readonly check?: Texts
  readonly uncheck?: Texts
  readonly addCheck?: Texts
  readonly workDir?: boolean | undefined
  readonly if?: Texts
  /** The fields that it records as set, even if they keep their values. */
  readonly restated?: readonly string[]
  /** What else it does, where that depends on the card. */
  forCard?(card: Card): { readonly fields: readonly string[]; readonly clearsTicks?: true }
}

/** Setting `processing` under a condition is a claim. It may be given in another tracker's word. */
export function isClaim({ fields = [], if: conditions = [] }: Update): boolean {
  const status = fields.findLast((field) => field.startsWith('status='))?.slice('status='.length) ?? ''
  return conditions.length > 0 && (oneOf(STATUSES, status) ?? statusNamed(status)) === 'processing'
}

/** All of the cards change, or none. */
export function planUpdate(
  lint: Linter,
  update: Update,
  context: ValueContext & { readonly remarks: Remark[] },
): TaskPlan {
  const { board, now } = context
  const { fields = [], check = [], uncheck = [], addCheck = [], workDir } = update
  if (update.cards.length === 0) throw invalidInput('no card is named')
  const cards = unique(update.cards.map((name) => findCard(board, name)))
  const body = update.body?.map((text) => withTypedBreaks(text, 'body', context)).join('\n\n')
  const notes = (update.note ?? []).filter((text) => text.trim()).map((text) => withTypedBreaks(text, 'note', context))
  if (notes.length < (update.note?.length ?? 0)) context.remark({ text: 'an empty note was left out' })
  const changes = cards.map((card) => {
    const own = update.forCard?.(card)
    return {
      card,
      clearsTicks: own?.clearsTicks,
      assignments: parseAssignments([...fields, ...(own?.fields ?? [])], context),
    }
  })
  const assignments = changes.flatMap((change) => change.assignments)
  if (
    [assignments, notes, check, uncheck, addCheck].every(({ length }) => length === 0) &&
    body === undefined &&
    !workDir
  )
    throw invalidInput('nothing to set; expected field=value, a body, a note or a checklist item')
  if (isClaim(update)) requireAllRead(context)
  for (const { card, assignments } of changes) {
    requireEditable(lint, context, card)
    for (const condition of update.if ?? []) requireCondition(card, condition, context)
    remarkOnTextFields(assignments, card.stem, context)
    if (body !== undefined) remarkOnReplacedBody(card, context)
  }

  const at = new Date(now.time).toISOString().replace(/\.\d+/, '')
  const touch = assigned(assignments, 'updated') === undefined ? [TOUCH] : []
  const edit = ({ card, assignments, clearsTicks }: (typeof changes)[number]): CardChange => {
    const named = [...assignments.map(({ name }) => fieldNameOf(name)), ...(body === undefined ? [] : [BODY])]
    // A reason goes with its status.
    if (named.includes('status')) named.push('reason')
    let text = withReason(withAssignments(card.document.text, assignments, context), card, assignments, notes, context)
    if (body !== undefined) text = withBody(text, body)
    text = withTicks(addCheck.reduce(withNewItem, text), check, uncheck)
    if (clearsTicks) text = withoutTicks(text)
    for (const note of notes) text = withNote(text, { at, by: context.who(), text: note })
    return {
      card,
      text: text === card.document.text ? text : withAssignments(text, touch, context),
      folder: folderAfter(card, assignments),
      commit: commitOfHandIn(card, assignments, context),
      restated: [
        ...(update.restated ?? []),
        ...recordOf(card.frontmatter).conflicts.filter((part) => named.includes(fieldNameOf(part))),
      ],
    }
  }
  const edited = changes.map((change) => {
    try {
      return edit(change)
    } catch (error) {
      if (cards.length === 1 || !isTaskLintError(error)) throw error
      throw new TaskLintError(error.code, `${shortNameOf(board, change.card)}: ${error.message}`)
    }
  })
  const store = (others: readonly Card[]): Drafted => {
    const { draft, paths, copies } = storeChanges(context, edited, workDir ? unique([...cards, ...others]) : others)
    for (const path of workDir ? paths.map((one) => one.replace(/\.\w+$/, '')) : [])
      if (kindOf(draft, path) !== 'folder') draft.take({ kind: 'make-folder', path })
    const withCopies: Drafted['withCopies'] = (more) =>
      more.every((card) => others.includes(card)) ? undefined : store([...others, ...more])
    return { draft, paths, copies, assignments, named: cards, withCopies }
  }
  return checkedPlan(lint, context, store([]))
}

/** A claim cannot be sure while a worktree cannot be read. */
export function requireAllRead({ parallel: { unread, hasWorktrees, shared } }: ValueContext, next?: NextCall): void {
  if ((hasWorktrees || shared) && unread.length > 0)
    throw new TaskLintError('git', `nothing was written, as the card may be taken: ${unread[0]}`, { next })
}

/** Whoever wrote the new body from this checkout's file has not read what another had changed. */
function remarkOnReplacedBody(card: Card, context: ValueContext): void {
  const own = ownCardOf(context, card)
  const { value, line } = recordOf(card.frontmatter).originOf(BODY)
  if (!own || recordOf(own.frontmatter).valueOf(BODY) === value) return
  const author = line?.by === undefined ? 'a hand edit' : `an edit by ${line.by}`
  context.remark({ text: `the body that this replaces had ${author} that this checkout's file has not` })
}

function folderAfter({ place, type = 'one-shot' }: Card, assignments: readonly Assignment[]): string {
  const decidesPlace = assignments.some(({ name }) => name === 'status' || name === 'type')
  return decidesPlace ? folderFor(assignments, place.collection ?? COLLECTION_OF[type], place.archived) : place.folder
}

/** Where the fields are not plain lines of the file, editing one would be a guess. */
export function isEditable({ document, frontmatter, state }: Card): boolean {
  return document.editable && frontmatter === document.frontmatter && state !== 'conflicted'
}

function requireEditable(lint: Linter, context: ValueContext, shown: Card): void {
  const { own: board } = context
  const card = ownCardOf(context, shown) ?? shown
  // git has left it in two folders.
  const isTwice =
    board.cardsWith(card.stem).length > context.board.cardsWith(shown.stem).length && shown.stem === card.stem
  if (isEditable(card) && !isTwice) return
  const { issues } = lint(board.snapshot, board.config, ({ path }) => path === card.path)
  const issue = issues.find(({ target }) => target === card.path)
  const cause = issue?.description ?? 'It is damaged, too large or not UTF-8.'
  throw new TaskLintError('refused', `${card.path} cannot be edited as it is: ${cause}`, { issue: issue?.id })
}

function requireCondition(card: Card, text: string, context: ValueContext): void {
  const { frontmatter } = card
  const failure = (field: string, what: string): TaskLintError =>
    new TaskLintError(
      'condition-failed',
      `nothing was written: ${field} of ${shortNameOf(context.board, card)} ${what}`,
    )
  if (text.startsWith('body=')) {
    const plain = (body: string): string => body.replaceAll('\r\n', '\n').trim()
    const bodies = [bodyWithoutNotes(card), bodyTextOf(card), frontmatter.intendedValue('body') ?? []].flat()
    if (bodies.map(plain).includes(plain(text.slice('body='.length)))) return
    throw failure('the body', 'has changed')
  }
  const condition = parseCondition(text)
  const { name, value } = condition
  // A second question or hand-in leaves the status as it was, and only its note tells it from the first.
  if (name === 'notes' && /^notes=\d+$/.test(text) && frontmatter.intendedValue(name) !== value) {
    const { length } = bodyOf(card).notes
    if (length === Number(value)) return
    throw failure('the number of notes', `is ${length}, not ${value}`)
  }
  if (!frontmatter.field(name)) checkName(name)
  const conflict = conflictsOf(card).find(({ field }) => field === name)
  if (conflict) throw failure(name, `is in conflict: ${conflictText(conflict)}`)
  // A value that could not be set, such as a deadline that is no date, may still be the one on the card.
  if (frontmatter.boardValue(name) === value || testOf(condition, context, 'exact')(card)) return
  const found = frontmatter.field(keyOn(frontmatter, name))?.texts.map(quoted).join(', ') || 'empty'
  throw failure(name, `is ${found}, not ${value ? quoted(value) : 'empty'}`)
}
