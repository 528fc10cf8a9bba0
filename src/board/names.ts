import { distance } from 'fastest-levenshtein'
import { COLLECTIONS, type Collection, RESERVED_FOLDERS } from '../card/format.js'

const MARKDOWN_ENDING = /\.(?:md|markdown)$/i
const STAMP = /^\d{4}-\d\d-\d\d-\d{4}(?=-)/
const CANONICAL = /^\d{4}-\d\d-\d\d-\d{4}-[a-z0-9][a-z0-9-]*$/
const MAX_SLUG_LENGTH = 80

/** What iCloud, Google Drive, Dropbox, Nextcloud, Syncthing, ownCloud, rclone and Synology Drive add to the name of a copy. */
const SYNC_SUFFIX =
  /(?: \d{1,2}| ?\(\d{1,2}\)| \([^()]*conflict.*\)|\.sync-conflict-.*|[._]conflict-?\d.*|_.*_conflict)$/i
/** "Copy" in the languages that Finder, Explorer and the Linux file managers are most used in. */
const COPY = 'copy|kopie|copie|c[oó]pia|kopia|kopio?|kopya|копия|копія|コピー|副本|拷贝|拷貝|複製|복사본'
/** ` copy 2`, ` - Copy (2)`, ` (another copy)`, `-Copy1`, `_copy`; a copy of a copy has several. */
const COPY_SUFFIX = new RegExp(
  String.raw`(?:(?: [-–—] |[ _-]|\s?の)(?:${COPY}) ?(?:\d{1,3}|\(\d{1,3}\))?| ?\((?:\w+ )?(?:${COPY})(?: \d{1,3})?\))$`,
  'iu',
)
const COPY_PREFIX = /^(?:Copy(?: \(\d+\))? of|Kopie v[ao]n|C[oó]pi[ae] d[ei]) /i
/** OneDrive adds the machine's name. These are the names that Windows gives a machine. */
const DEFAULT_MACHINE = /-(?:DESKTOP|LAPTOP|WIN)-[A-Z\d]{7,11}(?:-\d{1,2})?$/
const MACHINE_WORD = /MacBook|iMac|Mac[ -](?:mini|Studio|Pro)|MBP|\bPC\b|LAPTOP|DESKTOP|Laptop|Desktop|ThinkPad|Surface/
const SUPPORT_DOC_SLUG = /^(?:planning|doing)-/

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

/** Whether a stem is named as planning and doing docs are. A card's may be too. */
export function isSupportDocStem(stem: string): boolean {
  return SUPPORT_DOC_SLUG.test(splitName(stem).rest)
}

/** A way to read a stem as another one plus a suffix. */
export interface CopyName {
  readonly original: string
  /** `sync`: only a sync tool writes it. `likely`: a file manager's, or a machine's name. `other`: it may be such a name. */
  readonly suffix: 'sync' | 'likely' | 'other'
}

const NO_COPY_NAMES: readonly CopyName[] = []

/** The stems that this one may be a sync tool's or a file manager's copy of, longest first. */
export function copyNamesOf(stem: string): readonly CopyName[] {
  if (isCanonicalStem(stem) && !stem.includes('-copy')) return NO_COPY_NAMES
  const known = [SYNC_SUFFIX, DEFAULT_MACHINE].map((suffix) => stem.search(suffix)).filter((at) => at > 0)
  const named = Array.from(stem.matchAll(/(?<=.)-(?=[^-]*\p{Lu})/gu), ({ index }) => index).reverse()
  return [
    ...known.map((at): CopyName => ({ original: stem.slice(0, at), suffix: 'sync' })),
    ...withoutCopyWords(stem).map((original): CopyName => ({ original, suffix: 'likely' })),
    ...named.map(
      (at): CopyName => ({
        original: stem.slice(0, at),
        suffix: MACHINE_WORD.test(stem.slice(at)) ? 'likely' : 'other',
      }),
    ),
  ]
}

/** A Mac may store the name's accents and kana decomposed. */
function withoutCopyWords(stem: string): string[] {
  const composed = stem.normalize()
  const original = composed.replace(COPY_PREFIX, '').replace(COPY_SUFFIX, '')
  if (original === composed || original === '') return []
  return [...new Set([original, original.normalize('NFD'), ...withoutCopyWords(original)])]
}

/** The collection that a folder's name is a misspelling of: `one-shot`, `One_Shots`, `ongoign`, but not `outgoing`. */
export function collectionMeantBy(folder: string): Collection | undefined {
  if (RESERVED_FOLDERS.includes(folder) || /^[._]/.test(folder)) return undefined
  const letters = (name: string): string => name.toLowerCase().replace(/[\s_\p{Pd}]/gu, '')
  const sorted = (name: string): string => [...name].sort().join('')
  const written = letters(folder)
  return COLLECTIONS.find((collection) => {
    const meant = letters(collection)
    return distance(written, meant) <= (sorted(written) === sorted(meant) ? 2 : 1)
  })
}
