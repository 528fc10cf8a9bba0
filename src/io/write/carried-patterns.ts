// In every other checkout, git moves a work directory's tracked `.gitignore` and leaves the ignored files behind. None of
// our code runs there, so the commit itself has to keep them ignored: the task root's `.gitignore` takes over the patterns.

import { Document } from '../../card/document.js'
import { readPatterns, writePatterns } from '../../merge/carried-patterns.js'
import { Draft } from '../../snapshot/draft.js'
import { Refusal, type Step } from '../../snapshot/edits.js'
import { kindOf, walk } from '../../snapshot/snapshot.js'
import { unique } from '../../text/collect.js'
import { bomLength } from '../../text/lines.js'
import { folderOf, nameOf } from '../../text/paths.js'
import { diskSnapshot } from '../disk.js'
import { checkoutAt } from '../git/checkout.js'
import { GITIGNORE, IgnoreQuery, patternFor } from '../git/ignored.js'
import { bestEffort } from './entries.js'

export function withCarriedPatterns(root: string, steps: readonly Step[]): readonly Step[] {
  const disk = diskSnapshot(root)
  const moved = steps.flatMap((step) => {
    if (step.kind !== 'move' || step.holds) return []
    const inside = kindOf(disk, step.from) === 'folder' ? [...walk(disk, step.from, (name) => name !== '.git')] : []
    return [step.from, ...inside.map(([path]) => path)]
      .filter((from) => nameOf(from) === GITIGNORE && kindOf(disk, from) === 'file')
      .map((from) => ({ from, to: step.to + from.slice(step.from.length) }))
  })
  const checkout = moved.length > 0 ? checkoutAt(root) : undefined
  const tracked = checkout && bestEffort(() => new IgnoreQuery(checkout, root).tracked())
  if (!tracked) return steps

  // Earlier steps may have added lines of their own.
  const own = steps.findLastIndex((step) => step.kind === 'write' && step.path === GITIGNORE) + 1
  const draft = new Draft(disk)
  for (const step of steps.slice(0, own)) draft.take(step)
  const document = draft.read(GITIGNORE)
  const text = document?.text ?? ''
  const patterns = readPatterns(text)

  // Where the file comes back, it has the say again.
  const prefixes = moved.map(({ to }) => `${patternFor(folderOf(to))}/`)
  const kept = patterns.carried.filter((line) => !prefixes.some((prefix) => line.replace(/^!/, '').startsWith(prefix)))
  const added = moved
    .filter(({ from }) => tracked.has(from))
    .sort((a, b) => a.from.length - b.from.length)
    .flatMap(({ from }) => patternsFromRoot(folderOf(from), disk.read(from)?.text ?? ''))
  const carried = unique([...kept, ...added])
  if (carried.join('\n') === patterns.carried.join('\n')) return steps

  if (kindOf(draft, GITIGNORE) && !document?.editable)
    throw new Refusal(`the move would change what git ignores, and ${GITIGNORE} cannot be edited; nothing was changed`)
  const written = writePatterns({ ...patterns, carried }, text)
  const after = written ? Document.fromText(written) : undefined
  draft.take({ kind: 'write', path: GITIGNORE, before: document, after })
  return [...draft.steps, ...steps.slice(own)]
}

/** A pattern with a slash before its end starts at its own folder, and any other matches at every depth. */
function patternsFromRoot(folder: string, text: string): string[] {
  return text
    .slice(bomLength(text))
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !line.startsWith('#'))
    .map((line) => {
      const [, negation, pattern = ''] = /^(!?)(.*)$/s.exec(line) as RegExpExecArray
      const below = /\/./.test(pattern.trimEnd()) ? pattern.replace(/^\//, '') : `**/${pattern}`
      return `${negation}${patternFor(folder)}/${below}`
    })
}
