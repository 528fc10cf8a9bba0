import type { Linter, Report } from '../engine/check-board.js'
import type { Issue } from '../engine/issue.js'
import { Refusal, type Step } from '../snapshot/edits.js'
import { planOption, uncoveredBy } from './fix-plan.js'

export interface Preview {
  readonly number: number
  readonly key: string
  readonly title: string
  readonly steps: readonly Step[]
  /** The issues that this one was hiding, or that the option causes. */
  readonly uncovers: readonly Issue[]
  /** Why it cannot be applied here. */
  readonly refusal?: string
}

export function previewOptions(lint: Linter, report: Report, issue: Issue): Preview[] {
  return issue.options().map(({ key, title }, index) => {
    const number = index + 1
    try {
      const plan = planOption(lint, report, [issue], number)
      return { number, key, title, steps: plan.steps, uncovers: uncoveredBy(plan) }
    } catch (error) {
      if (error instanceof Refusal) return { number, key, title, steps: [], uncovers: [], refusal: error.message }
      throw error
    }
  })
}
