// Each installed hook's command, run by a shell with the input that Claude Code documents.

import { spawnSync } from 'node:child_process'
import { rmSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { CLI } from '../support/cli.js'
import { isWindows, tempFolder } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const [LOGIN_FILE, KEYS_FILE, DOMAIN_FILE] = [LOGIN_CARD, KEYS_CARD, DOMAIN_CARD].map((path) => `tasks/${path}`)
const SILENT = { status: 0, output: '' }

function project() {
  const bin = tempFolder()
  symlinkSync(CLI, join(bin, 'ouro-task-lint'))
  const repository = makeRepository()
    .with({ PATH: bin + delimiter + process.env.PATH })
    .seed({
      [LOGIN_FILE]: cardWith('depends_on:', `- ${KEYS}`),
      [KEYS_FILE]: cardWith(),
      [DOMAIN_FILE]: cardWith('cadence: daily'),
      'src/a.js': '',
    })
    .install('--agent', 'claude')
  const { hooks } = JSON.parse(repository.read('.claude/settings.json'))
  const cwd = repository.path('src')
  function fire(event, more) {
    const input = JSON.stringify({ hook_event_name: event, cwd, ...more })
    const env = { ...repository.env, CLAUDE_PROJECT_DIR: repository.top }
    const { status, stdout, stderr } = spawnSync('sh', ['-c', hooks[event][0].hooks[0].command], {
      cwd,
      env,
      input,
      encoding: 'utf8',
    })
    return { status, stdout, stderr, output: stdout + stderr }
  }
  function edit(path, content) {
    repository.write({ [path]: content })
    return fire('PostToolUse', { tool_name: 'Write', tool_input: { file_path: repository.path(path), content } })
  }
  const runNext = ({ stderr }) => repository.at('src').run('sh', '-c', /^next: (.*)/m.exec(stderr)[1])
  return { repository, fire, edit, runNext }
}

describe.skipIf(isWindows)('Claude Code', () => {
  test('gets the brief, and silence for an edit that breaks nothing', () => {
    const { fire, edit } = project()
    expect(fire('SessionStart', { source: 'clear' })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\[Tasks\] .* ready: rotate-keys/s),
    })
    expect(edit('README.md', cardIn('wip'))).toMatchObject(SILENT)
    expect(edit(`tasks/one-shots/${LOGIN}/plan.md`, '# Plan\n')).toMatchObject(SILENT)
    expect(edit(KEYS_FILE, cardIn('paused'))).toMatchObject(SILENT)
    expect(edit(DOMAIN_FILE, `${cardWith('cadence: daily')}\nIts issue is older than this edit.\n`)).toMatchObject(
      SILENT,
    )
  })

  test('hears of an edit that breaks the board, once, with a fix that works', () => {
    const { repository, edit, runNext } = project()
    const answer = edit(LOGIN_FILE, cardWith(`depends_on: [${KEYS}]`))
    expect(answer).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('live frontmatter-misread') })
    expect(edit('tasks/README.md', '# Tasks\n')).toMatchObject(SILENT)
    runNext(answer)
    expect(repository.read(LOGIN_FILE)).toBe(cardWith('depends_on:', `- ${KEYS}`))
    expect(edit(KEYS_FILE, cardWith('depends_on:', `- ${LOGIN}`))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('live link-cycle'),
    })
  })

  test('hears of a card that it has overwritten', () => {
    const { repository, edit, runNext } = project()
    const answer = edit(KEYS_FILE, 'New text.\n')
    expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining('live card-lost') })
    runNext(answer)
    expect(repository.read(KEYS_FILE)).toMatch(/^---\nkind: task\n.*New text.\n$/s)
  })

  test('hears of a broken configuration, but a board that is gone is for the user', () => {
    const { repository, edit } = project()
    expect(edit('tasks/.ouro-task-lint.yaml', 'preset: x\n').status).toBe(2)
    rmSync(repository.path('tasks'), { recursive: true })
    expect(edit('src/a.js', '')).toMatchObject(SILENT)
    expect(edit('tasks/notes.md', '')).toMatchObject({ status: 1, stderr: expect.stringContaining('no board') })
  })
})
