import { context } from '@actions/github'
import type { WorkflowEvent } from '../app/event-base.js'

export function readEvent(): WorkflowEvent {
  const payload = context.payload as WorkflowEvent['payload']
  return { name: context.eventName, sha: context.sha, ref: context.ref, payload }
}
