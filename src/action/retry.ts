// Octokit's retry plugin would repeat a POST that was stored before its 502, and ignores the wait that a 429 asks for.

import { setTimeout as sleep } from 'node:timers/promises'

const MAX_ATTEMPTS = 4
const MAX_TOTAL_WAIT_SECONDS = 120

type Headers = Readonly<Record<string, string | undefined>>

/** What Octokit throws. A broken connection has the status 500; GraphQL's errors have none, and their own headers. */
export interface ApiError extends Error {
  readonly status?: number
  readonly headers?: Headers
  readonly response?: { readonly headers?: Headers }
}

export function isRateLimit(error: ApiError): boolean {
  const headers = headersOf(error)
  const isLimited =
    'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(error.message)
  return error.status === 429 || ((error.status ?? 403) === 403 && isLimited)
}

/** How long to wait after a failed attempt, counted from 1. Nothing if waiting cannot help. */
export function secondsToWait(error: ApiError, attempt: number, now: number): number | undefined {
  const headers = headersOf(error)
  const asked = Number(headers['retry-after'])
  if ((error.status ?? 0) >= 500) return asked >= 0 ? asked : 2 ** (attempt - 1)
  if (!isRateLimit(error)) return undefined
  if (asked >= 0) return asked
  const reset = Number(headers['x-ratelimit-reset'])
  return headers['x-ratelimit-remaining'] === '0' && reset > 0 ? Math.max(1, Math.ceil(reset - now / 1000)) : 60
}

/** `task` must look before it writes: an attempt that failed may still have had its effect. */
export async function withRetries<Result>(
  task: () => Promise<Result>,
  onWait: (seconds: number) => void,
): Promise<Result> {
  for (let attempt = 1, waited = 0; ; attempt++) {
    try {
      return await task()
    } catch (error) {
      const seconds = secondsToWait(error as ApiError, attempt, Date.now())
      if (seconds === undefined || attempt === MAX_ATTEMPTS || waited + seconds > MAX_TOTAL_WAIT_SECONDS) throw error
      waited += seconds
      onWait(seconds)
      await sleep(seconds * 1000)
    }
  }
}

function headersOf(error: ApiError): Headers {
  return error.response?.headers ?? error.headers ?? {}
}
