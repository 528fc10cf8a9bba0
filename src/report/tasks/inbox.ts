import type { Card } from '../../board/card.js'
import type { BranchWork, InboxCard, InboxJson } from '../../tasks/contract.js'
import { bodyOf } from '../../tasks/read/attributes.js'
import { namesOf, shortNameOf } from '../../tasks/read/find-card.js'
import { type Inbox, notesForPerson, statusSince } from '../../tasks/read/inbox.js'
import { malformedCards, type TaskView, waitsForPerson } from '../../tasks/state.js'
import { groupBy } from '../../text/collect.js'
import { plural, shortened, truncatedList } from '../../text/words.js'
import { elsewhereOf } from '../../view/one-board.js'
import type { Call } from '../calls.js'
import { type OutputContext, printableText } from '../output.js'
import { cardLine } from './card-line.js'
import { cardJson } from './json.js'
import { malformedLine } from './list.js'

const MAX_CARDS = 20
const MAX_FILES = 20
const MAX_TEXT = 1000
const MAX_SUBJECTS = 5

export interface InboxReading {
  readonly view: TaskView
  readonly sections: Inbox
  /** Of the hand-ins and the unmerged cards whose work is on another branch. */
  readonly work: ReadonlyMap<Card, BranchWork | undefined>
}

export function inboxText({ view, sections, work }: InboxReading, output: OutputContext): string {
  const { questions, reviews, unmerged, quiet, conflicts, overdue } = sections
  const { board } = view
  const malformed = malformedCards(board)
  const name = (card: Card): string => shortNameOf(board, card)
  const notes = (card: Card): string[] =>
    notesForPerson(card).flatMap(({ by, text }) => `${by}: ${shortened(text, MAX_TEXT)}`.split('\n'))
  const workLines = (card: Card): string[] => {
    const files = uncommittedFor(view, card)
    return [...workLine(work.get(card)), ...(files.length > 0 ? [`not committed there: ${truncatedList(files)}`] : [])]
  }
  const handIn = (card: Card): string[] =>
    waitsForPerson(card) ? [...notes(card), ...workLines(card)] : ['its children are all finished']
  const section = (
    title: string,
    cards: readonly Card[],
    details: (card: Card) => string[] = () => [],
    next: (card: string) => Record<string, Call> = () => ({}),
  ): string[] => {
    if (!cards[0]) return []
    const calls = Object.entries(next(cards.length === 1 ? name(cards[0]) : 'CARD'))
    return [
      `${title}:`,
      ...cards
        .slice(0, MAX_CARDS)
        .flatMap((card) => [`  ${cardLine(view, card)}`, ...details(card).map((line) => `    ${line}`.trimEnd())]),
      ...(cards.length > MAX_CARDS ? [`  and ${cards.length - MAX_CARDS} more`] : []),
      ...calls.map(([purpose, call]) => `  ${purpose}: ${output.command(call)}`),
    ]
  }
  const branches = [...groupBy(unmerged, (card) => elsewhereOf(view, card)?.place.name)].flatMap(([place, cards]) => {
    const { branch, tip, clone, afterFetch, isUncommitted } = elsewhereOf(view, cards[0])?.place ?? {}
    const onBranch = work.get(cards[0])
    const isMergeable = branch && tip && onBranch?.commits !== 0
    return [
      `  ${place}: ${namesOf(board, cards, MAX_CARDS)}`,
      ...workLines(cards[0]).map((line) => `    ${line}`),
      ...(isMergeable && !output.usesTools ? [`    to merge: ${output.command({ command: 'merge', branch })}`] : []),
      ...(isUncommitted && !isMergeable ? ['    to merge it, have it committed there'] : []),
      ...(afterFetch
        ? [`    to merge: git fetch, then ${output.command({ command: 'merge', branch: afterFetch })}`]
        : []),
      ...(branch && !tip && clone !== undefined ? ['    to merge it, have that branch pushed, and fetch it'] : []),
    ]
  })
  const lines = [
    ...section('questions', questions, notes, (card) => ({ 'to answer': { command: 'reply', card, text: 'TEXT' } })),
    ...section('to review', reviews, handIn, (card) => ({
      'to accept': { command: 'done', cards: [card] },
      // A finished parent has nobody to go back to.
      ...(reviews.some(waitsForPerson) && { 'to send back': { command: 'reply', card, text: 'TEXT' } }),
    })),
    ...(branches.length > 0 ? ['done, not merged here:', ...branches] : []),
    ...section('claimed, and quiet for a day', quiet, undefined, (card) => ({
      'to free': { command: 'release', card },
    })),
    ...section('in conflict', conflicts, undefined, (card) => ({
      'to settle': { command: 'set', cards: [card], fields: ['FIELD=VALUE'] },
    })),
    ...section('overdue', overdue),
    ...(malformed.length > 0
      ? [malformedLine(board, malformed, MAX_CARDS), `  to repair: ${output.command({ command: 'fix' })}`]
      : []),
  ]
  return printableText(lines.length > 0 ? lines : ['nothing waits for you'])
}

export function inboxJson({ view, sections, work }: InboxReading): InboxJson {
  const entries = (cards: readonly Card[]): InboxCard[] =>
    cards.map((card) => {
      const notes = waitsForPerson(card) ? notesForPerson(card) : []
      return {
        ...cardJson(view, card),
        text: notes.map(({ text }) => text).join('\n\n') || null,
        by: notes[0]?.by ?? null,
        noteCount: bodyOf(card).notes.length,
        since: statusSince(card) ?? null,
        work: work.get(card) ?? null,
        uncommitted: work.has(card) ? uncommittedFor(view, card).slice(0, MAX_FILES) : [],
      }
    })
  return {
    questions: entries(sections.questions),
    reviews: entries(sections.reviews),
    unmerged: entries(sections.unmerged),
    quiet: entries(sections.quiet),
    conflicts: entries(sections.conflicts),
    overdue: entries(sections.overdue),
  }
}

function workLine(work: BranchWork | undefined): string[] {
  if (!work) return []
  const { commits, subjects, files } = work
  if (commits === 0) return ['it has no commit that this branch lacks']
  const all = Array.from({ length: commits }, (_, at) => `"${shortened(subjects[at] ?? '', 72)}"`)
  return [`${plural(commits, 'commit')}, ${plural(files, 'file')}: ${truncatedList(all, MAX_SUBJECTS)}`]
}

function uncommittedFor(view: TaskView, card: Card): readonly string[] {
  const { kind, place } = elsewhereOf(view, card) ?? {}
  return place && kind !== 'new' ? view.parallel.uncommittedFiles(place.name) : []
}
