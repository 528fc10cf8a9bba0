import type { VNode } from 'preact'
import type { CardRow, Need } from '../../../../app/page/rows.js'
import { Facts, Holder } from '../../components/badges.js'
import { Icon } from '../../components/icon.js'
import { NoteText } from '../../components/prose.js'
import { STATUS_NAMES, StatusIcon } from '../../components/status.js'
import { useKeptFocus } from '../../components/steady.js'
import { rowsByStem } from '../../state/live.js'
import { cardHref } from '../../state/route.js'
import { finishCard, report } from '../../state/writes.js'
import { AnswerForm, useAnswer } from './answer.js'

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
  const { stem, title, lastNote } = row
  const status = rowsByStem.value.get(stem)?.status
  const accept = (): Promise<void> => finishCard(row).then((failure) => report(row, failure))
  return (
    <li ref={useKeptFocus<HTMLLIElement>()} class={isGone ? 'gone' : undefined}>
      <div class="row waiting">
        <StatusIcon status={status} />
        <div class="waiting-text">
          <a class="row-title" href={cardHref(stem)}>
            {title}
          </a>
          {lastNote && <NoteText text={lastNote.text} />}
          <span class="facts">
            <Holder row={row} />
            <Facts row={row} />
          </span>
        </div>
        {isGone ? (
          <div class="actions">
            <span class="label">{status ? `Now ${STATUS_NAMES[status].toLowerCase()}` : 'Off the board'}</span>
          </div>
        ) : (
          mayAnswer && (
            <div class="actions">
              <button
                type="button"
                class="button"
                aria-expanded={note !== undefined}
                onClick={() => setNote(note ?? '')}
              >
                {need === 'validating' ? 'Send back' : 'Reply'}
              </button>
              {need === 'validating' && (
                <button type="button" class="button" data-target={`accept ${stem}`} onClick={accept}>
                  <Icon name="check" />
                  Accept
                </button>
              )}
            </div>
          )
        )}
      </div>
      {mayAnswer && note !== undefined && <AnswerForm need={need} row={row} isGone={isGone} />}
    </li>
  )
}
