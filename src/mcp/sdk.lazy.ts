// The protocol, and nothing of the board. The low-level server leaves a wrong argument for us to answer as a result.

import { Server, type Tool } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

export interface ToolServer {
  readonly info: { readonly name: string; readonly version: string }
  readonly tools: Tool[]
  /** It must not reject: a client may answer a protocol error by repeating the call. */
  call(name: string, args: Readonly<Record<string, unknown>>): Promise<{ text: string; isError: boolean }>
}

export function serveOverStdio({ info, tools, call }: ToolServer): void {
  serveStdio(() => {
    const server = new Server(info, { capabilities: { tools: {} } })
    server.setRequestHandler('tools/list', () => ({ tools }))
    server.setRequestHandler('tools/call', async ({ params }) => {
      const { text, isError } = await call(params.name, params.arguments ?? {})
      return { content: [{ type: 'text', text }], isError }
    })
    return server
  })
}
