import { createCard, listCards, overview, showCard, updateCards } from '../app/tasks.js'
import { warningsOf } from '../app/workspace.js'
import { briefText } from '../report/tasks/brief.js'
import { listText } from '../report/tasks/list.js'
import { showText } from '../report/tasks/show.js'
import { writeText } from '../report/tasks/write.js'
import { printable } from '../text/printable.js'
import { defineTool, output } from './tool.js'

/** For a reader who goes on to open files: the server's folder is not theirs. */
const rootLine = (root: string): string => `task root: ${printable(root)}\n`

export const brief = defineTool({
  description: 'The task board: counts, ready and due cards, live issues. Start here.',
  parameters: {},
  readOnly: true,
  answer(workspace) {
    const board = overview(workspace)
    return { text: briefText(board, output), warnings: warningsOf(workspace, board) }
  },
})

export const list = defineTool({
  description: 'List active cards, by priority and then oldest first.',
  parameters: {
    words: { type: 'strings', description: 'in the slug, title or body' },
    status: { type: 'strings' },
    ready: { type: 'boolean', description: 'not started, and every dependency is done' },
    due: { type: 'boolean', description: 'its scheduledAt or cadence has come' },
    stale: { type: 'integer', description: 'not updated for more than this many days' },
    parent: { type: 'string', description: 'children of this card' },
    archived: { type: 'boolean', description: 'finished cards instead' },
    limit: { type: 'integer', description: 'default 30' },
  },
  readOnly: true,
  answer(workspace, query) {
    const found = listCards(workspace, query)
    return { text: listText(found, query, output), warnings: warningsOf(workspace, found) }
  },
})

export const show = defineTool({
  description: "One card's fields, body, linked cards, work files and issues.",
  parameters: { card: { type: 'string', description: 'slug, stem or path', required: true } },
  readOnly: true,
  answer(workspace, { card }) {
    const details = showCard(workspace, card)
    return {
      text: (details.files ? rootLine(workspace.root) : '') + showText(details, output),
      warnings: warningsOf(workspace, details),
    }
  },
})

export const create = defineTool({
  description: 'Create a task card, as drafting. Returns its slug.',
  parameters: {
    title: { type: 'string', required: true },
    fields: {
      type: 'strings',
      description:
        'such as "priority=high", "depends_on=slug,slug", "parent_task=slug", "scheduledAt=<ISO time>", or "type=ongoing" with "cadence=1d" (30m, 2h, cron)',
    },
    body: { type: 'string' },
    work_dir: { type: 'boolean', description: 'also make a folder for its files' },
    dry_run: { type: 'boolean' },
  },
  async answer(workspace, { work_dir: workDir, dry_run: dryRun = false, ...card }) {
    const written = await createCard(workspace, { ...card, workDir }, dryRun).async()
    return {
      text: (workDir ? rootLine(workspace.root) : '') + writeText('new', { ...written, dryRun }, output),
      warnings: written.warnings,
    }
  },
})

export const set = defineTool({
  description:
    'Change cards. status is drafting, processing, validating, collaborating, paused or blocked; done or cancelled archives the card.',
  parameters: {
    cards: { type: 'strings', description: 'slugs, stems or paths', required: true },
    fields: {
      type: 'strings',
      description:
        '"field=value"; "field=" clears; "depends_on+=slug" and "-=" edit a list; "lastRun=now" records a run',
    },
    note: { type: 'string', description: 'appended to the body' },
    if: {
      type: 'strings',
      description: 'refuse unless each "field=value" holds; "status=drafting" makes a claim safe',
    },
    dry_run: { type: 'boolean' },
  },
  async answer(workspace, { dry_run: dryRun = false, ...update }) {
    const written = await updateCards(workspace, update, dryRun).async()
    return { text: writeText('set', { ...written, dryRun }, output), warnings: written.warnings }
  },
})
