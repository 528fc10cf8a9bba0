// GitHub issues: the array that `gh issue list --json` prints, with whichever fields were asked for.

import { isObject, parseJson, SourceRecord } from '../record.js'
import { type Reader, type Reading, type SourceTask, Unreadable } from '../source.js'
import { type StatusTable, statusOf } from '../status.js'

const STATUSES: StatusTable = { open: 'drafting', closed: 'done' }
const NOT_DONE = /^(?:not.planned|duplicate)$/i
/** How many issues gh lists without `--limit`. */
const DEFAULT_LIMIT = 30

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
  const status = statusOf(issue.word('state') ?? (issue.peek('closed') === true ? 'closed' : undefined), STATUSES)
  const isCancelled = status.status === 'done' && NOT_DONE.test(String(issue.peek('stateReason')))
  const milestone = issue.record('milestone')
  const parent = issue.record('parent')
  issue.drop('id', 'closed', 'subIssuesSummary', ...(isCancelled ? [] : ['stateReason']))
  return {
    id,
    where,
    title: issue.text('title'),
    ...(isCancelled ? { status: 'cancelled' } : status),
    body: [issue.text('body')],
    comments: issue.records('comments', 'body').map((comment) => ({
      at: comment.word('createdAt'),
      by: comment.record('author')?.word('login'),
      text: comment.text('body') ?? '',
    })),
    category: issue.record('issueType')?.word('name'),
    labels: names('labels', 'name'),
    assignees: names('assignees', 'login'),
    requester: issue.record('author')?.word('login'),
    milestone: milestone?.word('title'),
    artifacts: [url ?? []].flat(),
    created: issue.word('createdAt'),
    updated: issue.word('updatedAt'),
    parents: parent ? idOf(parent) : [],
    children: linked('subIssues'),
    dependsOn: linked('blockedBy'),
    blocks: linked('blocking'),
    others: [['milestoneDueOn', milestone?.word('dueOn')], ...issue.rest()],
  }
}

function repositoryOf(url: string): string {
  return url.toLowerCase().replace(/\/(?:issues|pull)\/\d+\/?$/, '')
}
