import { archiveOf, type Board } from '../board/board.js'
import { slugify } from '../board/names.js'
import { COLLECTIONS } from '../card/format.js'
import { foldName } from '../text/paths.js'
import { hasActiveSlug } from './find-card.js'
import { transliterate } from './transliterate.lazy.js'

const MAX_SLUG_LENGTH = 40

export function slugFor(title: string): string {
  const ascii = /^[ -~]*$/.test(title) ? title : transliterate(title)
  const slug = slugify(ascii.replace(/(?<=[a-z])['`](?=[a-z])/gi, ''))
  if (slug.length <= MAX_SLUG_LENGTH) return slug || 'task'
  const lastGap = slug.lastIndexOf('-', MAX_SLUG_LENGTH)
  return slug.slice(0, lastGap > MAX_SLUG_LENGTH / 2 ? lastGap : MAX_SLUG_LENGTH)
}

/** Numbered where a file or folder has that stem, or an active card that slug: the slug is what people type. */
export function stemMaker(board: Board, stamp: string): (title: string) => string {
  const folders = COLLECTIONS.flatMap((collection) => [collection, archiveOf(collection)])
  const names = folders.flatMap((folder) =>
    [...board.snapshot.list(folder).keys()].filter((name) => name.startsWith(stamp)),
  )
  const taken = new Set(names.map((name) => foldName(name).replace(/\.(?:md|markdown)$/, '')))
  return (title) => {
    const base = slugFor(title)
    for (let number = 1; ; number++) {
      const slug = number === 1 ? base : `${base}-${number}`
      if (taken.has(`${stamp}-${slug}`) || hasActiveSlug(board, slug)) continue
      taken.add(`${stamp}-${slug}`)
      return `${stamp}-${slug}`
    }
  }
}
