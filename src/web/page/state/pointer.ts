// A click reaches what the person aimed at, once, although the board changes under the pointer.

import { signal } from '@preact/signals'

/** A finger leaves the list between the two taps of a double tap. */
const LINGER_MS = 700

/** Whether the pointer or the keyboard's focus is in a list of the class `steady`. */
export const isInSteadyList = signal(false)

export function followPointer(): void {
  guardClicks()
  watchSteadyLists()
  pinPointedRow()
}

/**
 * A control that writes at one click says in `data-target` what it acts on. It ignores the second click of a double
 * click, and a click by a pointer that has not moved since something else was under it.
 */
function guardClicks(): void {
  const targetOf = ({ target }: Event): string =>
    (target as Element).closest<HTMLElement>('[data-target]')?.dataset.target ?? ''
  let aimedAt: string | undefined
  const aimAnywhere = (): void => {
    aimedAt = undefined
  }
  addEventListener('pointermove', (event) => {
    aimedAt = event.pointerType === 'mouse' ? targetOf(event) : undefined
  })
  addEventListener('touchstart', aimAnywhere, { passive: true })
  addEventListener('wheel', aimAnywhere, { passive: true })
  addEventListener(
    'click',
    (event) => {
      const target = targetOf(event)
      // A key makes a click too, with no count.
      if (!target || event.detail === 0) return
      const isMeant = event.detail === 1 && (aimedAt ?? target) === target
      aimedAt = target
      if (isMeant) return
      event.preventDefault()
      event.stopPropagation()
    },
    { capture: true },
  )
}

function watchSteadyLists(): void {
  let timer = 0
  const isInside = (): boolean => document.querySelector('.steady section:hover, .steady :focus-visible') !== null
  const update = ({ type, target }: Event): void => {
    clearTimeout(timer)
    if (isInside() || (type === 'pointerover' && (target as Element).closest('.steady section')))
      isInSteadyList.value = true
    timer = window.setTimeout(() => {
      isInSteadyList.value = isInside()
    }, LINGER_MS)
  }
  for (const type of ['pointerover', 'pointerout', 'focusin', 'focusout']) addEventListener(type, update)
}

/** When something above it grows or shrinks, the list scrolls by as much. Where it cannot, it gets a margin. */
function pinPointedRow(): void {
  let point = { x: -1, y: -1 }
  let pinned: { readonly row: Element; readonly top: number } | undefined
  const pin = (): void => {
    const row = document.elementFromPoint(point.x, point.y)?.closest('.steady :is(.rows > li, .option)')
    pinned = row ? { row, top: row.getBoundingClientRect().top } : undefined
  }
  addEventListener('pointermove', ({ clientX: x, clientY: y }) => {
    point = { x, y }
    pin()
  })
  addEventListener('scroll', pin, { capture: true })
  // What the person opens or closes may move the rows.
  for (const type of ['click', 'keydown'])
    addEventListener(
      type,
      () => {
        pinned = undefined
        requestAnimationFrame(pin)
      },
      { capture: true },
    )

  new MutationObserver(() => {
    const list = pinned?.row.closest<HTMLElement>('.steady')
    const scroller = list?.parentElement
    if (!pinned || !list || !scroller) return
    const { row, top } = pinned
    const drift = (): number => Math.round(row.getBoundingClientRect().top - top)
    if (drift() === 0) return
    list.style.marginTop = ''
    list.style.minHeight = `${scroller.scrollTop + scroller.clientHeight + drift()}px`
    scroller.scrollTop += drift()
    list.style.marginTop = `${-drift()}px`
  }).observe(document.body, { subtree: true, childList: true, characterData: true })

  isInSteadyList.subscribe((isInside) => {
    if (isInside) return
    pinned = undefined
    const list = document.querySelector<HTMLElement>('.steady')
    if (list) Object.assign(list.style, { marginTop: '', minHeight: '' })
  })
}
