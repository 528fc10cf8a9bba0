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
