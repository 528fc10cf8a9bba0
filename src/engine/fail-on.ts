import type { Baseline } from './compare.js'
import { type Issue, isLive } from './issue.js'

export const FAIL_ON = ['live', 'any', 'never'] as const
export type FailOn = (typeof FAIL_ON)[number]

/** Whether a run fails. For a change, `live` means what blocks it, and `any` adds whatever is new. */
export function fails(failOn: FailOn, issues: readonly Issue[], baseline?: Baseline): boolean {
  return failOn !== 'never' && issues.some((issue) => isAtFault(failOn, issue, baseline))
}

/** Whether an issue fails a run, or would but for `never`. */
export function isAtFault(failOn: FailOn, issue: Issue, baseline?: Baseline): boolean {
  const baselineStatus = baseline?.get(issue)
  return baselineStatus
    ? baselineStatus.blocking || (failOn === 'any' && baselineStatus.new)
    : failOn === 'any' || isLive(issue)
}
