import { PRESET_NAMES } from '../config/config.js'
import type { Rule } from '../engine/rule.js'
import type { Linter, Report } from '../engine/run.js'
import { today } from '../io/clock.js'
import { diskSnapshot } from '../io/disk.js'
import { requireRoot } from '../io/root.js'
import { createLinter } from '../linter.js'
import { pureRules } from '../remark/host.js'
import { documentsOf, withFiles } from '../snapshot/snapshot.js'
import { isPlainPath } from '../text/paths.js'
import { unknownName } from '../text/words.js'
import type { BoardOptions, OwnRule } from './types.js'

export interface OpenBoard {
  readonly linter: Linter
  readonly report: Report
  readonly ownRules: readonly Rule[]
  /** The task root, if the board is exactly what lies there. */
  readonly writableRoot: string | undefined
}

export function openBoard({ root, files, preset, rules = [] }: BoardOptions): OpenBoard {
  if (root === undefined && !files) throw new Error('give a root, files, or both')
  if (preset !== undefined && !PRESET_NAMES.includes(preset))
    throw new Error(unknownName('preset', preset, PRESET_NAMES))
  const stray = Object.keys(files ?? {}).find((path) => !isPlainPath(path) || /^tasks\/|\\/.test(path))
  if (stray !== undefined) throw new Error(`"${stray}" is not a path from the task root, such as one-shots/<name>.md`)

  const folder = root === undefined ? undefined : requireRoot(root)
  const disk = folder === undefined ? undefined : diskSnapshot(folder)
  const ownRules = rules.map(pureRuleOf)
  const linter = createLinter({ today: today(), preset, rules: ownRules })
  const report = linter(disk && !files ? disk : withFiles(disk, documentsOf(files ?? {})))
  return { linter, report, ownRules, writableRoot: files ? undefined : folder }
}

function pureRuleOf(plugin: OwnRule): Rule {
  const rule = pureRules.get(plugin)
  if (!rule) throw new Error('each of "rules" must come from defineRule')
  return rule
}
