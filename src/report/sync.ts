import { slugOf } from '../board/names.js'
import type { ReceivedCard, SyncJson } from '../sync/contract.js'
import { plural, shortened, truncatedList } from '../text/words.js'
import type { Parallel } from '../view/source.js'
import { printableText } from './output.js'

const MAX_LISTED = 20
const MAX_NAME = 60
const FRESH_MINUTES = 15

export function syncText({ remote, published, received, dryRun }: SyncJson): string {
  const count = ({ length }: readonly unknown[]): string => (length === 0 ? 'nothing' : plural(length, 'card'))
  if (dryRun)
    return printableText([
      `${remote}: would publish ${count(published)}`,
      ...published.map((stem) => `  ${slugOf(stem)}`),
    ])
  return printableText([
    `${remote}: published ${count(published)}, received ${count(received)}`,
    ...received.slice(0, MAX_LISTED).map(receivedLine),
    received.length > MAX_LISTED && `  and ${received.length - MAX_LISTED} more`,
  ])
}

/** Nothing while it is too new to matter. */
export function outdatedNews(shared: NonNullable<Parallel['shared']>, time: number): string | undefined {
  const { remote, heardAt, hasUnpublished } = shared
  if (hasUnpublished) return `this clone's last writes have not reached ${remote}; sync publishes them`
  if (heardAt === null) return `the other clones' cards have not been fetched from ${remote} yet; sync does that`
  const minutes = Math.floor((time - heardAt) / 60_000)
  const hours = Math.floor(minutes / 60)
  const age =
    hours < 2 ? plural(minutes, 'minute') : hours < 48 ? plural(hours, 'hour') : plural(Math.floor(hours / 24), 'day')
  return minutes < FRESH_MINUTES ? undefined : `the other clones' cards were fetched ${age} ago; sync fetches them now`
}

function receivedLine({ stem, change, status, by }: ReceivedCard): string {
  const authors = by.length > 0 ? ` by ${truncatedList(by.map((name) => shortened(name, MAX_NAME)))}` : ''
  return `  ${slugOf(stem)}: ${change}${authors}${status === null ? '' : ` (${status})`}`
}
