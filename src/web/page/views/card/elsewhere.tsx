// What other checkouts have done to a card: a claim, work that is not merged, or a write that conflicts.

import type { VNode } from 'preact'
import type { CardConflict } from '../../../../tasks/contract.js'
import { cloneText } from '../../components/badges.js'
import { Icon } from '../../components/icon.js'
import { releaseCard, report, setCard, type Target, verbatim } from '../../state/writes.js'
import type { CardProps } from './panel.js'

export function Elsewhere({ page: { card, row, elsewhereKind } }: CardProps): VNode | null {
  if (!card.elsewhere) return null
  const { by, branch, clone } = card.elsewhere
  const place = branch ? (
    <>
      on <strong>{branch}</strong>
      {cloneText(clone)}
    </>
  ) : (
    cloneText(clone).trim() || 'in another worktree'
  )
  return (
    <p class="callout">
      <Icon name="branch" />
      <span class="callout-text">
        {elsewhereKind === 'claimed' && (
          <>
            {by === branch ? (
              'Held'
            ) : (
              <>
                <strong>{by}</strong> holds this card
              </>
            )}{' '}
            {place}.
          </>
        )}
        {elsewhereKind === 'finished' && <>The work is {place}, and not merged here.</>}
        {elsewhereKind === 'new' && <>This card was made {place}.</>}
      </span>
      {elsewhereKind === 'claimed' && (
        <button type="button" class="button" data-target={`release ${by}`} onClick={() => releaseCard(row)}>
          Release
        </button>
      )}
    </p>
  )
}

/** `body` is the card's, if the page has it. */
export function Conflict(props: { target: Target; conflict: CardConflict; body?: string }): VNode {
  const {
    target,
    conflict: { field, values },
    body,
  } = props
  const settle = (args: object): Promise<void> =>
    setCard(target, args, `Settled the ${field} of “${target.title}”`).then((failure) => report(target, failure))
  const authors = values.map(({ by }) => by ?? 'a hand edit')
  return (
    <div class="callout danger conflict">
      <Icon name="alert" />
      <div>
        {field === 'body' ? (
          <p class="conflict-value">
            <span>The description has the lines of two edits, by {authors.join(' and ')}.</span>
            {body !== undefined && (
              <button
                type="button"
                class="button"
                data-target="keep both"
                onClick={() => settle({ body: verbatim(body), if: [`body=${body}`] })}
              >
                Keep both
              </button>
            )}
          </p>
        ) : (
          <>
            <p>Two writes did not see each other, and differ on the {field}.</p>
            {values.map(({ value }, index) => (
              <p key={value} class="conflict-value">
                <span>
                  <strong>{value || 'Empty'}</strong>, by {authors[index]}
                </span>
                {/* Of a long value the card records only the start. */}
                {!value?.endsWith('…') && (
                  <button
                    type="button"
                    class="button"
                    aria-label={`Keep ${value || 'it empty'}`}
                    data-target={`${target.stem} ${field}=${value}`}
                    onClick={() => settle({ fields: [`${field}=${value}`] })}
                  >
                    Keep
                  </button>
                )}
              </p>
            ))}
          </>
        )}
      </div>
    </div>
  )
}
