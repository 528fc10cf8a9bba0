/** Six characters that tell two texts apart. It is FNV-1a: loading `node:crypto` would cost each lint more than this. */
export function digest(text: string): string {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return (hash >>> 0).toString(36).padStart(6, '0').slice(-6)
}
