import { unique } from '../text/collect.js'
import type { Card } from './card.js'
import { slugOf } from './names.js'

/** What a card with no title may be called, likeliest first. */
export function likelyTitles({ frontmatter, stem }: Card): [string, ...string[]] {
  const misspelled = frontmatter.fields.find((field) => field.key.toLowerCase() === 'title' && !field.isEmpty)?.text
  const heading = /^# +(.+)/m.exec(frontmatter.source.slice(frontmatter.bodyStart))?.[1]?.trim()
  const slug = slugOf(stem).replaceAll('-', ' ').trim()
  const [best = 'task', ...others] = unique([misspelled, heading, slug].flatMap((title) => title || []))
  return [best, ...others]
}
