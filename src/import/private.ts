// Cards are committed, and their source may never have been.

import { slugOf, stemOf } from '../board/names.js'
import { type NextCall, TaskLintError } from '../errors.js'
import { nameOf } from '../text/paths.js'
import { plural, truncatedList } from '../text/words.js'

export interface Exposure {
  readonly place: 'ignored' | 'outside' | 'stdin'
  /** As the user gave it. */
  readonly path: string
  /** The call that allows an ignored source. None if this call may go on. */
  readonly confirm: NextCall | undefined
}

const DOMAIN = String.raw`@(?:[\p{L}\p{N}-]+\.)+\p{L}{2,}`
const LOCAL = String.raw`[\p{L}\p{N}._%+'-]`
const AFTER_NAME = new RegExp(String.raw`(?<=[^\s,]) ?[<(]${LOCAL}{1,64}${DOMAIN}[>)]`, 'gu')
/** GitHub's private addresses put a number before the name. */
const ADDRESS = new RegExp(String.raw`<?(?:mailto:)?(?:\d{1,12}\+)?(${LOCAL}{1,64})${DOMAIN}>?`, 'gu')

const SENSITIVE: Readonly<Record<string, RegExp>> = {
  'what looks like a key or password':
    /\b(?:A[KS]IA[A-Z\d]{16}|gh[pousr]_\w{20}|github_pat_|glpat-|xox[abprs]-|sk[-_][\w-]{20}|AIza[\w-]{30}|eyJ[\w-]{10,200}\.eyJ)|PRIVATE KEY-----|:\/\/[^\s/:@]{1,64}:[^\s/@]{1,200}@|(?:[Pp]assword|PASSWORD|[Ss]ecret|SECRET|[Tt]oken|TOKEN|_key|_KEY)"? ?[:=] ?\S{8}/,
  'an e-mail address': new RegExp(`(?<=${LOCAL})(?<!\\bgit)${DOMAIN}`, 'u'),
}

/** `Mara Lind` for `Mara Lind <mara@example.com>`, and `mara` for the address alone. */
export function withoutAddresses(people: string): string {
  return people.includes('@') ? people.replace(AFTER_NAME, '').replace(ADDRESS, '$1') : people
}

/** Of a name in snake case. */
export function isPersonField(name: string): boolean {
  return /(?:^|_)(?:by|to|e?mail|(?:owner|author|assignee|reporter|requester|reviewer|creator|sender|actor|waiter|watcher|user)s?)$/.test(
    name,
  )
}

/** Throws for an ignored source that the user has not allowed. */
export function exposureWarnings(
  { place, path, confirm }: Exposure,
  cards: readonly { readonly path: string; readonly text: string }[],
): string[] {
  const found = Object.entries(SENSITIVE).flatMap(([what, pattern]) => {
    const names = cards.flatMap((card) => (pattern.test(card.text) ? slugOf(stemOf(nameOf(card.path))) : []))
    return names.length > 0 ? `${what} is on ${plural(names.length, 'card')}: ${truncatedList(names, 10)}` : []
  })
  if (place === 'stdin') return found
  const source = place === 'ignored' ? `git ignores ${path}` : `${path} is outside the repository`
  const fact = `${source}, and its text goes into cards that git will see`
  if (place === 'ignored' && confirm)
    throw new TaskLintError('refused', [`nothing was imported: ${fact}`, ...found].join('; '), { next: confirm })
  return [`${fact}; read them before you commit`, ...found]
}
