import { signal } from '@preact/signals'
import { useEffect, useState } from 'preact/hooks'
import type { Failure } from '../../protocol.js'
import { isOffline } from './live.js'

const drafts = signal<ReadonlyMap<string, unknown>>(new Map())

export function draftOf<Draft>(key: string): Draft | undefined {
  return drafts.value.get(key) as Draft | undefined
}

/** What is being typed. It outlasts its form, which a change on disk or a stray click may take off the screen. */
export function useDraft<Draft>(key: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const keep = (draft: Draft | undefined): void => {
    drafts.value = new Map(drafts.value).set(key, draft)
  }
  return [draftOf(key), keep]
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
  useEffect(() => {
    if (!isOffline.value && failure?.code === 'offline') setFailure(undefined)
  }, [isOffline.value])
  return {
    failure,
    isBusy,
    async submit(attempt, onSaved) {
      if (isBusy) return
      setBusy(true)
      const refusal = await attempt()
      setBusy(false)
      setFailure(refusal)
      if (!refusal) onSaved?.()
    },
    reset: () => setFailure(undefined),
  }
}
