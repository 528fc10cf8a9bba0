import { readYamlValue } from './yaml.lazy.js'

const MAY_HAVE_ESCAPES = /^(?:".*\\.*"|'.*''.*')$/
const DRIVE_PATH = /\b[A-Za-z]:\\(?![\\"u])/
/** `\b` and `\a` are more likely part of a pattern or a path than a wish for these characters. */
const UNLIKELY_CHARACTER = /[^\P{Cc}\t\r\n]/u

/** What YAML reads in a quoted value that has escapes, which the board shows as they are written. */
export function unescapeScalar(written: string): string | undefined {
  if (!MAY_HAVE_ESCAPES.test(written) || (written.startsWith('"') && DRIVE_PATH.test(written))) return undefined
  const read = readYamlValue(written)
  const text = read?.comments.length === 0 ? read.value : undefined
  return typeof text === 'string' && !UNLIKELY_CHARACTER.test(text) ? text : undefined
}
