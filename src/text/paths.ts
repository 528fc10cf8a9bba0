// Paths here are relative to the task root, with `/` on every system. The root itself is ''.

export function join(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`)
}

/** The path itself, then each folder above it, short of the root. */
export function* selfAndAncestors(path: string): Generator<string> {
  for (let at = path; at; at = folderOf(at)) yield at
}

/** What two names have in common when a case-insensitive disk, such as a Mac's, takes them for one. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase()
}

/** Whether a path stays below the root and has one spelling. */
export function isPlainPath(path: string): boolean {
  return path.split('/').every((name) => name !== '' && name !== '.' && name !== '..')
}

/** The longest file name on Linux and macOS. Windows counts UTF-16 units, of which a name never has more. */
const MAX_NAME_BYTES = 255

/** `base`, cut between characters so that it fits in a file name with `suffix` after it. */
function fitName(base: string, suffix: string): string {
  const room = new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength(suffix))
  return base.slice(0, new TextEncoder().encodeInto(base, room).read)
}

/** `base`, `base-2`, `base-3` and so on, each short enough to take `extension`. */
function numberedName(base: string, number: number, extension: string): string {
  const suffix = number === 1 ? '' : `-${number}`
  return fitName(base, suffix + extension) + suffix
}

/** The first free one of `base` and its numbered forms. Those from 2 to below `from` are known to be taken. */
export function firstFree(
  base: string,
  extension: string,
  isFree: (name: string) => boolean,
  from = 2,
): { name: string; number: number } {
  for (let number = 1; ; number = Math.max(number + 1, from)) {
    const name = numberedName(base, number, extension)
    if (isFree(name)) return { name, number }
  }
}
