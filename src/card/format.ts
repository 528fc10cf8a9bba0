// The names and values that the card format defines.

export const COLLECTIONS = ['one-shots', 'ongoing'] as const
export type Collection = (typeof COLLECTIONS)[number]

export const TYPES = ['one-shot', 'ongoing'] as const
export type CardType = (typeof TYPES)[number]

export const COLLECTION_OF: Record<CardType, Collection> = { 'one-shot': 'one-shots', ongoing: 'ongoing' }
export const TYPE_OF: Record<Collection, CardType> = { 'one-shots': 'one-shot', ongoing: 'ongoing' }

/** In the order of the board's first line. */
export const OPEN_STATUSES = ['blocked', 'processing', 'collaborating', 'drafting', 'validating', 'paused'] as const
export const TERMINAL_STATUSES = ['done', 'cancelled'] as const
export const STATUSES = [...OPEN_STATUSES, ...TERMINAL_STATUSES] as const
export type Status = (typeof STATUSES)[number]

export const ARCHIVE = 'archive'
export const TRASH = '.trash'
export const RESERVED_FOLDERS: readonly string[] = [...COLLECTIONS, ARCHIVE, TRASH, 'templates']

export type LinkKey = 'depends_on' | 'parent_task'

/** A field as the board reads it. */
export type Value = string | null | readonly Value[]

/** The member of `words` that a value equals, in any letter case. */
export function oneOf<Word extends string>(words: readonly Word[], value: Value | undefined): Word | undefined {
  if (typeof value !== 'string') return undefined
  const word = (words.includes(value as Word) ? value : value.trim().toLowerCase()) as Word
  return words.includes(word) ? word : undefined
}

/** Before `kind` existed, these types made a file a card. */
export function isLegacyType(value: Value | undefined): boolean {
  return oneOf([...TYPES, 'habit'], value) !== undefined
}
