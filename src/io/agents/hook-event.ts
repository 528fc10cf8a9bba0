// What an agent sends a hook on stdin. The products differ in the names alone, so one reader takes them all.

import { resolve } from 'node:path'
import type { AgentName } from '../../contract.js'
import { invalidInput } from '../../errors.js'
import { unique } from '../../text/collect.js'
import { isFolder } from '../paths.js'

export interface HookEvent {
  /** Where the agent's shell is. */
  readonly folder: string
  /** The files that it has just written, moved or deleted. */
  readonly edited: readonly string[]
  /** Which product it is, among those that run Claude Code's hooks. */
  readonly sender: AgentName
}

/** VS Code ignores matchers, and its tools that only read have a path too. */
const EDITING_TOOL = /edit|write|create|replace|patch/i
const PATH_KEYS = ['file_path', 'filePath', 'path']
const PATCH_KEYS = ['command', 'input', 'patch', 'patchText']
const PATCHED_FILE = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm

export function readHookEvent(json: string): HookEvent {
  const event = fieldsOf(parse(json))
  const folder = resolve(stringsIn([event.cwd, event.workspace_roots].flat()).find(isFolder) ?? '.')
  const isEdit = typeof event.tool_name !== 'string' || EDITING_TOOL.test(event.tool_name)
  return {
    folder,
    edited: isEdit ? unique(pathsIn(event.tool_input).map((path) => resolve(folder, path))) : [],
    sender:
      'cursor_version' in event || 'workspace_roots' in event ? 'cursor' : 'timestamp' in event ? 'vscode' : 'claude',
  }
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    throw invalidInput("expected a hook event's JSON on stdin")
  }
}

function pathsIn(input: unknown): string[] {
  const fields = fieldsOf(input)
  const edits = [fields, ...[fields.replacements].flat().map(fieldsOf)]
  const patches = stringsIn([input, ...PATCH_KEYS.flatMap((key) => fields[key])])
  return stringsIn([
    ...edits.flatMap((edit) => PATH_KEYS.map((key) => edit[key])),
    ...[fields.files].flat(),
    ...patches.flatMap((patch) => Array.from(patch.matchAll(PATCHED_FILE), ([, path]) => path?.trim())),
  ])
}

function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? { ...value } : {}
}

function stringsIn(values: readonly unknown[]): string[] {
  return values.filter((value): value is string => typeof value === 'string' && value !== '')
}
