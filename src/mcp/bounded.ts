const MAX_BYTES = 8000
/** A report ends with its health and what to do next, so these last lines outlast a cut. */
const LAST_LINES = /(?:^(?:health|next|apply|or give|run \d|\d+ of \d).{0,1000}\n){0,3}$(?![\s\S])/m
const ROOM_FOR_COUNT = 80

/** At most 8,000 bytes, with a count of what was cut. */
export function bounded(text: string): string {
  if (Buffer.byteLength(text) <= MAX_BYTES) return text
  const [ending = ''] = LAST_LINES.exec(text.slice(-1500)) ?? []
  const rest = text.slice(0, text.length - ending.length)
  const { read } = new TextEncoder().encodeInto(
    rest,
    new Uint8Array(MAX_BYTES - ROOM_FOR_COUNT - Buffer.byteLength(ending)),
  )
  // At a line's end, unless that would waste most of the room.
  const lineEnd = rest.lastIndexOf('\n', read - 1)
  const kept = rest.slice(0, lineEnd > read / 2 ? lineEnd : read)
  const cut = rest.slice(kept.length).trim()
  return `${kept}\n[cut: ${cut.split('\n').length} more lines, ${Buffer.byteLength(cut)} bytes]\n${ending}`
}
