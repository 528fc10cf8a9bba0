const DAY = 86_400_000
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })
const near = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' })
const far = new Intl.DateTimeFormat('en', { dateStyle: 'medium' })
const clock = new Intl.DateTimeFormat('en', { timeStyle: 'short', hourCycle: 'h23' })

const isBareDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text)

/** `Date` would take a bare day for UTC. */
const dateOf = (text: string): Date => new Date(isBareDay(text) ? `${text}T00:00` : text)

/** "Today", "Tomorrow" or "Mar 30". What is no date stays as it is. */
export function dayName(text: string): string {
  const date = dateOf(text)
  if (Number.isNaN(date.getTime())) return text
  const days = Math.round((new Date(date).setHours(0, 0, 0, 0) - new Date().setHours(0, 0, 0, 0)) / DAY)
  if (Math.abs(days) <= 1) return relative.format(days, 'day').replace(/^./, (first) => first.toUpperCase())
  return (Math.abs(days) < 180 ? near : far).format(date)
}

export function timeOfDay(text: string): string {
  const date = dateOf(text)
  return isBareDay(text) || Number.isNaN(date.getTime()) ? '' : clock.format(date)
}

export function dayAndTime(text: string): string {
  return [dayName(text), timeOfDay(text)].filter(Boolean).join(', ')
}
