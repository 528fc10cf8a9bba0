// A made-up project for the manual's pictures: a week of commits, and three agents at work in worktrees.

import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const CLI = fileURLToPath(new URL('../dist/bin/ouro-task-lint.js', import.meta.url))

const timeAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString().replace(/\.\d+/, '')
const dayIn = (days) => timeAgo(-24 * days).slice(0, 10)
const stemOf = (slug) => `${dayIn(-6)}-0900-${slug}`
const boxes = (done, ...items) => items.map((item, index) => `- [${index < done ? 'x' : ' '}] ${item}`).join('\n')
const note = (by, hours, text) => `> **${by}**, ${timeAgo(hours)}:\n> ${text}`

const RETRIES = `A delivery that fails is dropped today, so a receiver that restarts misses events.

## Approach

Keep each attempt in \`deliveries\`, and retry with exponential backoff and jitter: six attempts over a day.
A \`410 Gone\` disables the endpoint at once. The [plan](${stemOf('webhook-retries')}/plan.md) has the schedule.

## Acceptance criteria

${boxes(3, 'Attempts survive a restart of the worker', 'Backoff has jitter, and stops after a day', '`410` disables the endpoint', 'The dashboard shows the next attempt')}

${note('claude', 26, 'The queue is in. I kept the attempts in Postgres, so there is no new service to run.')}

${note('claude', 2, 'Ready for review. The dashboard item needs the delivery log, so I left it open.')}`

/** By slug: the title, the status, other fields, and the body. */
const CARDS = {
  webhooks: ['Reliable webhooks', 'processing', { priority: 'high', deadline: dayIn(12) }],
  'sign-payloads': ['Sign payloads with HMAC', 'done', { parent_task: 'webhooks', assignee: 'codex' }],
  'webhook-retries': [
    'Retry failed deliveries with backoff',
    'validating',
    {
      parent_task: 'webhooks',
      depends_on: ['sign-payloads'],
      assignee: 'claude',
      priority: 'high',
      labels: ['webhooks'],
    },
    RETRIES,
  ],
  'delivery-log': [
    'Show a delivery log for each endpoint',
    'blocked',
    { parent_task: 'webhooks', depends_on: ['webhook-retries'], labels: ['ui'] },
  ],
  replay: [
    'Replay a delivery from the dashboard',
    'drafting',
    { parent_task: 'webhooks', depends_on: ['delivery-log'], priority: 'low', labels: ['ui'] },
  ],
  'rate-limits': [
    'Rate-limit the public API by key',
    'drafting',
    { priority: 'high', labels: ['api'], deadline: dayIn(4) },
    boxes(2, 'Token bucket', '`Retry-After` header', 'Limits for each plan', 'Load test', 'Metrics'),
  ],
  'double-charge': [
    'Fix double charge when a payment times out',
    'drafting',
    { priority: 'critical', labels: ['bug', 'billing'] },
    boxes(1, 'Reproduce it', 'Idempotency key on capture', 'Refund the affected orders'),
  ],
  pagination: [
    'Cursor pagination for list endpoints',
    'drafting',
    { priority: 'medium', labels: ['api'] },
    boxes(0, 'Orders', 'Customers', 'Events'),
  ],
  'api-reference': [
    'Publish the v2 API reference',
    'drafting',
    { depends_on: ['pagination', 'rate-limits'], priority: 'medium', labels: ['docs'] },
  ],
  sdk: [
    'Release the v2 SDK',
    'blocked',
    { depends_on: ['api-reference'], priority: 'medium', labels: ['api'], deadline: dayIn(20) },
  ],
  'flaky-test': ['Stop the checkout test from flaking', 'drafting', { priority: 'low', labels: ['ci', 'bug'] }],
  'rotate-keys': [
    'Rotate the staging database credentials',
    'drafting',
    { priority: 'high', labels: ['infra'], deadline: dayIn(-2) },
  ],
  'csv-export': ['Export invoices as CSV', 'drafting', { priority: 'low', labels: ['billing'] }],
  'orders-index': [
    'Speed up the orders search',
    'drafting',
    { priority: 'medium', labels: ['api'] },
    boxes(2, 'Add a trigram index', 'Check the plan on a copy of production'),
  ],
  'tax-rounding': [
    'Round tax by line or by invoice',
    'collaborating',
    { assignee: 'gemini', priority: 'high', labels: ['billing'], deadline: dayIn(1) },
    note('gemini', 1, 'The two differ by a cent on some invoices. Which one does accounting expect?'),
  ],
  postgres: [
    'Upgrade to Postgres 17',
    'blocked',
    { assignee: 'codex', reason: 'no maintenance window', priority: 'medium', labels: ['infra'] },
  ],
  'audit-log': [
    'Audit log for admin actions',
    'processing',
    { assignee: 'gemini', priority: 'medium', labels: ['api'] },
    boxes(3, 'Schema', 'Middleware', 'Redaction', 'Retention'),
  ],
  'error-pages': ['Friendlier error pages', 'done', { assignee: 'claude', labels: ['ui'] }],
  'ci-cache': ['Cache dependencies in CI', 'done', { assignee: 'gemini', labels: ['ci'] }],
  'refund-emails': ['Email a receipt for each refund', 'done', { assignee: 'claude', labels: ['billing'] }],
  'node-22': ['Move to Node 22', 'done', { assignee: 'codex', labels: ['infra'] }],
  'cart-totals': ['Fix cart totals with two coupons', 'done', { assignee: 'claude', labels: ['bug'] }],
  'health-check': ['Add a health check to the worker', 'done', { assignee: 'gemini', labels: ['infra'] }],
  'stock-alerts': ['Alert when stock runs low', 'done', { assignee: 'claude' }],
  'slow-queries': ['Log slow queries', 'done', { assignee: 'codex', labels: ['infra'] }],
}

