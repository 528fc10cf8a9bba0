import { useEffect, useRef, useState } from 'preact/hooks'
import type { Failure } from '../../protocol.js'
import { version } from './live.js'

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
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new ApiError('offline', 'The server cannot be reached.')
  })
  const reply = await response.json()
  if (!response.ok) throw new ApiError(reply.error.code, reply.error.message)
  return reply
}

export interface Query<Result> {
  readonly data?: Result | undefined
  readonly error?: Failure | undefined
}

/** A read that is repeated when the board changes. Its last result stays meanwhile, and also beside an error. */
export function useQuery<Result>(wanted: Call | undefined, subject = JSON.stringify(wanted)): Query<Result> {
  const [state, setState] = useState<Query<Result> & { readonly subject?: string }>({})
  const queue = useRef(Promise.resolve())
  useEffect(() => {
    let isCurrent = true
    // One at a time, and only the latest of those that wait: the server answers them in turn.
    queue.current = queue.current.then(async () => {
      if (!wanted || !isCurrent) return
      await call<Result>(wanted).then(
        (data) => setState({ subject, data }),
        (error: ApiError) => setState((last) => ({ ...(last.subject === subject && last), subject, error })),
      )
    })
    return () => {
      isCurrent = false
    }
  }, [JSON.stringify(wanted), version.value])
  return wanted && state.subject === subject ? state : {}
}
