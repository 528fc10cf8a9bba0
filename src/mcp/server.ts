import manifest from '../../package.json' with { type: 'json' }
import { schemaOf } from '../app/parameters.js'
import { DocumentCache, openWorkspace, type WorkspaceOptions } from '../app/workspace.js'
import { invalidInput, isTaskLintError } from '../errors.js'
import { DEBUG_VARIABLE, errorText, withFixCommand } from '../report/failure.js'
import { printableText } from '../report/output.js'
import { unknownName } from '../text/words.js'
import { bounded } from './bounded.js'
import { fix, lint, undo } from './repair-tools.js'
import { serveOverStdio, type ToolServer } from './sdk.lazy.js'
import { brief, create, list, set, show } from './task-tools.js'
import { output } from './tool.js'

const TOOLS = new Map(Object.entries({ brief, list, show, new: create, set, lint, fix, undo }))
/** How long a call that waits for the lock may go on once the client has gone. */
const GRACE_MS = 500

export function serve(board: Pick<WorkspaceOptions, 'root' | 'preset'>): void {
  serveOverStdio(toolServer(board))
  // A write never yields between its first step and its last, so this cuts none short.
  process.stdin.on('close', () => setTimeout(() => process.exit(), GRACE_MS).unref())
}

/** Each call opens the board anew, and checks every file, so no answer is stale. */
function toolServer(board: Pick<WorkspaceOptions, 'root' | 'preset'>): ToolServer {
  const cache = new DocumentCache()
  return {
    info: { name: manifest.name, version: manifest.version },
    tools: Array.from(TOOLS, ([name, { description, parameters, readOnly }]) => ({
      name,
      description,
      inputSchema: schemaOf(parameters),
      ...(readOnly && { annotations: { readOnlyHint: true } }),
    })),
    async call(name, args) {
      try {
        const tool = TOOLS.get(name)
        if (!tool) throw invalidInput(unknownName('tool', name, [...TOOLS.keys()]))
        const { text, warnings = [] } = await tool.call(openWorkspace({ ...board, cache }), args)
        return { text: bounded(printableText(warnings.map((warning) => `warning: ${warning}`)) + text), isError: false }
      } catch (error) {
        if (process.env[DEBUG_VARIABLE]) console.error(error)
        const hint = isTaskLintError(error, 'changed-since-run') ? '; keep_changed undoes the rest' : ''
        // Some clients ignore `isError`, so the text says it too.
        return {
          text: bounded(printableText([`error: ${name} failed: ${errorText(withFixCommand(error, output))}${hint}`])),
          isError: true,
        }
      }
    },
  }
}
