import type { ComponentChildren, VNode } from 'preact'
import { VIEWS, type View } from '../../protocol.js'
import { assignees, counts, filter, labels, STATES } from '../state/filter.js'
import { isOffline, summary } from '../state/live.js'
import { type FilterKey, view, viewHref } from '../state/route.js'
import { switchTheme, theme } from '../state/theme.js'
import { Avatar, Branch } from './badges.js'
import { Icon, IconButton, type IconName } from './icon.js'

export const VIEW_NAMES: Readonly<Record<View, string>> = {
  board: 'Board',
  'needs-you': 'Needs you',
  graph: 'Graph',
  health: 'Health',
  activity: 'Activity',
  report: 'Report',
}
const VIEW_ICONS: Readonly<Record<View, IconName>> = {
  board: 'board',
  'needs-you': 'inbox',
  graph: 'graph',
  health: 'health',
  activity: 'activity',
  report: 'report',
}
const STATE_ICONS = { ready: 'ready', stuck: 'wait', overdue: 'calendar' } as const
const MOST_LISTED = 7

export function Sidebar({ onHelp }: { onHelp: () => void }): VNode {
  const board = summary.value
  const { live = 0, migration = 0 } = board?.health ?? {}
  const urgent = live + (board?.damaged.length ?? 0)
  const badges: Partial<Record<View, VNode>> = {
    'needs-you': <Count value={counts.value.need + live} look="accent" />,
    health: <Count value={urgent || migration} look={urgent ? 'danger' : ''} />,
  }
  return (
    <nav class="sidebar" aria-label="Views and filters">
      <div class="project">
        <img src="assets/icon.svg" alt="" width="22" height="22" />
        <strong class="clip">{board?.name}</strong>
      </div>
      <ul class="views">
        {VIEWS.map((name) => (
          <li key={name}>
            <a href={viewHref(name)} aria-current={view.value === name ? 'page' : undefined}>
              <Icon name={VIEW_ICONS[name]} />
              <span class="clip">{VIEW_NAMES[name]}</span>
              {badges[name]}
            </a>
          </li>
        ))}
      </ul>
      <div class="quick-filters">
        <Group title="Cards">
          {(Object.keys(STATES) as (keyof typeof STATES)[]).map((state) => (
            <Filter key={state} name="is" value={state} count={counts.value[state]}>
              <Icon name={STATE_ICONS[state]} />
              <span class="clip">{STATES[state]}</span>
            </Filter>
          ))}
        </Group>
        <Group title="Assignees">
          {assignees.value.slice(0, MOST_LISTED).map(([name, count]) => (
            <Filter key={name} name="assignee" value={name} count={count}>
              <Avatar name={name} />
              <span class="clip">{name}</span>
            </Filter>
          ))}
        </Group>
        <Group title="Labels">
          {labels.value.slice(0, MOST_LISTED).map(([name, count]) => (
            <Filter key={name} name="label" value={name} count={count}>
              <Icon name="tag" />
              <span class="clip">{name}</span>
            </Filter>
          ))}
        </Group>
      </div>
      <div class="sidebar-end">
        <span class={isOffline.value ? 'pulse lost' : 'pulse'} title={isOffline.value ? 'Offline' : 'Live'} />
        {board?.branch ? (
          <Branch name={board.branch} />
        ) : (
          <span class="fact">{isOffline.value ? 'Offline' : 'Live'}</span>
        )}
        <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={onHelp} />
        <ThemeSwitch />
      </div>
    </nav>
  )
}

export function ThemeSwitch(): VNode {
  return theme.value === 'dark' ? (
    <IconButton icon="sun" label="Use the light theme" onClick={switchTheme} />
  ) : (
    <IconButton icon="moon" label="Use the dark theme" onClick={switchTheme} />
  )
}

function Group({ title, children }: { title: string; children: VNode[] }): VNode | null {
  if (children.length === 0) return null
  return (
    <>
      <p class="group-title">{title}</p>
      <ul aria-label={title}>{children}</ul>
    </>
  )
}

function Filter(props: { name: FilterKey; value: string; count: number; children: ComponentChildren }): VNode {
  const isOn = filter.value[props.name] === props.value
  const href = viewHref(view.value === 'graph' ? 'graph' : 'board', isOn ? {} : { [props.name]: props.value })
  return (
    <li>
      <a href={href} aria-current={isOn || undefined}>
        {props.children}
        <Count value={props.count} />
      </a>
    </li>
  )
}

function Count({ value, look = '' }: { value: number; look?: string }): VNode | null {
  return value > 0 ? <span class={`count ${look}`}>{value.toLocaleString('en')}</span> : null
}
