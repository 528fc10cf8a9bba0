import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, onTestFinished, test, vi } from 'vitest'
import { writeFiles } from '../support/files.js'
import { makeRepository } from '../support/git.js'
import { card, serve } from '../support/web.js'

test('every worktree that is made while a page is open is seen, with no help from the timer', async () => {
  const slugs = Array.from({ length: 24 }, (_, n) => `card${n}`)
  const main = makeRepository().inProcess()
  writeFiles(main.path('tasks'), Object.assign({}, ...slugs.map((slug) => card(slug))))
  main.seed({})
  const later = setTimeout
  const timers = vi
    .spyOn(globalThis, 'setTimeout')
    .mockImplementation((act, ms) => later(ms === 30_000 ? () => {} : act, ms))
  onTestFinished(() => timers.mockRestore())
  const until = await (await serve(main.top)).follow()
  await until()
  for (const slug of slugs) {
    // The server goes on reading while git is at work.
    await promisify(execFile)('git', ['worktree', 'add', '-b', slug, `../${slug}`], { cwd: main.top })
    await new Promise((resolve) => later(resolve, 50))
    writeFiles(main.path(`../${slug}/tasks`), card(slug, { status: 'processing', assignee: 'agent-a' }))
    expect((await until(({ row }) => row(slug).elsewhere)).row(slug).elsewhere.branch).toBe(slug)
    main.git('worktree', 'remove', '--force', `../${slug}`)
  }
})
