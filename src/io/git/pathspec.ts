import { join } from '../../text/paths.js'

/** A pattern for `:(glob)` below a folder whose own name may look like one. */
export function globIn(folder: string, pattern: string): string {
  return join(folder.replace(/[*?[\\]/g, '\\$&'), pattern)
}
