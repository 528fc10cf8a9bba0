import { fenced } from '../../src/engine/example.js'

export const pathOf = (slug, root = 'tasks') => `${root}/one-shots/2026-03-30-0800-${slug}.md`

const card = (slug, ...lines) => fenced(...lines, `title: ${slug}`, 'created: 2026-03-30')

export const healthy = (slug, root?) => ({
  [pathOf(slug, root)]: card(slug, 'kind: task', 'type: one-shot', 'status: drafting'),
})

/** One live issue, on line 4. */
export const broken = (slug, root?, status = 'in progress') => ({
  [pathOf(slug, root)]: card(slug, 'kind: task', 'type: one-shot', `status: ${status}`),
})

/** One migration issue, which has a safe fix. */
export const legacy = (slug, root?) => ({ [pathOf(slug, root)]: card(slug, 'type: one-shot', 'status: drafting') })

export const many = (count, make, prefix) =>
  Object.assign({}, ...Array.from({ length: count }, (_, index) => make(`${prefix}-${index}`)))
