import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { Form, useHandedFocus } from '../../components/forms.js'
import { Icon } from '../../components/icon.js'
import { Prose } from '../../components/prose.js'
import { report, setCard, verbatim } from '../../state/writes.js'
import { Adder } from './adder.js'
import { useEdit } from './edit.js'
import type { CardProps } from './panel.js'
import { linkResolver } from './work-files.js'

export function Body({ page, target }: CardProps): VNode {
  const { card, boxes, isPlain } = page
  const [description, tick] = useTicks({ page, target })
  const edit = useEdit(`body ${card.stem}`, description, (body, base) =>
    setCard(target, { body: verbatim(body), if: [`body=${base}`] }, `Changed the description of “${card.title}”`),
  )
  const control = useHandedFocus<HTMLButtonElement & HTMLTextAreaElement>(edit.text !== undefined)

  if (edit.text !== undefined)
    return (
      <Form class="composer" onSubmit={edit.save} onCancel={edit.text === description ? edit.cancel : () => {}}>
        <textarea
          ref={control}
          class="source"
          aria-label="Description"
          value={edit.text}
          onInput={(event) => edit.type(event.currentTarget.value)}
        />
        {edit.refusal}
        <div class="actions">
          <button type="button" class="button quiet" onClick={edit.cancel}>
            Cancel
          </button>
          <button type="submit" class="button primary" aria-disabled={edit.isBusy}>
            Save
          </button>
        </div>
      </Form>
    )
  return (
    <div>
      {description ? (
        <Prose
          text={description}
          isPlain={isPlain}
          boxes={boxes}
          ticks={card.checklist.map(({ done }) => done)}
          onTick={tick}
          resolve={linkResolver(page)}
        />
      ) : (
        <p class="muted">No description.</p>
      )}
      <div class="body-actions">
        <button ref={control} type="button" class="button quiet adder" onClick={() => edit.type(description)}>
          <Icon name="edit" />
          Edit description
        </button>
        <Adder
          draftKey={`check ${card.stem}`}
          label="Add a checklist item"
          add={(text) => setCard(target, { addCheck: [text] }, `Added “${text}” to the checklist of “${card.title}”`)}
        />
      </div>
    </div>
  )
}

/** The description with the ticks that are still being written. Each is written over the text that the last one left. */
function useTicks({ page, target }: CardProps): [string, (item: number, done: boolean) => void] {
  const [ticked, setTicked] = useState<string | undefined>(undefined)
  const queue = useRef({ last: Promise.resolve(), length: 0 }).current
  const text = ticked ?? page.card.bodyWithoutNotes
  useEffect(() => {
    if (queue.length === 0) setTicked(undefined)
  }, [page])

  function tick(item: number, done: boolean): void {
    const box = page.boxes[item - 1] ?? 0
    const args = { [done ? 'check' : 'uncheck']: [String(item)], if: [`body=${text}`] }
    const what = `${done ? 'Ticked' : 'Unticked'} “${page.card.checklist[item - 1]?.text}” in “${target.title}”`
    setTicked(text.slice(0, box) + (done ? 'x' : ' ') + text.slice(text.indexOf(']', box)))
    queue.length++
    queue.last = queue.last.then(async () => {
      const failure = await setCard(target, args, what)
      queue.length--
      if (failure) setTicked(undefined)
      report(target, failure)
    })
  }
  return [text, tick]
}
