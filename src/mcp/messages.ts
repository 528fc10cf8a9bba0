// The client's messages before the SDK reads them. It ends the session on one that is too long, and answers
// `arguments: null` with a protocol error.

import { Transform } from 'node:stream'

export const MAX_MESSAGE_BYTES = 8 * 1024 * 1024
/** Of a longer message only this much of each end is kept, to find its id in. */
const END_BYTES = 300
const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`
const LEADING_ID = new RegExp(String.raw`^\s*\{[^{]*?${ID}`)
const TRAILING_ID = new RegExp(String.raw`${ID}[^{}]*\}\s*$`)

export function messageFilter(onTooLong: (id: string | number | null) => void): Transform {
  let parts: Buffer[] = []
  let length = 0
  const keep = (part: Buffer): void => {
    parts.push(part)
    length += part.length
    if (length <= MAX_MESSAGE_BYTES) return
    const kept = Buffer.concat(parts)
    parts = [kept.subarray(0, END_BYTES), kept.subarray(-END_BYTES)]
  }
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let rest = chunk
      for (let end = rest.indexOf('\n'); end >= 0; end = rest.indexOf('\n')) {
        keep(rest.subarray(0, end))
        const line = Buffer.concat(parts).toString()
        if (length <= MAX_MESSAGE_BYTES) this.push(`${withObjectArguments(line)}\n`)
        else onTooLong(JSON.parse((LEADING_ID.exec(line) ?? TRAILING_ID.exec(line))?.[1] ?? 'null'))
        parts = []
        length = 0
        rest = rest.subarray(end + 1)
      }
      keep(rest)
      done()
    },
  })
}

function withObjectArguments(line: string): string {
  try {
    const message = JSON.parse(line)
    const sent: unknown = message.params?.arguments
    if (message.method !== 'tools/call' || sent === undefined) return line
    const given: unknown = typeof sent === 'string' ? JSON.parse(sent || '{}') : sent
    // Lua and PHP write an empty object as `[]`.
    const meant = given === null || (Array.isArray(given) && given.length === 0) ? {} : given
    return meant === sent ? line : JSON.stringify({ ...message, params: { ...message.params, arguments: meant } })
  } catch {
    return line
  }
}
