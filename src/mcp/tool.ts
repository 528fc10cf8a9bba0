import picocolors from 'picocolors'
import { type ArgumentsOf, checkArguments, type ParameterTable } from '../app/parameters.js'
import type { DiskWorkspace } from '../app/workspace.js'
import { toolCallOf } from '../report/calls.js'
import type { OutputContext } from '../report/output.js'
import { printable } from '../text/printable.js'

export interface Answer {
  readonly text: string
  readonly warnings?: readonly string[] | undefined
}

interface ToolDefinition<Table extends ParameterTable> {
  readonly description: string
  readonly parameters: Table
  readonly readOnly?: true
  answer(workspace: DiskWorkspace, args: ArgumentsOf<Table>): Answer | Promise<Answer>
}

export interface Tool extends Omit<ToolDefinition<ParameterTable>, 'answer'> {
  call(workspace: DiskWorkspace, given: Readonly<Record<string, unknown>>): Answer | Promise<Answer>
}

/** Paths are from the task root, and what is suggested is a tool call. */
export const output: OutputContext = {
  colors: picocolors.createColors(false),
  path: (target) => target,
  command: (call) => printable(toolCallOf(call)),
  usesTools: true,
}

export function defineTool<const Table extends ParameterTable>({ answer, ...tool }: ToolDefinition<Table>): Tool {
  return { ...tool, call: (workspace, given) => answer(workspace, checkArguments(tool.parameters, given)) }
}
