import picocolors from 'picocolors'
import { join as shellJoin } from 'shlex'
import type { PresetName } from '../contract.js'
import type { OutputContext } from '../report/output.js'
import { withSince } from '../report/verdict.js'
import { join } from '../text/paths.js'
import { printable } from '../text/printable.js'
import { shellWordsOf } from './shell-words.js'

/** For a reader on another machine, at the top of their own clone. `root` is from there. */
export function ciOutputContext(
  root: string,
  preset: PresetName | undefined,
  lostSince: ReadonlyMap<string, string> = new Map(),
): OutputContext {
  const flags = [
    ...(root === '' || root === 'tasks' ? [] : [`--root=${root}`]),
    ...(preset ? [`--preset=${preset}`] : []),
  ]
  return {
    colors: picocolors.createColors(false),
    path: (target) => join(root, target),
    // Never through npx, which would download whatever has this name.
    command: (call) => printable(shellJoin(['ouro-task-lint', ...shellWordsOf(withSince(call, lostSince)), ...flags])),
  }
}
