import { useEffect, useRef, useState } from 'preact/hooks'
import type { Failure } from '../../protocol.js'
import { connection, streams, version } from './live.js'

const UNREACHABLE = 'The server cannot be reached.'
export const REFUSED = 'This address no longer opens the board. Open the one that the server printed when it started.'

export class ApiError extends Error implements Failure {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

export interface Call {
  /** An operation, or one of the page's own reads. */
  readonly name: string
  readonly args: object
}

export async function call<Result>({ name, args }: Call): Promise<Result> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(args) }
  if (connection.value === 'refused') throw new ApiError('offline', REFUSED)
  const response = await fetch(`api/${name}`, request).catch(() => undefined)
  const reply = await response?.json().catch(() => undefined)
  if (!reply) throw new ApiError('offline', response?.status === 403 ? REFUSED : UNREACHABLE)
  if (!response?.ok) throw new ApiError(reply.error.code, reply.error.message)
  return reply
}

/** Not while the server is silent: a suspended one would carry it out whenever it wakes. */
export async function callToWrite<Result>(request: Call): Promise<Result> {
  if (connection.value === 'lost') throw new ApiError('offline', UNREACHABLE)
  return call(request)
}

export interface Query<Result> {
  readonly data?: Result | undefined
  readonly error?: Failure | undefined
}

interface QueryOptions {
  /** While this stays the same, the last result stands until the next. By default it is the call itself. */
  readonly subject?: string
  /** It is repeated when this changes. By default that is at any change on disk. */
  readonly repeatOn?: unknown
}

/** A read that is repeated when the board changes. Its last result stays meanwhile, and also beside an error. */
export function useQuery<Result>(wanted: Call | undefined, options: QueryOptions = {}): Query<Result> {
  const { subject = JSON.stringify(wanted), repeatOn } = options
  const [state, setState] = useState<Query<Result> & { readonly subject?: string }>({})
  const queue = useRef(Promise.resolve())
  useEffect(() => {
    let isCurrent = true
    // One at a time, and only the latest of those that wait: the server answers them in turn.
    queue.current = queue.current.then(async () => {
      if (!isCurrent) return
      if (!wanted) return setState((last) => (last.subject === undefined ? last : {}))
      await call<Result>(wanted).then(
        (data) => setState({ subject, data }),
        (error: ApiError) => setState((last) => ({ ...(last.subject === subject && last), subject, error })),
      )
    })
    return () => {
      isCurrent = false
    }
  }, [JSON.stringify(wanted), repeatOn ?? version.value, repeatOn !== undefined && streams.value])
  return wanted && state.subject === subject ? state : {}
}
