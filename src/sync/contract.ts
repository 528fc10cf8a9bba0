// The JSON of `sync`.

export interface ReceivedCard {
  readonly stem: string
  readonly change: 'new' | 'changed' | 'removed'
  readonly title: string | null
  readonly status: string | null
  /** The authors of the writes that came in. A hand edit has none. */
  readonly by: string[]
}

export interface SyncJson {
  readonly remote: string
  readonly dryRun: boolean
  /** Whether the remote has all of this clone's cards now. */
  readonly isPublished: boolean
  /** The stems of this clone's cards that were sent, or taken back. */
  readonly published: string[]
  readonly received: ReceivedCard[]
}
