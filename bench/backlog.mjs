// A Backlog.md project to measure beside.

import { execFileSync, execSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const BACKLOG = 'backlog.md@1.52.0'

/** It is installed once, and kept for later runs. */
function installed() {
  const folder = fileURLToPath(new URL(`../.cache/${BACKLOG}`, import.meta.url))
  // npm writes this file last.
  if (!existsSync(join(folder, 'package-lock.json'))) {
    mkdirSync(folder, { recursive: true })
    execSync(`npm install --prefix . --no-audit --no-fund ${BACKLOG}`, { cwd: folder, stdio: 'ignore' })
  }
  return join(folder, 'node_modules/backlog.md/cli.js')
}

/** With its checks of other branches off, which is its fastest. */
export function makeBacklog(scratch, size) {
  const folder = mkdtempSync(join(scratch, 'backlog-'))
  const project = join(folder, 'project')
  mkdirSync(project)
  const program = installed()
  const options = { cwd: project, env: { ...process.env, HOME: folder }, stdio: 'ignore' }
  execFileSync('git', ['init'], options)
  const settings = '--defaults --integration-mode none --check-branches false --include-remote false'.split(' ')
  execFileSync(process.execPath, [program, 'init', 'bench', ...settings], options)
  for (let n = 1; n <= size; n++) {
    const fields = [
      `id: TASK-${n}`,
      `title: Task ${n}`,
      'status: To Do',
      'assignee: []',
      "created_date: '2026-01-01 09:00'",
      'labels: []',
      `dependencies: [${n % 5 === 2 ? `TASK-${n - 1}` : ''}]`,
    ]
    const body = `## Description\n\n${'The same amount of text as on one of our cards. '.repeat(24)}\n`
    writeFileSync(join(project, `backlog/tasks/task-${n} - Task-${n}.md`), `---\n${fields.join('\n')}\n---\n\n${body}`)
  }
  return { program, project, env: options.env }
}
