import picocolors from 'picocolors'
import manifest from '../../package.json' with { type: 'json' }
import { execute, type Operation } from '../app/operation.js'
import { OPERATIONS } from '../app/operations/index.js'
import { DocumentCache, type WorkspaceOptions } from '../app/workspace.js'
import { invalidInput } from '../errors.js'
import { toolCallOf } from '../report/calls.js'
import { DEBUG_VARIABLE, errorText, withNextCall } from '../report/failure.js'
import { type OutputContext, printableText, warningsBeside } from '../report/output.js'
import { printable } from '../text/printable.js'
import { unknownName } from '../text/words.js'
import { argumentsFrom, schemaOf } from './arguments.js'
import { bounded } from './bounded.js'
import { serveOverStdio, type ToolServer } from './sdk.lazy.js'

/** How long a call that waits for the lock may go on once the client has gone. */
const GRACE_MS = 500

const INSTRUCTIONS =
  "This project's task board. Call brief first. Claim a card before you work on it, note what you learn, and finish it with set. Change cards with these tools, not by editing their files."

const ANNOTATIONS = {
  reads: { readOnlyHint: true, openWorldHint: false },
  adds: { destructiveHint: false, openWorldHint: false },
  changes: { destructiveHint: true, openWorldHint: false },
} as const satisfies Record<Operation['effect'], object>

export interface ServerOptions extends Pick<WorkspaceOptions, 'root' | 'preset'> {
  /** Who acts, unless a call says. */
  readonly as?: string | undefined
}

export function serve(options: ServerOptions): void {
  serveOverStdio(toolServer(options))
  // A write never yields between its first step and its last, so this cuts none short.
  process.stdin.on('close', () => setTimeout(() => process.exit(), GRACE_MS).unref())
}

/** Each call opens the board anew, and checks every file, so no answer is stale. */
function toolServer({ as, ...named }: ServerOptions): ToolServer {
  const board = { ...named, cache: new DocumentCache() }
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
    async call(name, sent, signal) {
      try {
        const operation = operations.find((one) => one.name === name)
        if (!operation)
          throw invalidInput(
            unknownName(
              'tool',
              name,
              tools.map((tool) => tool.name),
            ),
          )
        const { args, warnings } = argumentsFrom(operation, sent)
        const who = typeof sent.as === 'string' && sent.as ? sent.as : as
        const outcome = await execute(operation, args, { board, as: who, signal }).async()
        const text = outcome.text(outputFor(outcome.root))
        const lines = warningsBeside(text, [...warnings, ...outcome.warnings]).map((warning) => `warning: ${warning}`)
        return { text: bounded(printableText(lines) + text), isError: false }
      } catch (error) {
        if (process.env[DEBUG_VARIABLE]) console.error(error)
        // Some clients ignore `isError`, so the text says it too.
        const text = `error: ${name} failed: ${errorText(withNextCall(error, outputFor))}`
        return { text: bounded(printableText([text])), isError: true }
      }
    },
  }
}

/** Paths are from the task root, and what is suggested is a tool call. */
function outputFor(root?: string): OutputContext {
  return {
    colors: picocolors.createColors(false),
    path: (target) => target,
    command: (call) => printable(toolCallOf(call)),
    usesTools: true,
    pathsFrom: root,
  }
}
