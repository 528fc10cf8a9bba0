import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathInside, realPath } from '../io/paths.js'
import { failure } from '../io/system-errors.js'

/** A pull request can put a symbolic link at this path or on the way to it, so none leads out of the workspace. */
export function writeSarifFile(file: string, sarif: string): void {
  const isInWorkspace = (path: string): boolean => pathInside('.', path) !== undefined
  try {
    if (isInWorkspace(file) && !isInWorkspace(realPath(dirname(file))))
      throw new Error('its folder is a link out of the workspace')
    mkdirSync(dirname(file), { recursive: true })
    rmSync(file, { force: true })
    writeFileSync(file, sarif, { flag: 'wx' })
  } catch (error) {
    throw failure(`write ${file}`, error)
  }
}
