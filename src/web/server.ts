// The entry of dist/web/server.js, which only `serve` loads.

import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { LiveBoard, type LiveBoardOptions } from '../app/page/live-board.js'
import { invalidInput, TaskLintError } from '../errors.js'
import { codeOf } from '../io/system-errors.js'
import { routes } from './routes.js'

const HOST = '127.0.0.1'
const DEFAULT_PORTS = Array.from({ length: 20 }, (_, index) => 4870 + index)

export interface ServerOptions extends LiveBoardOptions {
  /** 0 takes any free one. With none, the first free one of the defaults. */
  readonly port?: number | undefined
  /** The folder of the built page. */
  readonly page: string
}

export interface RunningServer {
  /** With the secret. */
  readonly url: string
  readonly root: string
  close(): void
}

export async function startServer({ port: wanted, page, ...options }: ServerOptions): Promise<RunningServer> {
  if (wanted !== undefined && wanted > 65_535) throw invalidInput(`expected a port from 0 to 65535, found ${wanted}`)
  const board = new LiveBoard(options)
  const server = createServer()
  const { address, port } = await listen(server, wanted === undefined ? DEFAULT_PORTS : [wanted])
  const secret = board.secretFor(port)
  server.on(
    'request',
    getRequestListener(routes(board, { port, secret, page }).fetch, { overrideGlobalObjects: false }),
  )
  // The first reading is the slowest, and a browser takes longer to start.
  const firstReading = setImmediate(() => board.refresh())
  return {
    url: `http://${address}:${port}/${secret}/`,
    root: board.root,
    close() {
      clearImmediate(firstReading)
      board.close()
      server.close()
      server.closeAllConnections()
    },
  }
}

async function listen(server: Server, ports: readonly number[]): Promise<AddressInfo> {
  for (const port of ports) {
    try {
      await once(server.listen(port, HOST), 'listening')
      return server.address() as AddressInfo
    } catch (error) {
      if (codeOf(error) !== 'EADDRINUSE') throw error
    }
  }
  const taken = ports.length > 1 ? `ports ${ports[0]} to ${ports.at(-1)} are` : `port ${ports[0]} is`
  throw new TaskLintError('io', `${taken} in use; choose another with --port, or --port 0 for any free one`)
}
