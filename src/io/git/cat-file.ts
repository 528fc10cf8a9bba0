// What `git cat-file` prints for a list of names.

import { TaskLintError } from '../../errors.js'

interface Header {
  readonly id: string
  readonly isBlob: boolean
  readonly size: number
}

/** Splits the output of `--batch` into the bytes of each name that is a blob. Anything but whole answers is an error. */
export function parseBatch(output: Buffer, count: number): (Buffer | undefined)[] {
  let at = 0
  const blobs = Array.from({ length: count }, () => {
    const start = output.indexOf(0x0a, at) + 1
    const header = parseHeader(output.toString('latin1', at, Math.max(at, start - 1)))
    at = header ? start + header.size + 1 : start
    if (header && output[at - 1] !== 0x0a) throw new TaskLintError('git', `git: object ${header.id} was cut short`)
    return header?.isBlob ? output.subarray(start, at - 1) : undefined
  })
  if (at !== output.length) throw unreadable()
  return blobs
}

/** One line of `--batch-check`, which also precedes each object of `--batch`. Nothing for a name without an object. */
export function parseHeader(line: string): Header | undefined {
  const [, id, type, size] = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/.exec(line) ?? []
  if (id) return { id, isBlob: type === 'blob', size: Number(size) }
  if (line.endsWith(' missing') || line.endsWith(' submodule')) return undefined
  throw unreadable()
}

function unreadable(): TaskLintError {
  return new TaskLintError('git', 'git: cat-file gave output that cannot be read')
}
