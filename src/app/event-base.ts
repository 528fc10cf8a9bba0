// Which commit a workflow's run is compared with.

import { isTaskLintError, TaskLintError } from '../errors.js'
import { History } from '../io/git/history.js'
import type { Repository } from '../io/git/repository.js'
import { quoted } from '../text/words.js'

const WHOLE_BOARD = 'so the whole board is checked and every live issue blocks.'
const HOW_TO_PROVIDE = 'To provide it, give actions/checkout "fetch-depth: 0", or set the input "base".'

export interface WorkflowEvent {
  readonly name: string
  /** The commit and the ref that actions/checkout takes by default. */
  readonly sha: string
  readonly ref: string
  /** The parts of the webhook payloads that are read. */
  readonly payload: {
    readonly pull_request?: {
      readonly number: number
      readonly commits?: number
      readonly base: { readonly ref: string }
      readonly head: { readonly sha: string }
    }
    readonly merge_group?: { readonly base_sha: string }
    readonly before?: string
    readonly repository?: { readonly default_branch?: string }
  }
}

export interface EventBase {
  /** None when there is no base. */
  readonly commit?: string
  /** What a developer's own clone calls it. */
  readonly since?: string
  /** Why it is not the base that the reader would expect. */
  readonly caveat?: string
}

export async function findBase(
  repository: Repository,
  event: WorkflowEvent,
  given: string | undefined,
): Promise<EventBase> {
  const history = new History(repository)
  const isDefaultCheckout = repository.head === event.sha
  if (event.name === 'pull_request_target' && isDefaultCheckout)
    throw new TaskLintError(
      'invalid-input',
      'pull_request_target checks out the default branch, not the pull request; use pull_request',
    )
  if (given !== undefined) return givenBase(history, given, repository.head)

  const { pull_request: pull, merge_group: group } = event.payload
  try {
    if (pull) {
      const since = `origin/${pull.base.ref}`
      // The payload's base.sha can lag behind the test merge, and would blame the pull request for others' work.
      const isTestMerge = isDefaultCheckout && repository.head !== pull.head.sha
      return { commit: await (isTestMerge ? history.firstParent() : history.mergeBase(since)), since }
    }
    if (group) return { commit: await history.fetched(group.base_sha) }
    return event.name === 'push' ? await pushBase(history, event) : {}
  } catch (error) {
    if (!isTaskLintError(error)) throw error
    return { caveat: `The base is not available (${error.message}), ${WHOLE_BOARD} ${HOW_TO_PROVIDE}` }
  }
}

async function givenBase(history: History, given: string, head: string | undefined): Promise<EventBase> {
  const commit = await history.mergeBase(given).catch((error: Error) => {
    throw new TaskLintError(
      'invalid-input',
      `the input base is ${quoted(given)}: ${error.message}; name a branch, a tag or a full commit id`,
    )
  })
  // Compared with itself, any board would pass.
  if (commit === head) return { caveat: `The base ${quoted(given)} already holds this commit, ${WHOLE_BOARD}` }
  return { commit, since: given }
}

async function pushBase(history: History, { ref, payload }: WorkflowEvent): Promise<EventBase> {
  const { before = '' } = payload
  const trunk = payload.repository?.default_branch
  const since = trunk === undefined || ref === `refs/heads/${trunk}` ? undefined : `origin/${trunk}`

  if (/^0*$/.test(before)) {
    if (!since) return { caveat: `This is the first push and has no base, ${WHOLE_BOARD}` }
    return { commit: await history.mergeBase(since), since }
  }
  try {
    return { commit: await history.fetched(before) }
  } catch (error) {
    if (!since) throw error
    const caveat = `The commit before this push could not be fetched, so the base is ${quoted(since)}.`
    return { commit: await history.mergeBase(since), since, caveat }
  }
}
