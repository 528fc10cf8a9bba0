import type { ComponentChildren, VNode } from 'preact'
import type { Status, Value } from '../../../../card/format.js'
import { Person, PRIORITY_NAMES, Priority, Progress } from '../../components/badges.js'
import { dayAndTime } from '../../components/dates.js'
import { Icon, IconButton } from '../../components/icon.js'
import { STATUS_NAMES, StatusIcon } from '../../components/status.js'
import { assignees, labels } from '../../state/filter.js'
import { finishCard, moveCard, report, setCard, type Target } from '../../state/writes.js'
import { Adder } from './adder.js'
import { Choice } from './choice.js'
import { EditableText, required } from './editable-text.js'
import type { CardProps } from './panel.js'

/** Those that have a place of their own in the panel. */
const PLACED = ['title', 'status', 'assignee', 'priority', 'labels', 'tags', 'deadline', 'parent_task', 'depends_on']
/** Those that say little of a card, whatever their value. */
const ROUTINE = ['kind', 'type', 'category', 'requester', 'created', 'updated']

const textOf = (value: Value | undefined): string => String(value ?? '')

export function Fields({ page: { card, rank, row }, target }: CardProps): VNode {
  const priority = textOf(card.fields.priority)
  const deadline = card.deadline ?? textOf(card.fields.deadline)
  const others = Object.entries(card.fields).filter(
    ([name]) => !PLACED.includes(name) && !(name === 'due' && card.deadline),
  )
  const isNotable = ([name, value]: [string, Value]): boolean => !ROUTINE.includes(name) && !!value?.length
  const fieldOf = ([name, value]: [string, Value]): VNode => (
    <Field key={name} name={name}>
      {Array.isArray(value) ? (
        <Items target={target} name={name} items={value.map(textOf)} />
      ) : (
        <EditableText target={target} name={name} value={textOf(value)} />
      )}
    </Field>
  )
  const setPriority = (chosen: string): Promise<void> =>
    setCard(
      target,
      { fields: [`priority=${chosen}`], if: [`priority=${priority}`] },
      `Changed the priority of “${card.title}”`,
    ).then((failure) => report(target, failure))
  const move = async (status: Status): Promise<void> =>
    report(target, await (status === 'done' ? finishCard(row) : moveCard(row, status)))

  return (
    <div class="fields">
      <dl>
        <Field name="Status">
          <span class="picker">
            <StatusIcon status={card.status} />
            <Choice
              label="Status"
              value={card.status ?? textOf(card.fields.status)}
              options={Object.entries(STATUS_NAMES)}
              save={(status) => move(status as Status)}
            />
          </span>
        </Field>
        <Field name="Assignee">
          <EditableText
            target={target}
            name="assignee"
            value={card.assignee ?? ''}
            suggestions={assignees.value.map(([name]) => name)}
          >
            <Person name={card.assignee ?? ''} />
          </EditableText>
        </Field>
        <Field name="Priority">
          <span class="picker">
            {rank !== undefined && <Priority level={rank} />}
            <Choice
              label="Priority"
              class={priority ? '' : 'muted'}
              value={priority && rank !== undefined ? `P${rank}` : priority}
              options={[
                ['', !priority && card.priority ? 'As its parent' : 'None'],
                ...PRIORITY_NAMES.map((name, level) => [`P${level}`, name] as const),
              ]}
              save={setPriority}
            />
          </span>
        </Field>
        <Field name="Deadline">
          <EditableText target={target} name="deadline" value={deadline} placeholder="friday, or a date">
            <span class={card.overdue ? 'person danger' : 'person'}>
              <Icon name={card.overdue ? 'alert' : 'calendar'} />
              {dayAndTime(deadline)}
            </span>
          </EditableText>
        </Field>
        <Field name="Labels">
          <Items target={target} name="labels" items={card.labels} suggestions={labels.value.map(([name]) => name)} />
        </Field>
        {card.progress && (
          <Field name="Progress">
            <span class="static">
              <Progress {...card.progress} />
            </span>
          </Field>
        )}
        {(card.status === 'drafting' || card.status === 'blocked') && (
          <Field name="Ready">
            <span class={row.ready ? 'static success' : 'static muted'}>
              {row.ready ? 'Yes' : `No: ${card.notReady}`}
            </span>
          </Field>
        )}
        {others.filter(isNotable).map(fieldOf)}
      </dl>
      <details>
        <summary>
          <Icon name="chevron" />
          All fields
        </summary>
        <dl>{others.filter((field) => !isNotable(field)).map(fieldOf)}</dl>
        <Adder
          draftKey={`field ${card.stem}`}
          label="Add a field"
          placeholder="name=value"
          add={async (text) =>
            text === 'title='
              ? required('title')
              : setCard(target, { fields: [text] }, `Changed the ${text.split(/[+-]?=/)[0]} of “${card.title}”`)
          }
        />
      </details>
    </div>
  )
}

function Field({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div>
      <dt>{name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()}</dt>
      <dd>{children}</dd>
    </div>
  )
}

/** A list is edited item by item, so that two people's edits do not collide. */
function Items(props: { target: Target; name: string; items: readonly string[]; suggestions?: string[] }): VNode {
  const { target, name, items, suggestions = [] } = props
  const remove = (item: string): Promise<void> =>
    setCard(target, { fields: [`${name}-=${item}`] }, `Removed “${item}” from the ${name} of “${target.title}”`).then(
      (failure) => report(target, failure),
    )
  return (
    <div class="items">
      {items.map((item) => (
        <span key={item} class="label removable" title={item}>
          <span class="clip">{item}</span>
          <IconButton icon="close" label={`Remove ${item}`} target={`${name} ${item}`} onClick={() => remove(item)} />
        </span>
      ))}
      <Adder
        draftKey={`${name} ${target.stem}`}
        label={`Add to the ${name}`}
        text="Add"
        suggest={() => suggestions.filter((item) => !items.includes(item)).map((item) => [item])}
        add={(item) =>
          setCard(target, { fields: [`${name}+=${item}`] }, `Added “${item}” to the ${name} of “${target.title}”`)
        }
      />
    </div>
  )
}
