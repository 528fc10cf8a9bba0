import { boardFields } from '../../board/view.js'
import { LINK_KEYS } from '../../card/known-fields.js'
import { LATEST_ARCHIVED } from '../../tasks/archive.js'
import type { CardDetails, Related } from '../../tasks/details.js'
import { shortNameOf } from '../../tasks/find-card.js'
import { printableLines } from '../../text/printable.js'
import { truncatedList } from '../../text/words.js'
import { issuesText, nextLine } from '../issues.js'
import { type OutputContext, printableText, rootLine } from '../output.js'
import { titleOf } from './json.js'
import { tagsOf } from './list.js'

const MAX_LISTED = 30
/** They have lines of their own, or say nothing. */
const NOT_LISTED: readonly string[] = ['kind', 'title', ...LINK_KEYS]

export function showText(details: CardDetails, output: OutputContext): string {
  const { board, card, files, issues } = details
  const fields = Object.entries(boardFields(card.frontmatter))
    .filter(([key, value]) => !NOT_LISTED.includes(key) && value !== null && value.length > 0)
    .map(([key, value]) => `${key}: ${[value].flat().join(', ')}`)
  const links = (label: string, related: readonly Related[]): string | false => {
    const names = related.map(({ stem, card: other }) =>
      other ? `${shortNameOf(board, other)} (${other.status ?? 'no valid status'})` : `${stem} (no such card)`,
    )
    return names.length > 0 && `${label}: ${truncatedList(names, MAX_LISTED)}`
  }
  const place = card.place.archived ? ['archived'] : card.onBoard ? [] : ['not on the board']
  const body = details.body.trimEnd()
  const head = printableText([
    files && rootLine(output),
    `${titleOf(card)} [${[...tagsOf(details, card), ...place].join('; ')}]`,
    `path: ${output.path(card.path)}`,
    ...fields,
    links('parent', details.parent),
    links('depends on', details.dependencies),
    links('children', details.children),
    links('dependants', details.dependants),
    !details.complete && `only the latest ${LATEST_ARCHIVED} archived cards were searched for children and dependants`,
    files && `work directory ${output.path(card.workDir)}/: ${truncatedList(files, MAX_LISTED) || 'empty'}`,
  ])
  const next = nextLine(issues, output, { paths: output.usesTools ? undefined : [output.path(card.path)] })
  return head + issuesText(issues, output, {}) + (body && `\n${printableLines(body)}\n${next && '\n'}`) + next
}
