import { signal } from '@preact/signals'
import type { FunctionComponent } from 'preact'
import { isOffline } from '../state/live.js'
import { Loading, Problem } from './states.js'

/** A component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | 'failed' | undefined>(undefined)
  let isAsked = false
  return (props) => {
    const Loaded = loaded.value
    if (typeof Loaded === 'function') return <Loaded {...props} />
    // A browser does not try a failed import again, so it waits for the server.
    if (!isAsked && !isOffline.value) {
      isAsked = true
      load()
        .catch(() => 'failed' as const)
        .then((result) => {
          loaded.value = result
        })
    }
    return Loaded ? <Problem failure={{ message: 'This part did not load. Reload the page.' }} /> : <Loading />
  }
}
