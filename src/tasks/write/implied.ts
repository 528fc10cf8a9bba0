// What follows from the fields that a write names.

import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import { plural, quoted, shortened, truncatedList } from '../../text/words.js'
import { elsewhereOf } from '../../view/one-board.js'
import { assigneeOf, bodyOf, isRecurring } from '../read/attributes.js'
import { isHolder } from '../read/elsewhere.js'
import { namesOf, namesOfStems, shortNameOf } from '../read/find-card.js'
import { activeChildrenOf, isDone, waitsOn } from '../read/relations.js'
import type { Assignment } from './assignments.js'
import { frontmatterOf, itemsOf, withAssignments } from './edit-fields.js'
import type { ValueContext } from './values.js'

const MAX_NAMED = 10
const MAX_REASON = 200
const NO_REASON = 'not given'
/** Fields that are kept, though their author most likely meant an argument. */
const MEANT_ARGUMENT: ReadonlyMap<string, string> = new Map([
  ['note', 'note'],
  ['notes', 'note'],
  ['comment', 'note'],
  ['body', 'body'],
  ['description', 'body'],
  ['checklist', 'addCheck'],
  ['criteria', 'addCheck'],
  ['acceptance_criteria', 'addCheck'],
])

export function assigned(assignments: readonly Assignment[], name: string): string | undefined {
  return assignments.findLast((one) => one.name === name)?.value
}

/** Without a `reason`, a blocked card is ready once its dependencies are done. So it gets one if none of them is open. */
export function withReason(
  text: string,
  before: Card | undefined,
  assignments: readonly Assignment[],
  notes: readonly string[],
  context: ValueContext,
): string {
  const status = assigned(assignments, 'status')
  const isUnexplained = before?.status === 'blocked' && before.frontmatter.intendedValue('reason') === NO_REASON
  const mayExplain = isUnexplained && assigned(assignments, 'depends_on') !== undefined
  if ((status === undefined && !mayExplain) || assigned(assignments, 'reason') !== undefined) return text
  const withValue = (value: string): string =>
    withAssignments(text, [{ name: 'reason', operator: '=', value }], context)
  if (status !== undefined && status !== 'blocked') return before?.status === 'blocked' ? withValue('') : text
  const { board } = context
  const frontmatter = frontmatterOf(text)
  const dependencies = frontmatter.named('depends_on').flatMap((field) => itemsOf(field, board))
  if (dependencies.some((stem) => !isDone(board, stem))) return isUnexplained ? withValue('') : text
  if (status === undefined) return text
  const firstLine = /\S.*/.exec(notes.join('\n'))?.[0].trim()
  return withValue(firstLine ? shortened(firstLine, MAX_REASON) : (frontmatter.intendedValue('reason') ?? NO_REASON))
}

/** The commit that has the work which a holder hands in or finishes. Where some is not committed, it says so instead. */
export function commitOfHandIn(
  card: Card,
  assignments: readonly Assignment[],
  context: ValueContext,
): string | undefined {
  const { parallel, remark } = context
  const status = assigned(assignments, 'status')
  const isHandIn = status !== card.status && (status === 'validating' || status === 'done')
  if (!isHandIn || !(parallel.hasOtherPlaces || parallel.shared) || !isHolder(context, card)) return undefined
  if (elsewhereOf(context, card)) return undefined
  const files = parallel.uncommittedFiles()
  if (files.length === 0) return parallel.here.tip
  remark({ text: `not committed yet: ${truncatedList(files)}; commit the work together with the card` })
  return undefined
}

export function remarkOnTextFields(assignments: readonly Assignment[], stem: string, context: ValueContext): void {
  for (const { name, value } of assignments) {
    const argument = value !== '' && MEANT_ARGUMENT.get(name.toLowerCase())
    if (!argument) continue
    const call = { command: 'set', cards: [slugOf(stem)], [argument]: 'TEXT' }
    const what = { note: 'a note', body: 'the body' }[argument] ?? 'a checklist item'
    context.remark({ text: `${name}= is stored as a field; for ${what}`, call })
  }
}

