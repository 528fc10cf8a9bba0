import { expect, test } from 'vitest'
import { secondsToWait } from '../../src/action/retry.js'

const NOW = 1_000_000
const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(NOW + 45) }

test.each([
  ['what retry-after says', 429, '', { 'retry-after': '7', ...spent }, 7],
  ['until the reset when nothing remains', 403, '', spent, 45],
  ['a second for a reset that is past', 403, '', { ...spent, 'x-ratelimit-reset': '5' }, 1],
  [
    'a minute for a limit that names no time',
    403,
    'secondary rate limit',
    { ...spent, 'x-ratelimit-remaining': '9' },
    60,
  ],
  ['longer for each 5xx', 502, '', {}, 4],
  ['not at all for a refusal', 403, 'Resource not accessible by integration', {}, undefined],
  ['not at all for a bad request', 422, '', spent, undefined],
])('waits %s', (_, status, message, headers, seconds) => {
  expect(secondsToWait({ name: 'HttpError', status, message, response: { headers } }, 3, NOW * 1000)).toBe(seconds)
})

test("waits for GraphQL's limit, which comes with no status", () => {
  expect(secondsToWait({ name: 'GraphqlResponseError', message: '', headers: spent }, 1, NOW * 1000)).toBe(45)
})
