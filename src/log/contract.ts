// The JSON of `log`.

export interface LogEvent {
  /** An ISO timestamp in UTC, to the second. */
  readonly at: string
  /** Null where nothing says, as for an uncommitted hand edit. */
  readonly by: string | null
  readonly stem: string
  readonly title: string
  readonly kind: 'created' | 'changed' | 'noted' | 'finished'
  /** What changed, the note's text, or a new card's title. */
  readonly summary: string
  /** Null if no commit of this branch has it. */
  readonly commit: string | null
}

export interface LogJson {
  /** Newest first. */
  readonly events: LogEvent[]
  /** Whether the limit left older ones out. */
  readonly more: boolean
}
