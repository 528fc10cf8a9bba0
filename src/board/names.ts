const MARKDOWN_ENDING = /\.(?:md|markdown)$/i
const STAMP = /^\d{4}-\d\d-\d\d-\d{4}(?=-)/
const CANONICAL = /^\d{4}-\d\d-\d\d-\d{4}-[a-z0-9][a-z0-9-]*$/
const MAX_SLUG_LENGTH = 80

/** What iCloud, Google Drive, Dropbox, Nextcloud and Syncthing add to the name of a copy. */
const SYNC_SUFFIX = /(?: \d{1,2}| ?\(\d{1,2}\)| \([^()]*conflict.*\)|\.sync-conflict-.*)$/i

export function isMarkdown(name: string): boolean {
  return name.endsWith('.md') || MARKDOWN_ENDING.test(name)
}

export function stemOf(name: string): string {
  return name.endsWith('.md') ? name.slice(0, -3) : name.replace(MARKDOWN_ENDING, '')
}

export function stampOf(stem: string): string | undefined {
  return STAMP.exec(stem)?.[0]
}

/** What the board shows for a card. */
export function slugOf(stem: string): string {
  return STAMP.test(stem) ? stem.slice('0000-00-00-0000-'.length) : stem
}

/** The date that a name starts with, the time after it, and the rest. */
export function splitName(stem: string): { date?: string; time?: string; rest: string } {
  const match =
    /^(\d{4})[-_.]?([01]\d)[-_.]?([0-3]\d)(?:[-_ T]([0-2]\d)[-:.]?([0-5]\d)(?:[:.]?[0-5]\d)?Z?)?(?:[-_ .]+|$)/.exec(
      stem,
    )
  if (!match) return { rest: stem }
  const [head, year, month, day, hour, minute] = match
  return { date: `${year}-${month}-${day}`, time: hour && `${hour}${minute}`, rest: stem.slice(head.length) }
}

export function isCanonicalStem(stem: string): boolean {
  return CANONICAL.test(stem)
}

/** Empty for a text with no Latin letter or digit. */
export function slugify(text: string): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .replaceAll('ß', 'ss')
      .match(/[a-z0-9]+/g) ?? []
  return words.join('-').slice(0, MAX_SLUG_LENGTH).replace(/-$/, '')
}

/** The stem that this one would be a sync tool's copy of. */
export function originalStemOf(stem: string): string | undefined {
  const suffix = isCanonicalStem(stem) ? -1 : stem.search(SYNC_SUFFIX)
  return suffix > 0 ? stem.slice(0, suffix) : undefined
}
