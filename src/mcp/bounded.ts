const MAX_BYTES = 8000
/** A report ends with what to do next, and a card with its latest notes, so the cut is made in the middle. */
const END_BYTES = 2500
const ROOM_FOR_COUNT = 80

/** At most 8,000 bytes, with a count of what was cut. */
export function bounded(text: string): string {
  const bytes = Buffer.from(text)
  if (bytes.length <= MAX_BYTES) return text
  // Each part loses the character that was split, and the rest of that line unless it is a long one.
  const start = bytes
    .toString('utf8', 0, MAX_BYTES - END_BYTES - ROOM_FOR_COUNT)
    .replace(/\uFFFD+$/, '')
    .replace(/\n.{0,300}$/, '')
  const end = bytes
    .toString('utf8', bytes.length - END_BYTES)
    .replace(/^\uFFFD+/, '')
    .replace(/^.{0,300}\n/, '')
  const cut = text.slice(start.length, text.length - end.length).trim()
  return `${start}\n[cut: ${cut.split('\n').length} more lines, ${Buffer.byteLength(cut)} bytes]\n${end}`
}
