import { TaskLintError } from '../../errors.js'

/** Splits the output of `git cat-file --batch` into its objects. Anything but whole objects is an error. */
export function parseBatch(output: Buffer): Map<string, Buffer> {
  const objects = new Map<string, Buffer>()
  for (let at = 0; at < output.length; ) {
    const headerEnd = output.indexOf(0x0a, at)
    const { id, size } = parseHeader(output.toString('latin1', at, Math.max(at, headerEnd)))
    const end = headerEnd + 1 + size
    if (output[end] !== 0x0a) throw new TaskLintError('git', `git: object ${id} was cut short`)
    objects.set(id, output.subarray(headerEnd + 1, end))
    at = end + 1
  }
  return objects
}

/** One line of `--batch-check`, which is also what precedes each object of `--batch`. */
export function parseHeader(line: string): { id: string; size: number } {
  const [, id, size] = /^([0-9a-f]{40,64}) (?:blob (\d+)|missing)$/.exec(line) ?? []
  if (id && size) return { id, size: Number(size) }
  throw new TaskLintError(
    'git',
    id ? `git: object ${id} is missing from the repository` : 'git: cat-file gave output that cannot be read',
  )
}
