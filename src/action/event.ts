import { context } from '@actions/github'

/** The parts of the webhook payloads that the action reads. */
export interface Payload {
  readonly pull_request?: {
    readonly number: number
    readonly base: { readonly ref: string }
    readonly head: { readonly sha: string }
  }
  readonly merge_group?: { readonly base_sha: string }
  readonly before?: string
  readonly repository?: { readonly default_branch?: string }
}

export interface Event {
  readonly name: string
  /** The commit and the ref that actions/checkout takes by default. */
  readonly sha: string
  readonly ref: string
  readonly payload: Payload
}

export function readEvent(): Event {
  return { name: context.eventName, sha: context.sha, ref: context.ref, payload: context.payload as Payload }
}
