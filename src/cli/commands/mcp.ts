import { homedir } from 'node:os'
import { serve } from '../../mcp/server.js'
import { type CommandSpec, onlyRoot } from '../command.js'

export const mcp: CommandSpec = {
  name: 'mcp',
  parameters: {},
  summary: 'serve the board as MCP tools over stdio',
  shared: ['root', 'preset', 'as'],
  perform(flags) {
    // A client starts this with no shell, and its configuration may be shared between machines.
    serve({ root: onlyRoot(flags)?.replace(/^~(?=$|[/\\])/, homedir), preset: flags.preset, as: flags.as })
    return 0
  },
}
