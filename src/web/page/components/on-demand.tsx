import { signal } from '@preact/signals'
import type { FunctionComponent } from 'preact'
import { version } from '../state/live.js'
import { Loading, Problem } from './states.js'

/** A component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | 'failed' | undefined>(undefined)
  let triedAt: number | undefined
  return (props) => {
    const Loaded = loaded.value
    if (typeof Loaded === 'function') return <Loaded {...props} />
    if (triedAt !== version.value) {
      triedAt = version.value
      load()
        .catch(() => 'failed' as const)
        .then((result) => {
          loaded.value = result
        })
    }
    return Loaded ? <Problem failure={{ message: 'This part did not load. Reload the page.' }} /> : <Loading />
  }
}
