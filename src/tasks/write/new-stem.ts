import type { Board } from '../../board/board.js'
import { slugify } from '../../board/names.js'
import { archiveOf } from '../../board/places.js'
import { COLLECTIONS } from '../../card/format.js'
import { unique } from '../../text/collect.js'
import { firstFree, foldName } from '../../text/paths.js'
import { hasActiveSlug } from '../read/find-card.js'
import { transliterate } from './transliterate.lazy.js'

const MAX_SLUG_LENGTH = 40

export function slugFor(title: string): string {
  const ascii = /^[ -~]*$/.test(title) ? title : transliterate(title)
  const slug = slugify(ascii.replace(/(?<=[a-z])['`](?=[a-z])/gi, ''))
  if (slug.length <= MAX_SLUG_LENGTH) return slug || 'task'
  const lastGap = slug.lastIndexOf('-', MAX_SLUG_LENGTH)
  return slug.slice(0, lastGap > MAX_SLUG_LENGTH / 2 ? lastGap : MAX_SLUG_LENGTH)
}

export type StemMaker = (title: string, stamp?: string) => string

/**
 * Numbered where a file or folder has that stem, or an active or new card that slug: the slug is what people type.
 * Naming the one stamp that all stems will have spares a look at the rest of a large archive.
 */
export function stemMaker(board: Board, onlyStamp = '', own = board): StemMaker {
  const folders = COLLECTIONS.flatMap((collection) => [collection, archiveOf(collection)])
  const names = folders.flatMap((folder) =>
    unique([board, own]).flatMap(({ snapshot }) =>
      [...snapshot.list(folder).keys()].filter((name) => name.startsWith(onlyStamp)),
    ),
  )
  const taken = new Set(names.map((name) => foldName(name).replace(/\.(?:md|markdown)$/, '')))
  const given = new Set<string>()
  // One title may come thousands of times.
  const lastNumbers = new Map<string, number>()
  return (title, stamp = onlyStamp) => {
    const base = slugFor(title)
    const isFree = (slug: string): boolean =>
      !given.has(slug) && !taken.has(`${stamp}-${slug}`) && !hasActiveSlug(board, slug)
    const { name, number } = firstFree(base, '.md', isFree, lastNumbers.get(base))
    lastNumbers.set(base, number)
    given.add(name)
    return `${stamp}-${name}`
  }
}
