import picocolors from 'picocolors'
import { join as shellJoin } from 'shlex'
import manifest from '../../package.json' with { type: 'json' }
import type { EntryOptions } from '../app/agent-hooks.js'
import { destinationOf, placeOfCall } from '../app/follow-agent.js'
import { executeWithNews } from '../app/news.js'
import type { Operation } from '../app/operation.js'
import { OPERATIONS } from '../app/operations/index.js'
import { shellWordsOf } from '../app/shell-words.js'
import { DocumentCache, type WorkspaceOptions } from '../app/workspace.js'
import { invalidInput } from '../errors.js'
import { type Call, toolCallOf } from '../report/calls.js'
import { DEBUG_VARIABLE, errorText, withNextCall } from '../report/failure.js'
import { type OutputContext, printableText, warningsBeside } from '../report/output.js'
import { printable } from '../text/printable.js'
import { unknownName } from '../text/words.js'
import { argumentsFrom, type Sent, schemaOf } from './arguments.js'
import { bounded } from './bounded.js'
import { serveOverStdio, type ToolServer } from './sdk.lazy.js'

/** How long a call that waits for the lock may go on once the client has gone. */
const GRACE_MS = 500

const INSTRUCTIONS =
  "This project's task board. Call brief first. Claim a card before you work on it, ask if unsure, and submit it for review. A reply comes as news with a later call. Change cards with these tools, not by editing their files. In another git worktree than the one you started in, give its path as cwd in every call. To act under a name of your own, add the argument as."

const ANNOTATIONS = {
  reads: { readOnlyHint: true, openWorldHint: false },
  adds: { destructiveHint: false, openWorldHint: false },
  changes: { destructiveHint: true, openWorldHint: false },
} as const satisfies Record<Operation['effect'], object>

export interface ServerOptions extends EntryOptions, Pick<WorkspaceOptions, 'preset'> {
  /** Who acts, unless a call says. */
  readonly as?: string | undefined
}

/** What a suggested call has to repeat, to be made in the same place and under the same name. */
type Repeated = Partial<Pick<Sent, 'cwd' | 'as'>>

export function serve(options: ServerOptions): void {
  serveOverStdio(toolServer(options))
  // A write never yields between its first step and its last, so this cuts none short.
  process.stdin.on('close', () => setTimeout(() => process.exit(), GRACE_MS).unref())
}

/** Each call opens the board anew, and checks every file, so no answer is stale. */
function toolServer({ as, preset, ...entry }: ServerOptions): ToolServer {
  const cache = new DocumentCache()
  const runs = new Set<string>()
  const operations = OPERATIONS.filter(({ tool }) => tool)
  const tools = operations.map(({ name, tool, parameters, effect }) => ({
    name,
    description: tool,
    inputSchema: schemaOf(parameters),
    annotations: ANNOTATIONS[effect],
  }))
  return {
    info: { name: manifest.name, version: manifest.version },
    instructions: INSTRUCTIONS,
    tools,
    async call(name, sent, { signal, roots }) {
      let repeated: Repeated = {}
      try {
        const operation = operationNamed(name, operations)
        const { args, warnings, ...own } = argumentsFrom(operation, sent)
        repeated = own
        const isWrite = operation.effect !== 'reads'
        const { root, folder } = placeOfCall(entry, { cwd: own.cwd, roots }, isWrite)
        const caller = { board: { root, preset, cache }, as: own.as ?? as, folder, runs, signal }
        const outcome = await executeWithNews(operation, args, caller).async()
        const text = outcome.text(outputFor(repeated, outcome.root))
        const lines = warningsBeside(text, [...warnings, ...outcome.warnings]).map((warning) => `warning: ${warning}`)
        const destination = isWrite && outcome.root && destinationLine(outcome.root, own.cwd !== undefined)
        return { text: bounded(printableText(lines) + text + printableText([destination])), isError: false }
      } catch (error) {
        if (process.env[DEBUG_VARIABLE]) console.error(error)
        // Some clients ignore `isError`, so the text says it too.
        const text = `error: ${name} failed: ${errorText(withNextCall(error, () => outputFor(repeated)))}`
        return { text: bounded(printableText([text])), isError: true }
      }
    },
  }
}

function isTool({ command }: Call): boolean {
  return OPERATIONS.some(({ name, tool }) => tool && name === command)
}

function inShell(call: Call): string {
  return `in a shell, ${shellJoin([manifest.name, ...shellWordsOf(call)])}`
}

function operationNamed(name: string, operations: readonly Operation[]): Operation {
  const operation = operations.find((one) => one.name === name)
  if (operation) return operation
  const names = operations.map((one) => one.name)
  throw invalidInput(unknownName('tool', name, names))
}

/** So that an agent sees a write that went to the wrong worktree, and knows what to do about it. */
function destinationLine(root: string, hasCwd: boolean): string | undefined {
  const destination = destinationOf(root)
  if (!destination) return undefined
  const place = destination.branch ? `on branch ${destination.branch}` : `in ${destination.top}, on no branch`
  return hasCwd ? place : `${place}; from another worktree, give its path as cwd`
}

/** Paths are from the task root, and what is suggested is a tool call where there is such a tool. */
function outputFor(repeated: Repeated, root?: string): OutputContext {
  return {
    colors: picocolors.createColors(false),
    path: (target) => target,
    command: (call) => printable(isTool(call) ? toolCallOf({ ...call, ...repeated }) : inShell(call)),
    usesTools: true,
    pathsFrom: root,
  }
}