/** Only a card that is given back is ready at its next run. The context is of the board afterwards. */
export function remarkOnRun(card: Card, { board, remark }: ValueContext): void {
  const isClaimed = card.status === 'processing' && assigneeOf(card) !== undefined
  if (!isClaimed || !isRecurring(card)) return
  const name = shortNameOf(board, card)
  remark({ text: `${name} is still claimed; to offer its next run`, call: { command: 'release', card: name } })
}

/** A claim that is given back by its status alone leaves a card that `claim --next` passes over for everyone else. */
export function remarkOnGivenBack(before: Card | undefined, card: Card, { board, remark }: ValueContext): void {
  const assignee = assigneeOf(card)
  if (before?.status !== 'processing' || card.status !== 'drafting') return
  if (assignee === undefined || assignee !== assigneeOf(before)) return
  const name = shortNameOf(board, card)
  remark({
    text: `${name} is still assigned to ${assignee}; to offer it to others`,
    call: { command: 'set', cards: [name], fields: ['assignee='] },
  })
}

/** GitHub's merge button runs no driver, so it cannot merge a card that the default branch has changed too. */
export function remarkOnBothSides(card: Card, context: ValueContext): void {
  const { board, merged, parallel, remark } = context
  const place = parallel.here.isMain && card.status === 'done' ? elsewhereOf(context, card)?.place : undefined
  if (place?.afterFetch)
    remark({ text: 'to get its work, run "git fetch", and then', call: { command: 'merge', branch: place.afterFetch } })
  const there = place?.tip && place.branch
  if (there && parallel.here.branch)
    remark({
      text: `${there} has changed ${shortNameOf(board, card)} too; a pull request first needs "merge ${parallel.here.branch}" there. Or from here`,
      call: { command: 'merge', branch: there },
    })
  const main = merged.get(card.stem)?.versions.find(({ place }) => place.isMain && place.tip !== undefined)
    ?.place.branch
  if (!main || parallel.here.isMain || (card.active && card.status !== 'validating')) return
  remark({
    text: `${main} has changed ${shortNameOf(board, card)} too; before a pull request is merged`,
    call: { command: 'merge', branch: main },
  })
}

/** Only a hand-in says where the work ends. The context is of the board afterwards. */
export function remarkOnHolder(before: Card, card: Card, context: ValueContext): void {
  const holder = assigneeOf(before)
  if (before.status !== 'processing' || holder === undefined || isHolder(context, before)) return
  const isUnseen = card.status === 'done' && !elsewhereOf(context, card) && context.parallel.hasUnmergedFiles(holder)
  const name = shortNameOf(context.board, card)
  context.remark({
    text: `${holder} held ${name}, and had not handed it in${isUnseen ? '; that branch has changes that this one lacks, and dependants do not wait for them' : ''}`,
    ...(isUnseen && { call: { command: 'merge', branch: holder } }),
  })
}

/** What a card that has just been finished leaves open. The context is of the board afterwards. */
export function remarkOnFinished(card: Card, isOnly: boolean, { board, remark }: ValueContext): void {
  const name = shortNameOf(board, card)
  const say = (text: string): void => remark({ text: isOnly ? text : `${name}: ${text}` })
  const children = activeChildrenOf(board, card)
  if (children.length > 0) say(`children still open: ${namesOf(board, children, MAX_NAMED)}`)
  if (card.status === 'done') {
    const items = bodyOf(card).checklist.flatMap(({ text, done }) => (done ? [] : quoted(text)))
    const waiting = waitsOn(board, card)
    if (items.length > 0) say(`${plural(items.length, 'item')} still open: ${truncatedList(items)}`)
    if (waiting.length > 0) say(`dependencies still open: ${namesOfStems(board, waiting, MAX_NAMED)}`)
  }
  if (!isRecurring(card)) return
  remark({
    text: `${name} recurs, and its series has ended; to record one run instead`,
    call: { command: 'set', cards: [name], fields: ['status=drafting', 'lastRun=now'] },
  })
}