/** For each finished card in turn, how many hours ago that was. */
const FINISHED = [122, 98, 96, 74, 50, 49, 48, 25, 24]

const CLAIMS = [
  ['claude', 'double-charge', 'fix/double-charge'],
  ['codex', 'rate-limits', 'feat/rate-limits'],
  ['gemini', 'orders-index', 'perf/orders-search'],
]

/** The commits of the last of them, each with its files. */
const HANDED_IN = {
  'Add a trigram index on orders.reference': ['db/0042-orders-index.sql'],
  'Search orders through the index': ['src/orders/search.ts', 'test/orders/search.test.ts'],
}

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
}

function writeCard(top, slug, changes = {}) {
  const [title, status, own, body = ''] = CARDS[slug]
  const { parent_task: parent, depends_on: dependencies = [], ...fields } = { status, ...own, ...changes }
  const links = { parent_task: parent ? stemOf(parent) : 'null', depends_on: dependencies.map(stemOf) }
  const lines = Object.entries({
    kind: 'task',
    type: 'one-shot',
    title,
    ...fields,
    created: dayIn(-6),
    updated: fields.updated ?? dayIn(0),
    ...links,
  }).map(([key, value]) =>
    Array.isArray(value) ? `${key}:${value.map((item) => `\n- ${item}`).join('') || ' []'}` : `${key}: ${value}`,
  )
  const folder = fields.status === 'done' ? 'archive/one-shots' : 'one-shots'
  write(join(top, 'tasks', folder, `${stemOf(slug)}.md`), `---\n${lines.join('\n')}\n---\n\n${body}\n`)
}

/** Gives the main checkout, and the stem of the card with the most on it. */
export function makeDemo(folder) {
  const top = join(folder, 'storefront')
  const gitIn = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=demo', '-c', 'user.email=demo@example.com', ...args], {
      cwd,
      stdio: 'ignore',
    })
  const git = (...args) => gitIn(top, ...args)
  const commit = (hours, by) => {
    git('add', '--all')
    git('commit', '--message=Plan', `--date=${timeAgo(hours)}`, `--author=${by} <agent@example.com>`)
  }
  const act = (agent, ...args) =>
    execFileSync(process.execPath, [CLI, ...args, '--as', agent], { cwd: join(folder, agent) })
  write(
    join(top, 'tasks/one-shots', stemOf('webhook-retries'), 'plan.md'),
    '| attempt | after |\n| --- | --- |\n| 2 | 1 minute |\n| 6 | 18 hours |\n',
  )
  git('init', '--initial-branch=main')
  const finished = Object.keys(CARDS).filter((slug) => CARDS[slug][1] === 'done')
  for (const slug of Object.keys(CARDS)) writeCard(top, slug, finished.includes(slug) ? { status: 'processing' } : {})
  commit(140, 'sam')
  for (const [index, slug] of finished.entries()) {
    git('rm', `tasks/one-shots/${stemOf(slug)}.md`)
    writeCard(top, slug, { updated: timeAgo(FINISHED[index]) })
    commit(FINISHED[index], CARDS[slug][2].assignee)
  }
  for (const [agent, slug, branch] of CLAIMS) {
    git('worktree', 'add', '-b', branch, join(folder, agent))
    act(agent, 'claim', slug)
  }
  const [agent, slug] = CLAIMS.at(-1)
  for (const [subject, files] of Object.entries(HANDED_IN)) {
    for (const file of files) write(join(folder, agent, file), '\n')
    gitIn(join(folder, agent), 'add', ...files)
    gitIn(join(folder, agent), 'commit', `--message=${subject}`)
  }
  act(agent, 'submit', slug, '--note', 'The migration builds the index `CONCURRENTLY`, so it takes no lock.')
  return { top, featured: stemOf('webhook-retries') }
}
