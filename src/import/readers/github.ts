// GitHub issues: the array that `gh issue list --json` prints, with whichever fields were asked for.

import { repositoryOf } from '../formats.js'
import { isObject, parseJson, SourceRecord } from '../record.js'
import { type Reader, type Reading, type SourceStatus, type SourceTask, Unreadable } from '../source.js'
import { type StatusTable, statusOf } from '../status.js'
import { waitsInBody } from './github-body.js'

const STATUSES: StatusTable = { open: 'drafting', closed: 'done' }
const NOT_DONE = /^(?:not.planned|duplicate)$/i
/** How many issues gh lists without `--limit`. */
const DEFAULT_LIMIT = 30
/** How many comments of an issue `gh issue list` prints. */
const MAX_COMMENTS = 100
/** What gh prints for a deleted account. */
const NOBODY = /^(?:ghost|app\/)$/i
const BLOCKED_LABEL = /^(?:status\W+)?(?:blocked|on.hold)$/i

export const readGitHub: Reader = (files, reading) => {
  for (const { path, text } of files) {
    reading.attempt(path, () => {
      // `gh issue view` prints one issue.
      const issues = [parseJson(text)].flat()
      const absent = ['state', 'body'].filter((key) => !issues.some((issue) => isObject(issue) && key in issue))
      if (issues.length > 0 && absent.length > 0)
        reading.warnings.push(`${path} has no ${absent.join(' or ')}; gh prints only the fields that --json names`)
      if (issues.length === DEFAULT_LIMIT)
        reading.warnings.push(`${path} has ${DEFAULT_LIMIT} issues, where gh stops unless it is given --limit`)
      for (const [index, issue] of issues.entries()) {
        const where = `${path}, item ${index + 1}`
        reading.attempt(where, () => reading.add(taskIn(new SourceRecord(issue), where, reading)))
      }
    })
  }
  // gh lists the newest first.
  reading.tasks.sort((a, b) => Number(a.id) - Number(b.id))
}

function taskIn(issue: SourceRecord, where: string, reading: Reading): SourceTask {
  const id = issue.word('number')
  if (id === undefined) throw new Unreadable('it has no number; add that field to --json')
  const url = issue.word('url')
  /** An issue of another repository keeps its URL, which is no task's id. */
  const idOf = (node: SourceRecord): string[] => {
    const other = node.word('url')
    const isElsewhere = url !== undefined && other !== undefined && repositoryOf(other) !== repositoryOf(url)
    return [(isElsewhere ? other : node.word('number')) ?? []].flat()
  }
  const linked = (key: string): string[] => {
    const given = issue.peek(key)
    const listed = isObject(given) ? given.nodes : given
    // Any other shape stays among the fields that we have none for.
    if (!Array.isArray(listed) || !listed.every((node) => isObject(node) && 'number' in node)) return []
    const links = issue.record(key)
    const nodes = links ? links.records('nodes', 'number') : issue.records(key, 'number')
    const total = Number(links?.word('totalCount'))
    if (total > nodes.length) reading.warnings.push(`${id}: gh listed ${nodes.length} of its ${total} ${key}`)
    return nodes.flatMap(idOf)
  }
  const names = (key: string, name: string): string[] => [
    ...issue.records(key, name).flatMap((item) => item.word(name) ?? []),
    ...issue.words(key),
  ]
  const labels = names('labels', 'name')
  const state = statusOf(
    issue.word('state') ?? (issue.peek('closed') || issue.peek('closedAt') ? 'closed' : 'open'),
    STATUSES,
  )
  const blockedLabel = state.status === 'drafting' ? labels.find((label) => BLOCKED_LABEL.test(label)) : undefined
  const status: SourceStatus = blockedLabel ? { status: 'blocked', unknownStatus: blockedLabel } : state
  const body = issue.text('body')
  const named = waitsInBody(body ?? '', url && repositoryOf(url))
  const comments = issue.records('comments', 'body')
  if (comments.length === MAX_COMMENTS)
    reading.warnings.push(
      `${id} has ${MAX_COMMENTS} comments, where gh issue list stops; for all of them: gh issue view ${id} --comments`,
    )
  const isCancelled = status.status === 'done' && NOT_DONE.test(String(issue.peek('stateReason')))
  const milestone = issue.record('milestone')
  const parent = issue.record('parent')
  issue.drop('id', 'closed', 'subIssuesSummary', ...(isCancelled ? [] : ['stateReason']))
  return {
    id,
    sourceName: url && repositoryOf(url),
    where,
    title: issue.text('title'),
    ...(isCancelled ? { status: 'cancelled' } : status),
    body: [body],
    comments: comments.map((comment) => ({
      at: comment.word('createdAt'),
      by: authorOf(comment),
      text: comment.text('body') ?? '',
    })),
    category: issue.record('issueType')?.word('name'),
    labels,
    assignees: names('assignees', 'login').filter((login) => !NOBODY.test(login)),
    requester: authorOf(issue),
    milestone: milestone?.word('title'),
    artifacts: [url ?? []].flat(),
    created: issue.word('createdAt'),
    updated: issue.word('updatedAt'),
    parents: parent ? idOf(parent) : [],
    children: linked('subIssues'),
    dependsOn: [...linked('blockedBy'), ...named.numbers],
    waitsFor: named.others.join(', ') || undefined,
    blocks: linked('blocking'),
    others: [['milestoneDueOn', milestone?.word('dueOn')], ...issue.rest()],
  }
}

function authorOf(record: SourceRecord): string | undefined {
  const login = record.record('author')?.word('login')
  return NOBODY.test(login ?? '') ? undefined : login
}
