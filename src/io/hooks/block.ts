// Our lines in a hook, between two marks. Installed hooks outlive releases: every later one must read this format.

import { TaskLintError } from '../../errors.js'

const FORMAT = 1
export const OPENING = '# >>> ouro-task-lint'
export const CLOSING = '# <<< ouro-task-lint'

const MADE = ['block', 'file', 'folder'] as const

export interface CheckedBoard {
  /** From the top of the repository, which itself is `.`. */
  readonly root: string
  readonly warn: boolean
}

/** What the opening mark records. The shell code below it is derived from this, and never read back. */
export interface Settings {
  readonly boards: readonly CheckedBoard[]
  /** The outermost thing that was not there before `install`, and so is for `uninstall` to remove. */
  readonly made: (typeof MADE)[number]
}

export interface HookBlock {
  readonly settings: Settings
  /** The hook's other bytes, which need not be UTF-8. */
  readonly above: Buffer
  readonly below: Buffer
}

export function writeBlock({ settings, above, below }: HookBlock, script: string): Buffer {
  const opening = `${OPENING} ${JSON.stringify({ format: FORMAT, ...settings })}`
  return Buffer.concat([above, Buffer.from(`${opening}\n${script}${CLOSING}\n`), below])
}

/** The block in a hook, if it has one. `file` is for messages. */
export function readBlock(hook: Buffer, file: string): HookBlock | undefined {
  const text = hook.toString('latin1')
  const opening = new RegExp(`^${OPENING} (.*)`, 'm').exec(text)
  if (!opening) return undefined
  const { format, boards, made } = parseRecord(Buffer.from(opening[1] ?? '', 'latin1').toString())
  if (typeof format === 'number' && format > FORMAT) {
    throw new TaskLintError('refused', `${file} was written by a later release of ouro-task-lint; use that release`)
  }
  const closing = new RegExp(`^${CLOSING}\\r?(?:\\n|$)`, 'm').exec(text.slice(opening.index))
  const knownMade = MADE.find((word) => word === made)
  if (!closing || format !== FORMAT || !knownMade || !Array.isArray(boards) || !boards.every(isCheckedBoard)) {
    throw new TaskLintError(
      'refused',
      `the ouro-task-lint block in ${file} is damaged; delete its lines, and run install again`,
    )
  }
  return {
    settings: { boards, made: knownMade },
    above: hook.subarray(0, opening.index),
    below: hook.subarray(opening.index + closing.index + closing[0].length),
  }
}

function parseRecord(json: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) }
  } catch {
    return {}
  }
}

function isCheckedBoard(value: Partial<CheckedBoard> | null): value is CheckedBoard {
  return typeof value?.root === 'string' && typeof value.warn === 'boolean'
}
