// The protocol, and nothing of the board. The low-level server leaves a wrong argument for us to answer as a result.

import { setImmediate } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { type CallToolResult, Server, type Tool } from '@modelcontextprotocol/server'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import { MAX_MESSAGE_BYTES, messageFilter } from './messages.js'

export interface Answer {
  readonly text: string
  readonly isError: boolean
}

export interface ClientState {
  readonly signal: AbortSignal
  /** The folders that it has open, if it tells. */
  readonly roots: readonly string[]
}

export interface ToolServer {
  readonly info: { readonly name: string; readonly version: string }
  readonly instructions: string
  readonly tools: Tool[]
  /** It must not reject: a client may answer a protocol error by repeating the call. */
  call(name: string, args: Readonly<Record<string, unknown>>, client: ClientState): Promise<Answer>
}

/** A client that offers its roots and does not answer delays one call by this much. */
const ROOTS_TIMEOUT_MS = 3000

const resultOf = ({ text, isError }: Answer): CallToolResult => ({ content: [{ type: 'text', text }], isError })

export function serveOverStdio({ info, instructions, tools, call }: ToolServer): void {
  const refuseTooLong = (id: string | number | null): void => {
    const text = `error: the message is over ${MAX_MESSAGE_BYTES / 1024 / 1024} MiB; nothing was changed\n`
    const answer =
      id === null ? { error: { code: -32600, message: text } } : { result: resultOf({ text, isError: true }) }
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer })}\n`)
  }
  // At the end of its input the SDK would drop the calls that it has not answered yet.
  const transport = new StdioServerTransport(process.stdin.pipe(messageFilter(refuseTooLong), { end: false }))
  serveStdio(
    () => {
      const server = new Server(info, { capabilities: { tools: {} }, instructions })
      const roots = watchRoots(server)
      server.setRequestHandler('tools/list', () => ({ tools }))
      server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
        // A cancellation that is already in the pipe is read first.
        await setImmediate()
        return resultOf(
          await call(params.name, params.arguments ?? {}, { signal: mcpReq.signal, roots: await roots() }),
        )
      })
      return server
    },
    { transport },
  )
}

/** Asks at the first call, and again once the client says that they have changed. */
function watchRoots(server: Server): () => Promise<string[]> {
  let known: Promise<string[]> | undefined
  const ask = async (): Promise<string[]> => {
    if (!server.getClientCapabilities()?.roots) return []
    const { roots } = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS })
    return roots.map(({ uri }) => fileURLToPath(uri))
  }
  server.setNotificationHandler('notifications/roots/list_changed', () => {
    known = undefined
  })
  return () => {
    // From 2026-07-28 on, the protocol has no such request.
    known ??= ask().catch(() => [])
    return known
  }
}
