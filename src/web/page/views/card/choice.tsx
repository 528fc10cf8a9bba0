import type { VNode } from 'preact'
import { useRef, useState } from 'preact/hooks'
import { Select, type SelectProps } from '../../components/forms.js'

const PAUSE_MS = 1000

interface Props extends Omit<SelectProps, 'onChange'> {
  readonly save: (value: string) => Promise<void>
}

/** A field that is saved as it is chosen. In Firefox each arrow key chooses, so those wait for Enter, Tab or a pause. */
export function Choice({ save, value, ...rest }: Props): VNode {
  const [chosen, setChosen] = useState<string | undefined>(undefined)
  const isKeyDown = useRef(false)
  const pending = useRef<{ readonly act: () => Promise<void>; readonly timer: number } | undefined>(undefined)

  async function flush(): Promise<void> {
    if (!pending.current) return
    const { act, timer } = pending.current
    clearTimeout(timer)
    pending.current = undefined
    await act()
    if (!pending.current) setChosen(undefined)
  }

  function choose(next: string): void {
    const act = async (): Promise<void> => (next === value ? undefined : save(next))
    clearTimeout(pending.current?.timer)
    pending.current = { act, timer: window.setTimeout(flush, PAUSE_MS) }
    setChosen(next)
    if (!isKeyDown.current) flush()
  }

  return (
    <Select
      {...rest}
      value={chosen ?? value}
      onChange={choose}
      onBlur={flush}
      onKeyDown={({ key }) => {
        isKeyDown.current = key !== 'Enter' && key !== ' '
        if (key === 'Enter') flush()
      }}
      onKeyUp={() => {
        isKeyDown.current = false
      }}
    />
  )
}
