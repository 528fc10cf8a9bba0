import { dirname } from 'node:path'
import { expect } from 'vitest'
import { CLI } from '../support/cli.js'
import { filesIn } from '../support/files.js'
import { makeRepository } from '../support/git.js'

export const LOGIN_STEM = '2026-03-30-0800-fix-login'
export const LOGIN = `tasks/one-shots/${LOGIN_STEM}.md`
export const KEYS = 'tasks/one-shots/2026-03-30-0900-rotate-keys.md'
export const NOTES = 'tasks/one-shots/2026-03-31-1000-release-notes.md'

export function card({ title = 'A task', status = 'drafting', dependsOn = '', body = 'Do it.' } = {}) {
  const links = dependsOn && `depends_on:\n- ${dependsOn}\n`
  return `---\nkind: task\ntype: one-shot\ntitle: ${title}\nstatus: ${status}\ncreated: 2026-03-30\n${links}---\n\n${body}\n`
}

export const BROKEN = card({ title: 'A broken task', status: 'in progress' })

/** Two healthy cards, committed. The second depends on the first. */
export function healthyRepository(...initArgs) {
  return makeRepository(...initArgs).seed({
    [LOGIN]: card({ title: 'Fix login' }),
    [KEYS]: card({ title: 'Rotate keys', dependsOn: LOGIN_STEM }),
  })
}

let installed: [path: string, content: Buffer][] | undefined

/** The same with the hooks. They hold no path of their repository, so what one `install` wrote serves all. */
export function hookedRepository(...initArgs) {
  const repo = healthyRepository(...initArgs)
  installed ??= Object.entries(filesIn(healthyRepository().install().path('.git')))
    .filter(([path]) => /^(?:hooks\/[^.]+$|ouro-task-lint\/)/.test(path))
    .map(([path, content]) => [path, Buffer.from(content, 'latin1')])
  for (const [path, content] of installed) repo.writeProgram(`.git/${path}`, content)
  return repo
}

/** Runs the `next:` command of some output, as a user would paste it. */
export function runNext(checkout, output) {
  return checkout.run('sh', '-c', /^next: (.*)/m.exec(output)[1])
}

export function expectBlocked({ status, output }, code = 'schema-invalid') {
  expect(output).toContain(` live ${code}\n`)
  expect(output).toContain('stage the fix')
  expect(status).toBe(1)
}

/** The linter ran, and let the commit through. */
export function expectPassed({ status, output }, health = 'clean') {
  expect(output).toContain(`health: ${health}\n`)
  expect(status).toBe(0)
}

export function expectRefused({ status, stdout, stderr }, cause) {
  expect(stderr).toMatch(/^ouro-task-lint: [^\n]+\n$/)
  expect(stderr).toMatch(cause)
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
}

export const SILENT = { status: 0, output: '' }

export const INSTALL = { husky: false, warn: false, program: { folder: dirname(CLI), node: process.execPath } }
