import { serve } from '../../mcp/server.js'
import type { CommandSpec } from '../command.js'
import { ENTRY_PARAMETERS, type EntryFlags, entryOptionsOf } from './agent-hooks.js'

export const mcp: CommandSpec<EntryFlags> = {
  name: 'mcp',
  parameters: ENTRY_PARAMETERS,
  summary: 'serve the board as MCP tools over stdio',
  shared: ['root', 'preset', 'as'],
  perform(flags) {
    const entry = entryOptionsOf(flags)
    // A client starts this with no shell, and its configuration may be shared between machines.
    serve({
      ...entry,
      root: entry.root?.replace(/^~(?=$|[/\\])/, process.getBuiltinModule('node:os').homedir),
      preset: flags.preset,
      as: flags.as,
    })
    return 0
  },
}
