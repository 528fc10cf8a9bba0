// Building blocks for the rules' examples.

export const LOGIN = '2026-03-30-0800-fix-login'
export const KEYS = '2026-03-30-0900-rotate-keys'
export const DOMAIN = '2026-03-31-1000-renew-domain'

export const LOGIN_CARD = `one-shots/${LOGIN}.md`
export const KEYS_CARD = `one-shots/${KEYS}.md`
export const DOMAIN_CARD = `one-shots/${DOMAIN}.md`

/** A file with exactly these lines between its fences. */
export function fenced(...lines: string[]): string {
  return `---\n${lines.join('\n')}\n---\n`
}

/** A one-shot card with this status, and these lines after it. */
export function cardIn(status: string, ...lines: string[]): string {
  return fenced('kind: task', 'type: one-shot', `status: ${status}`, ...lines)
}

/** A healthy one-shot card with these lines added. */
export function cardWith(...lines: string[]): string {
  return cardIn('drafting', ...lines)
}
