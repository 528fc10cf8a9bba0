import { isUtf8 } from 'node:buffer'
import iconv from 'iconv-lite'

export interface Conversion {
  readonly encoding: string
  readonly text: string
}

const MULTI_BYTE_SHAPE = /([\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3})/

/** The possible decodings of bytes that are not UTF-8, likeliest first. */
export function conversionsOf(bytes: Buffer): Conversion[] {
  const whole = iconv.decode(bytes, 'windows-1252')
  const mixed = bytes
    .toString('latin1')
    .split(MULTI_BYTE_SHAPE)
    .map((run) => Buffer.from(run, 'latin1'))
    .map((run) => (isUtf8(run) ? run.toString() : iconv.decode(run, 'windows-1252')))
    .join('')
  return [
    // A UTF-8 file that something was pasted into would be garbled by converting all of it.
    ...(mixed === whole ? [] : [{ encoding: 'UTF-8 mixed with Windows-1252', text: mixed }]),
    { encoding: 'Windows-1252', text: whole },
    { encoding: 'UTF-16', text: iconv.decode(bytes, 'utf-16') },
  ]
}
