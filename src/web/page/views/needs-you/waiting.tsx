import type { VNode } from 'preact'
import type { CardRow, Need } from '../../../../app/page/rows.js'
import type { BranchWork } from '../../../../tasks/contract.js'
import { Facts, Holder } from '../../components/badges.js'
import { Icon } from '../../components/icon.js'
import { NoteText } from '../../components/prose.js'
import { counted } from '../../components/sentence.js'
import { STATUS_NAMES, StatusIcon } from '../../components/status.js'
import { useKeptFocus } from '../../components/steady.js'
import { useQuery } from '../../state/api.js'
import { rowsByStem, summary } from '../../state/live.js'
import { cardHref } from '../../state/route.js'
import { finishCard, releaseCard, report } from '../../state/writes.js'
import { Conflict } from '../card/elsewhere.js'
import { AnswerForm, useAnswer } from './answer.js'

const MOST_SUBJECTS = 5

export interface WaitingCard {
  readonly need: Need
  readonly row: CardRow
}

interface Props extends WaitingCard {
  /** It no longer waits for this reason. */
  readonly isGone: boolean
  readonly mayAnswer: boolean
}

export function Waiting({ need, row, isGone, mayAnswer }: Props): VNode {
  const [note, setNote] = useAnswer({ need, row })
  const { stem, title, noteCount } = row
  const status = rowsByStem.value.get(stem)?.status
  async function accept(): Promise<void> {
    // An open form keeps its row in the list.
    if (note === '') setNote(undefined)
    report(row, await finishCard(row))
  }
  return (
    <li ref={useKeptFocus<HTMLLIElement>()} class={isGone ? 'gone' : undefined}>
      <div class="row waiting">
        <StatusIcon status={status} />
        <div class="waiting-text">
          <a class="row-title" href={cardHref(stem)}>
            {title}
          </a>
          <Details need={need} row={row} isGone={isGone} />
          <span class="facts">
            <Holder row={row} />
            <Facts row={row} />
          </span>
        </div>
        <div class="actions">
          {isGone && <span class="label">{outcomeOf(row, status)}</span>}
          {!isGone && mayAnswer && (
            <button type="button" class="button" aria-expanded={note !== undefined} onClick={() => setNote(note ?? '')}>
              {need === 'reviews' ? 'Send back' : 'Reply'}
            </button>
          )}
          {!isGone && need === 'reviews' && (
            <button type="button" class="button" data-target={`accept ${stem} ${noteCount}`} onClick={accept}>
              <Icon name="check" />
              Accept
            </button>
          )}
          {!isGone && need === 'quiet' && (
            <button type="button" class="button" data-target={`release ${stem}`} onClick={() => releaseCard(row)}>
              Release
            </button>
          )}
        </div>
      </div>
      {mayAnswer && note !== undefined && <AnswerForm need={need} row={row} isGone={isGone} />}
    </li>
  )
}

function outcomeOf(before: CardRow, status: CardRow['status'] | undefined): string {
  if (!status) return 'Off the board'
  return status === before.status ? 'Settled' : `Now ${STATUS_NAMES[status].toLowerCase()}`
}

function Details({ need, row, isGone }: WaitingCard & { isGone: boolean }): VNode | null {
  const { messages = [], hasMore, tip, conflicts = [] } = row
  if (need === 'conflicts')
    return (
      <div class="conflicts" inert={isGone}>
        {conflicts.map((conflict) => (
          <Conflict key={conflict.field} target={row} conflict={conflict} />
        ))}
      </div>
    )
  if (need !== 'questions' && need !== 'reviews' && need !== 'unmerged') return null
  return (
    <>
      {need === 'reviews' && row.status !== 'validating' && <p>Its children are all finished.</p>}
      {messages.map(({ by, text }, index) => (
        <div key={index}>
          {messages.some((one) => one.by !== row.assignee) && <p class="muted small">{by}</p>}
          <NoteText text={text} />
        </div>
      ))}
      {hasMore && (
        <p>
          <a href={cardHref(row.stem)}>Read the rest</a>
        </p>
      )}
      {tip && need !== 'questions' && <Commits tip={tip} />}
    </>
  )
}

function Commits({ tip }: { tip: string }): VNode | null {
  const options = { subject: 'work', repeatOn: summary.value?.tip ?? '' }
  const work = useQuery<{ work?: BranchWork }>({ name: 'work', args: { tip } }, options).data?.work
  if (!work) return null
  const { commits, subjects, files } = work
  if (commits === 0) return <p class="commits warning">Nothing is committed on its branch yet.</p>
  const listed = subjects.slice(0, MOST_SUBJECTS)
  return (
    <div class="commits">
      <p class="muted">
        {counted(commits, 'commit')}, {counted(files, 'file')} changed
      </p>
      <ul>
        {listed.map((subject, index) => (
          <li key={index}>
            <Icon name="commit" />
            <span class="clip">{subject}</span>
          </li>
        ))}
      </ul>
      {commits > listed.length && <p class="muted">and {commits - listed.length} more</p>}
    </div>
  )
}
