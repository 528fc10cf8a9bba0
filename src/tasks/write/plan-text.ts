// The cards of `new --plan`.

import { isListField } from '../../card/known-fields.js'
import { parseTypedYaml } from '../../card/yaml.lazy.js'
import { invalidInput } from '../../errors.js'
import type { NewCard } from './create.js'

export const MAX_PLAN_CARDS = 1000
export const MAX_PLAN_LENGTH = 2 * 1024 * 1024

const CHILD_LISTS = ['children', 'subtasks']
const EXPECTED = 'expected a JSON or YAML list of { title, body, …fields }'
/** As a plan is copied from a chat. */
const CODE_FENCE = /^```\w*\r?\n(.*\n)```$/s

export function readPlan(plan: string | readonly unknown[]): NewCard[] {
  const entries = typeof plan === 'string' ? parsed(plan) : plan
  if (!Array.isArray(entries)) throw invalidInput(`the plan is not a list; ${EXPECTED}`)
  if (entries.length === 0) throw invalidInput(`the plan is empty; ${EXPECTED}`)
  if (entries.length > MAX_PLAN_CARDS)
    throw invalidInput(`the plan has ${entries.length} cards; the limit is ${MAX_PLAN_CARDS}`)
  return entries.map((entry: unknown, index) => cardOf(entry, `card ${index + 1} of the plan`))
}

function parsed(text: string): unknown {
  if (text.length > MAX_PLAN_LENGTH) throw invalidInput('the plan is over the limit of 2 MiB')
  try {
    // YAML reads JSON too, and with every scalar as text `1.10` keeps its zero.
    return parseTypedYaml(CODE_FENCE.exec(text.trim())?.[1] ?? text)
  } catch (error) {
    throw invalidInput(`the plan cannot be read: ${(error as Error).message.split('\n')[0]?.replace(/:$/, '')}`)
  }
}

function cardOf(entry: unknown, place: string): NewCard {
  if (typeof entry === 'string') return { title: entry }
  if (typeof entry !== 'object' || entry === null || Array.isArray(entry))
    throw invalidInput(`${place} is not an object; ${EXPECTED}`)
  const textOf = (name: string, value: unknown): string => {
    if (typeof value === 'object' && value !== null) throw invalidInput(`${place}: ${name} is nested; expected text`)
    return name !== 'title' && (value === 'null' || value === '~') ? '' : String(value ?? '')
  }
  const { title, body, workDir, work_dir, fields = [], ...rest } = entry as Readonly<Record<string, unknown>>
  if (title === undefined) throw invalidInput(`${place} has no title`)
  const nested = CHILD_LISTS.find((name) => Array.isArray(rest[name]))
  if (nested) throw invalidInput(`${place} has ${nested}; a plan is flat, so list each child with its parent_task`)
  const assignments = Object.entries(rest).flatMap(([name, value]) => {
    if (!Array.isArray(value)) return `${name}=${textOf(name, value)}`
    return value.length === 0 && isListField(name) ? `${name}=` : value.map((item) => `${name}+=${textOf(name, item)}`)
  })
  return {
    title: textOf('title', title),
    body: textOf('body', body),
    workDir: String(workDir ?? work_dir) === 'true',
    // `fields` is how the tool takes them for one card.
    fields: [...assignments, ...[fields].flat().map((field) => textOf('fields', field))],
  }
}
