// The small facts of a card, which look the same in every view.

import type { VNode } from 'preact'
import type { CardRow } from '../../../app/page/rows.js'
import type { Status } from '../../../card/format.js'
import { rowsByStem } from '../state/live.js'
import { cardHref } from '../state/route.js'
import { dayName } from './dates.js'
import { Icon } from './icon.js'
import { counted } from './sentence.js'
import { StatusIcon } from './status.js'

export const PRIORITY_NAMES = ['Critical', 'High', 'Medium', 'Low', 'Lowest']
const MOST_LABELS = 3

function hueOf(name: string): number {
  return ([...name].reduce((sum, letter) => (sum * 43 + (letter.codePointAt(0) ?? 0)) % 997, 0) * 137) % 360
}

export function Avatar({ name }: { name: string }): VNode {
  const initial = /[\p{L}\p{N}]/u.exec(name.slice(name.lastIndexOf('/') + 1))?.[0]
  return <span class="avatar" style={{ '--hue': hueOf(name) }} data-initial={initial} aria-hidden="true" />
}

export function Person({ name }: { name: string }): VNode {
  return (
    <span class="person">
      <Avatar name={name} />
      <span class="clip">{name}</span>
    </span>
  )
}

export function Priority({ level }: { level: number }): VNode {
  return (
    <svg class={`priority priority-${level}`} viewBox="0 0 16 16" role="img">
      <title>{`${PRIORITY_NAMES[level]} priority`}</title>
      {level === 0 ? (
        <>
          <rect x="1.5" y="1.5" width="13" height="13" rx="3.5" />
          <path d="M8 4.8v3.6M8 11.1v.1" />
        </>
      ) : (
        [1, 2, 3].map((bar) => (
          <rect
            key={bar}
            x={bar * 4.5 - 2.5}
            y={11 - bar * 3}
            width="3"
            height={2.5 + bar * 3}
            rx="1"
            opacity={bar <= 4 - level ? 1 : 0.25}
          />
        ))
      )}
    </svg>
  )
}

export function Progress({ done, total }: { done: number; total: number }): VNode {
  return (
    <span class="fact" title={`${done} of ${total} done`}>
      <svg class="progress" viewBox="0 0 16 16" aria-hidden="true">
        <circle cx="8" cy="8" r="5.5" />
        <circle cx="8" cy="8" r="5.5" pathLength={total} stroke-dasharray={`${done} ${total}`} />
      </svg>
      {`${done}/${total}`}
    </span>
  )
}

/** `clone` is the name of another clone's git user. */
export function cloneText(clone: string | undefined): string {
  return clone === undefined ? '' : ` in ${clone ? `${clone}’s` : 'another'} clone`
}

export function Branch({ name, clone }: { name: string; clone?: string | undefined }): VNode {
  return (
    <span class="fact branch" title={`On the branch ${name}${cloneText(clone)}`}>
      <Icon name="branch" />
      <span class="clip">{clone ? `${clone}: ${name}` : name}</span>
    </span>
  )
}

/** In a worktree an agent's name is its branch unless it says otherwise, and that is shown once. */
export function Holder({ row: { assignee, elsewhere } }: { row: CardRow }): VNode {
  return (
    <>
      {assignee && (assignee === elsewhere?.branch ? <Avatar name={assignee} /> : <Person name={assignee} />)}
      {elsewhere?.branch && <Branch name={elsewhere.branch} clone={elsewhere.clone} />}
    </>
  )
}

/** All but the title, the assignee and what it waits on. */
export function Facts({ row }: { row: CardRow }): VNode {
  const { rank, progress, deadline, overdue, cadence, due, labels = [], issues, conflicts, damagedIn } = row
  return (
    <>
      {rank !== undefined && <Priority level={rank} />}
      {progress && <Progress {...progress} />}
      {deadline && (
        <span
          class={overdue ? 'fact danger' : due ? 'fact warning' : 'fact'}
          title={`${overdue ? 'Overdue since' : 'Deadline:'} ${deadline}`}
        >
          <Icon name={overdue ? 'alert' : 'calendar'} />
          {overdue && <span class="visually-hidden">Overdue since</span>}
          {dayName(deadline)}
        </span>
      )}
      {(cadence || (due && !deadline)) && (
        <span class={due ? 'fact warning' : 'fact'} title={cadence && `Recurs: ${cadence}`}>
          <Icon name={cadence ? 'repeat' : 'clock'} />
          {due ? 'Due' : cadence}
        </span>
      )}
      {conflicts && (
        <span class="fact danger">
          <Icon name="alert" />
          <span class="clip">Conflict: {conflicts.map(({ field }) => field).join(', ')}</span>
        </span>
      )}
      {damagedIn && (
        <span class="fact danger">
          <Icon name="alert" />
          <span class="clip">Damaged in {damagedIn}</span>
        </span>
      )}
      {issues && (
        <span class="fact danger">
          <Icon name="health" />
          {counted(issues, 'issue')}
        </span>
      )}
      {labels.slice(0, MOST_LABELS).map((label) => (
        <span key={label} class="label clip">
          {label}
        </span>
      ))}
      {labels.length > MOST_LABELS && <span class="fact">+{labels.length - MOST_LABELS}</span>}
    </>
  )
}

/** A card that is not on the board has only its name to show. */
export function titleOf(stem: string): string {
  return rowsByStem.value.get(stem)?.title ?? stem.replace(/^\d{4}-\d\d-\d\d-\d{4}-/, '')
}

export function CardLink({ stem, status, title }: { stem: string; status?: Status | null; title?: string }): VNode {
  return (
    <a class="card-link" href={cardHref(stem)}>
      <StatusIcon status={rowsByStem.value.get(stem)?.status ?? status} />
      <span class="clip">{title ?? titleOf(stem)}</span>
    </a>
  )
}
