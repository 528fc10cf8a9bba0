// `import` of the two kinds of source: a file for each task, and one file for all.

import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CLI, measure, printTable } from './measure.mjs'

// With it, a task has the 2.8 kB of an average one on Backlog.md's own board.
const TEXT = 'The session store drops a key when two requests renew it at once → the user is signed out.\n'.repeat(26)
const isDone = (number) => number % 3 === 0
/** Every tenth task is the parent of the next nine, and each of those waits for the one before it. */
const linksOf = (number) => ({
  parent: number % 10 === 0 ? undefined : number - (number % 10),
  dependency: number % 10 > 1 ? number - 1 : undefined,
})

function writeBacklog(project, size) {
  mkdirSync(join(project, 'backlog/tasks'), { recursive: true })
  for (let number = 0; number < size; number++) {
    const { parent, dependency } = linksOf(number)
    const lines = [
      '---',
      `id: TASK-${number}`,
      `title: 'Sessions: renew key ${number}'`,
      `status: ${isDone(number) ? 'Done' : 'To Do'}`,
      "assignee:\n  - '@agent-a'",
      "created_date: '2026-03-30 08:00'",
      'labels:\n  - auth',
      `dependencies: [${dependency === undefined ? '' : `task-${dependency}`}]`,
      ...(parent === undefined ? [] : [`parent_task_id: task-${parent}`]),
      '---\n\n## Description\n',
      `<!-- SECTION:DESCRIPTION:BEGIN -->\n${TEXT}<!-- SECTION:DESCRIPTION:END -->\n`,
      '## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 It is tested\n<!-- AC:END -->\n',
    ]
    writeFileSync(join(project, `backlog/tasks/task-${number} - Renew-key.md`), lines.join('\n'))
  }
}

function writeBeads(project, size) {
  const lines = Array.from({ length: size }, (_, number) => {
    const { parent, dependency } = linksOf(number)
    const links = Object.entries({ 'parent-child': parent, blocks: dependency }).filter(([, to]) => to !== undefined)
    return JSON.stringify({
      id: `bd-${number}`,
      title: `Sessions: renew key ${number}`,
      description: TEXT,
      status: isDone(number) ? 'closed' : 'open',
      priority: 2,
      issue_type: 'task',
      created_at: '2026-03-30T08:00:00.123456-07:00',
      dependencies: links.map(([type, to]) => ({ issue_id: `bd-${number}`, depends_on_id: `bd-${to}`, type })),
      comments: [{ author: 'agent-a', text: 'Seen again today.', created_at: '2026-03-31T08:00:00Z' }],
    })
  })
  mkdirSync(join(project, '.beads'))
  writeFileSync(join(project, '.beads/issues.jsonl'), `${lines.join('\n')}\n`)
}

export function importing(scratch) {
  for (const [tool, write] of Object.entries({ 'Backlog.md': writeBacklog, beads: writeBeads })) {
    const jobs = [1000, 10_000].map((size) => {
      const cwd = mkdtempSync(join(scratch, 'project-'))
      write(cwd, size)
      const before = () => {
        rmSync(join(cwd, 'tasks'), { recursive: true, force: true })
        spawnSync(process.execPath, [CLI, 'init'], { cwd })
      }
      const rounds = size > 1000 ? 1 : 3
      return { name: `${size.toLocaleString('en')} tasks`, cwd, args: [CLI, 'import', '.'], before, rounds }
    })
    printTable(`\`import\` from ${tool} of`, measure(jobs, 3))
  }
}
