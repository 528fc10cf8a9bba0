import { getInput } from '@actions/core'
import { context } from '@actions/github'
import type { WorkflowEvent } from '../app/event-base.js'
import { PRESET_NAMES, type PresetName } from '../contract.js'
import { FAIL_ON, type FailOn } from '../engine/fail-on.js'
import { TaskLintError } from '../errors.js'
import { quoted } from '../text/words.js'

export interface Inputs {
  readonly roots: readonly string[]
  readonly token: string | undefined
  /** None leaves it to the board's configuration. */
  readonly preset: PresetName | undefined
  readonly failOn: FailOn
  readonly comment: boolean
  readonly suggest: boolean
  readonly base: string | undefined
  readonly sarifFile: string | undefined
}

export function readInputs(): Inputs {
  const token = text('github-token')
  // git has no use for it.
  delete process.env.INPUT_GITHUB_TOKEN
  return {
    roots: (text('root') ?? '.').split('\n').flatMap((line) => line.trim() || []),
    token,
    preset: choice('preset', PRESET_NAMES),
    failOn: choice('fail-on', FAIL_ON) ?? 'live',
    comment: choice('comment', ['true', 'false']) !== 'false',
    suggest: choice('suggest', ['true', 'false']) === 'true',
    base: text('base'),
    sarifFile: text('sarif-file'),
  }
}

/** action.yml spells the variables with underscores, as some shells drop a name with a hyphen. */
function text(name: string): string | undefined {
  return getInput(name.replaceAll('-', '_')) || undefined
}

function choice<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
  const given = text(name)
  if (given === undefined) return undefined
  const word = words.find((candidate) => candidate === given.toLowerCase())
  if (word) return word
  throw new TaskLintError(
    'invalid-input',
    `the input ${name} is ${quoted(given)}; it must be one of ${words.join(', ')}`,
  )
}

export function readEvent(): WorkflowEvent {
  const payload = context.payload as WorkflowEvent['payload']
  return { name: context.eventName, sha: context.sha, ref: context.ref, payload }
}
