import { homedir } from 'node:os'
import { serve } from '../mcp/server.js'
import { type CommandSpec, onlyRoot } from './command.js'

export const mcp: CommandSpec = {
  usage: 'mcp',
  summary: 'serve the board as MCP tools over stdio',
  shared: ['root', 'preset'],
  run(flags) {
    // A client starts this with no shell, and its configuration may be shared between machines.
    serve({ root: onlyRoot(flags)?.replace(/^~(?=$|[/\\])/, homedir), preset: flags.preset })
    return 0
  },
}
