import { signal } from '@preact/signals'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Failure } from '../../protocol.js'
import { isOffline } from './live.js'

const PREFIX = 'draft '

// The tab's own storage outlasts a reload, and no other tab sees it.
const stored = Object.entries(sessionStorage).filter(([name]) => name.startsWith(PREFIX))
const drafts = signal<ReadonlyMap<string, unknown>>(
  new Map(stored.map(([name, json]) => [name.slice(PREFIX.length), JSON.parse(json)])),
)

export function draftOf<Draft>(key: string): Draft | undefined {
  return drafts.value.get(key) as Draft | undefined
}

/** Those whose key starts with this. */
export function draftsOf<Draft>(start: string): Draft[] {
  return [...drafts.value].flatMap(([key, draft]) => (key.startsWith(start) && draft ? (draft as Draft) : []))
}

export function keepDraft(key: string, draft: unknown): void {
  drafts.value = new Map(drafts.value).set(key, draft)
  sessionStorage.removeItem(PREFIX + key)
  try {
    if (draft !== undefined) sessionStorage.setItem(PREFIX + key, JSON.stringify(draft))
  } catch {
    // Too large to store. It is still on the screen.
  }
}

/** What is being typed. It outlasts its form, which a change on disk, a stray click or a reload may take off the screen. */
export function useDraft<Draft>(key: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  return [draftOf(key), (draft) => keepDraft(key, draft)]
}

/** What was typed into a field while its text was being saved, if anything. */
export function typedSince(saved: string, now = ''): string | undefined {
  return (now.startsWith(saved) ? now.slice(saved.length).trimStart() : now) || undefined
}

export interface Submission {
  readonly failure: Failure | undefined
  readonly isBusy: boolean
  /** Calls `onSaved` unless the write is refused. */
  submit(attempt: () => Promise<Failure | undefined>, onSaved?: () => void): Promise<void>
  reset(): void
}

export function useSubmission(): Submission {
  const [failure, setFailure] = useState<Failure | undefined>(undefined)
  const [isBusy, setBusy] = useState(false)
  // A second press may come before the render that shows the first.
  const isUnderWay = useRef(false)
  useEffect(() => {
    if (!isOffline.value && failure?.code === 'offline') setFailure(undefined)
  }, [isOffline.value])
  return {
    failure,
    isBusy,
    async submit(attempt, onSaved) {
      if (isUnderWay.current) return
      isUnderWay.current = true
      setBusy(true)
      const refusal = await attempt()
      isUnderWay.current = false
      setBusy(false)
      setFailure(refusal)
      if (!refusal) onSaved?.()
    },
    reset: () => setFailure(undefined),
  }
}
