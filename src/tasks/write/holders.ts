// What a write does about a card that someone else has.

import { quote } from 'shlex'
import type { Card } from '../../board/card.js'
import { slugOf } from '../../board/names.js'
import type { Status } from '../../card/format.js'
import { type NextCall, TaskLintError } from '../../errors.js'
import { shortened } from '../../text/words.js'
import type { Elsewhere } from '../elsewhere.js'
import { findCardAnywhere } from '../made-elsewhere.js'
import { shortNameOf } from '../read/find-card.js'
import type { TaskView } from '../state.js'
import type { ValueContext } from './values.js'

const MAX_NAME = 60

/** `on fix-login`, or for a detached HEAD `in the worktree agent-a`. */
export function whereOf({ branch, name }: Elsewhere): string {
  return `${branch === null ? 'in the worktree' : 'on'} ${shortened(name, MAX_NAME)}`
}

/** `by agent-a on fix-login`. An agent that goes by its branch is named once. */
export function holderText(elsewhere: Elsewhere): string {
  const { by, name } = elsewhere
  return `${by === name ? '' : `by ${shortened(by, MAX_NAME)} `}${whereOf(elsewhere)}`
}

/** What follows "it is". */
export function elsewhereText(elsewhere: Elsewhere): string {
  const { kind, status } = elsewhere
  if (kind === 'new') return `only ${whereOf(elsewhere)}`
  if (kind === 'stopped') return `${status} ${whereOf(elsewhere)}`
  return kind === 'finished'
    ? `${status} ${holderText(elsewhere)}, not merged`
    : claimedText(holderText(elsewhere), status)
}

export function claimedText(holder: string, status: Status): string {
  return `claimed ${holder}${status === 'processing' ? '' : ` (${status})`}`
}

export function rootFlag({ root }: Elsewhere): string | undefined {
  return root === null ? undefined : `--root ${quote(root)}`
}

/** The card that a write names, which must be in this checkout. */
export function findOwnCard(view: TaskView, name: string): Card {
  const card = findCardAnywhere(view, name, 'write')
  const there = view.elsewhere.get(card.stem)
  if (!there?.isOnlyThere) return card
  const flag = rootFlag(there)
  const way = flag ? `to change it there, use ${flag}` : 'merge that branch, or check it out'
  throw new TaskLintError('refused', `nothing was written: ${slugOf(card.stem)} exists only ${whereOf(there)}; ${way}`)
}

/** The card that a link names. One that is only elsewhere would be a broken link here. */
export function findLinkedCard(view: TaskView, name: string): Card {
  const card = findCardAnywhere(view, name, 'write')
  const there = view.elsewhere.get(card.stem)
  if (!there?.isOnlyThere) return card
  throw new TaskLintError('refused', `${slugOf(card.stem)} exists only ${whereOf(there)}; link to it after a merge`)
}

/** Refuses a claim on a card that is held, stopped or finished elsewhere, or may be. */
export function requireFreeElsewhere(view: TaskView, card: Card, next?: NextCall): void {
  const there = view.elsewhere.get(card.stem)
  if (there) {
    const message = `nothing was written: ${shortNameOf(view.board, card)} is ${elsewhereText(there)}`
    throw new TaskLintError('condition-failed', message, { next })
  }
  const { unread, hasWorktrees } = view.parallel
  if (hasWorktrees && unread.length > 0)
    throw new TaskLintError('git', `nothing was written, as the card may be taken: ${unread[0]}`, { next })
}

/** Of the board afterwards, so that a card that was just taken over gets none. */
export function remarkOnHolder(card: Card, { board, elsewhere, remark }: ValueContext): void {
  const there = elsewhere.get(card.stem)
  if (!there) return
  const flag = rootFlag(there)
  const way = flag ? `; to reach them now, use ${flag}` : ''
  remark({ text: `${shortNameOf(board, card)} is ${elsewhereText(there)}; they see this only after a merge${way}` })
}
