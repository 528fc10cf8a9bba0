import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { VIEWS } from '../../protocol.js'
import { hrefWith, navigate, params, viewHref } from '../state/route.js'
import { undo } from '../state/writes.js'
import { Dialog } from './forms.js'

const SHORTCUTS = [
  ['Go to a view', ...VIEWS.map((_, index) => String(index + 1))],
  ['Search', '/'],
  ['New card', 'N'],
  ['Go from card to card', '←', '↑', '↓', '→'],
  ['Open the card', 'Enter'],
  ['Move it to the next column', 'Shift', '←', '→'],
  ['Move it to Done', 'D'],
  ['Save what you typed', 'Ctrl', 'Enter'],
  ['Cancel, or close', 'Esc'],
  ['Undo', 'Ctrl', 'Z'],
  ['This list', '?'],
]

export function useShortcuts(actions: { readonly newCard: () => void; readonly help: () => void }): void {
  useEffect(() => {
    function search(): void {
      if (!document.getElementById('search')) navigate(viewHref('board'))
      setTimeout(() => document.getElementById('search')?.focus())
    }

    function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
      const { card, file } = params.value
      if ((target as Element).closest('dialog, option')) return undefined
      if (key === 'Escape' && card) return () => navigate(hrefWith({ card: file && card, file: undefined }))
      if ((target as Element).matches('input:not([type=checkbox]), textarea')) return undefined
      if (ctrlKey || metaKey || altKey) return key === 'z' && !shiftKey && !altKey ? undo : undefined
      if (card || (target as Element).matches('select')) return undefined
      const wanted = VIEWS[Number(key) - 1]
      return wanted ? () => navigate(viewHref(wanted)) : { '/': search, n: actions.newCard, '?': actions.help }[key]
    }

    function onKeyDown(event: KeyboardEvent): void {
      const action = actionFor(event)
      if (!action) return
      event.preventDefault()
      // A key that is held down would undo one write after another.
      if (!event.repeat) action()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}

export function ShortcutList({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {SHORTCUTS.map(([action, ...keys]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  )
}
