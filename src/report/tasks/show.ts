import { boardFields } from '../../board/view.js'
import { LINK_KEYS } from '../../card/known-fields.js'
import { bodyTextOf, titleOf } from '../../tasks/read/attributes.js'
import type { CardDetails, Related } from '../../tasks/read/details.js'
import { shortNameOf } from '../../tasks/read/find-card.js'
import { obstacleOf } from '../../tasks/read/ready.js'
import { printableLines } from '../../text/printable.js'
import { truncatedList } from '../../text/words.js'
import { issuesText, nextLine } from '../issues.js'
import { type OutputContext, printableText, rootLine } from '../output.js'
import { cardLine, obstacleText, tagsOf } from './card-line.js'
import { urgencyLines } from './urgency.js'

const MAX_LISTED = 30
/** They have lines of their own, or say nothing. */
const NOT_LISTED: readonly string[] = ['kind', 'title', ...LINK_KEYS]

export function showText(details: CardDetails, output: OutputContext, { isClaimed = false } = {}): string {
  const { view, card, own, files, issues } = details
  const { board } = view
  const obstacle = card.active && !isClaimed ? obstacleOf(view, card) : undefined
  const children = details.children.flatMap((child) => child.card ?? [])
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
  const body = bodyTextOf(card).trimEnd()
  const head = printableText([
    files && rootLine(output),
    `${titleOf(card)} [${[...tagsOf(view, card), ...place].join('; ')}]`,
    obstacle && `not ready: ${obstacleText(view, card, obstacle)}`,
    ...urgencyLines(board, card),
    own && `path: ${output.path(own.path)}`,
    ...fields,
    links('parent', details.parent),
    links('depends on', details.dependencies),
    children.length > 0 && `children, ${children.filter(({ active }) => !active).length}/${children.length} finished:`,
    ...children.slice(0, MAX_LISTED).map((child) => `  ${cardLine(view, child)}`),
    children.length > MAX_LISTED && `  and ${children.length - MAX_LISTED} more`,
    links('dependants', details.dependants),
    files && `work directory ${output.path((own ?? card).workDir)}/: ${truncatedList(files, MAX_LISTED) || 'empty'}`,
  ])
  const next = nextLine(issues, output, { paths: output.usesTools ? undefined : [output.path((own ?? card).path)] })
  return head + issuesText(issues, output, {}) + (body && `\n${printableLines(body)}\n${next && '\n'}`) + next
}
