import type { VNode } from 'preact'

/** Strokes on a grid of 16. */
const PATHS = {
  board: 'M2.5 3h3v10h-3zM6.5 3h3v6h-3zM10.5 3h3v8h-3z',
  inbox:
    'M2 9l1.7-5.3a1 1 0 0 1 1-.7h6.6a1 1 0 0 1 1 .7L14 9v3a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1zM2 9h3.5l1 1.6h3l1-1.6H14',
  graph: 'M2 6.3h3.4v3.4H2zM10.6 2.3H14v3.4h-3.4zM10.6 10.3H14v3.4h-3.4zM5.4 8H8M10.6 4H8v8h2.6',
  health: 'M8 1.8l5 1.8v4c0 3-2 5.3-5 6.6-3-1.3-5-3.6-5-6.6v-4zM5.8 7.9l1.6 1.6 2.9-3.1',
  activity: 'M1.5 8h3L6.3 3l3.4 10 1.8-5h3',
  report: 'M2.5 13.5h11M4.5 11V8M8 11V3M11.5 11V6',
  copy: 'M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1zM2.5 10.5v-7a1 1 0 0 1 1-1h7',
  commit: 'M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM1.5 8h4M10.5 8h4',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.4 10.4l3.1 3.1',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  close: 'M4.3 4.3l7.4 7.4M11.7 4.3l-7.4 7.4',
  check: 'M3.5 8.5l3 3 6-7',
  chevron: 'M6.3 4l4 4-4 4',
  back: 'M13 8H3M7 4L3 8l4 4',
  undo: 'M5.5 3.5l-3 3 3 3M2.5 6.5H10a3.3 3.3 0 0 1 0 6.6H7.5',
  edit: 'M2.5 13.5l.7-3 7.6-7.6a1.3 1.3 0 0 1 1.9 0l.4.4a1.3 1.3 0 0 1 0 1.9l-7.6 7.6z',
  branch:
    'M4.5 2v8.4M4.5 10.4a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4zM11.5 2.6a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4zM11.5 6c0 3.5-2.3 5.7-5.3 6',
  calendar:
    'M3.5 3.5h9a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-8a1 1 0 0 1 1-1zM2.5 6.8h11M5.5 2v2.5M10.5 2v2.5',
  clock: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 4.8V8l2.2 1.4',
  repeat: 'M3 7.5V7a2.5 2.5 0 0 1 2.5-2.5H13l-2-2M13 8.5V9a2.5 2.5 0 0 1-2.5 2.5H3l2 2',
  wait: 'M4 2.3h8M4 13.7h8M5 2.3v2L8 8l3-3.7v-2M5 13.7v-2L8 8l3 3.7v2',
  ready: 'M5 3.2v9.6L12.5 8z',
  alert: 'M8 2.3l6.2 10.9H1.8zM8 6.6v2.9M8 11.3v.1',
  file: 'M4 2h5l3.5 3.5V13a1 1 0 0 1-1 1H4.5a1 1 0 0 1-1-1V2.5zM9 2v3.5h3.5',
  note: 'M3.5 3h9a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H8l-3 2.5V11H3.5a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1z',
  tag: 'M2.5 2.5h5l6 6-5 5-6-6zM5.4 5.4v.1',
  sun: 'M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4zM8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.9.9M11.7 11.7l.9.9M3.4 12.6l.9-.9M11.7 4.3l.9-.9',
  moon: 'M13.3 9.6A5.7 5.7 0 0 1 6.4 2.7a5.7 5.7 0 1 0 6.9 6.9z',
  keyboard:
    'M2.5 4h11a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM5.5 9.6h5M4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}

export function IconButton(props: { icon: IconName; label: string; target?: string; onClick: () => void }): VNode {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={props.label}
      title={props.label}
      data-target={props.target}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  )
}
