// Repositories with several boards, and boards that move.

import { mkdirSync } from 'node:fs'
import { relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lintStaged } from '../../src/app/staged.js'
import { makeRepository } from '../support/git.js'
import {
  BROKEN,
  card,
  expectBlocked,
  expectPassed,
  expectRefused,
  healthyRepository,
  hookedRepository,
  LOGIN,
  NOTES,
  SILENT,
} from './scene.js'

const [KIM, SAM] = ['agents/kim', 'agents/sam']
const twoBoards = () => makeRepository().seed({ [`${KIM}/${LOGIN}`]: card(), [`${SAM}/${LOGIN}`]: card() })

describe('with no --root, --staged checks', () => {
  test.each([
    ['every board with a change', { [`${KIM}/${NOTES}`]: BROKEN, [`${SAM}/${NOTES}`]: card() }, [KIM, SAM]],
    ['a board whose configuration changes', { [`${SAM}/tasks/.ouro-task-lint.yaml`]: 'preset: strict\n' }, [SAM]],
    ['the board of an archive', { [`${SAM}/tasks/archive/one-shots/a.md`]: card({ status: 'done' }) }, [SAM]],
    ["no board in a card's work directory", { [`${SAM}/${LOGIN.replace('.md', '')}/${NOTES}`]: BROKEN }, [SAM]],
    ['no folder that only has the name of a collection', { 'docs/ongoing/plan.md': '# Plan\n' }, []],
  ])('%s', async (_, files, agents) => {
    const repo = twoBoards().stage(files).inProcess()
    const results = await lintStaged({ roots: [], start: repo.top, onlyIfTouched: true })
    expect(results.map(({ root }) => relative(repo.top, root))).toEqual(agents.map((at) => relative('', `${at}/tasks`)))
  })
})

test('several boards get a heading each, and one JSON document', () => {
  const repo = twoBoards().stage({ [`${KIM}/${NOTES}`]: BROKEN, [`${SAM}/${NOTES}`]: card() })
  const result = repo.cli('--staged')
  expectBlocked(result)
  expect(result.stdout).toMatch(/^agents.kim.tasks:\n[\s\S]*\n\nagents.sam.tasks:\nhealth: clean\n$/)
  const roots = [`--root=${KIM}`, `--root=${SAM}`]
  for (const args of [['--staged'], ['--since=HEAD'], []]) {
    const { status, stdout } = repo.cli(...args, ...roots, `--root=${KIM}/tasks`, '--format=json')
    expect(status).toBe(1)
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      health: { live: 1, migration: 0 },
      boards: [
        {
          root: `${KIM}/tasks`,
          health: { live: 1, migration: 0 },
          files: expect.anything(),
          issues: [expect.anything()],
        },
        { root: `${SAM}/tasks`, health: { live: 0, migration: 0 }, files: expect.anything(), issues: [] },
      ],
    })
  }
})

test('no board is an error that names the boards below, or else init', () => {
  const repo = twoBoards().stage({ [`${KIM}/${NOTES}`]: BROKEN })
  expectRefused(repo.cli(), /below it: agents.kim.tasks, agents.sam.tasks; name one with --root/)
  // A hook manager's configuration may hold the typo.
  const inHook = repo.with({ GIT_INDEX_FILE: '.git/index' })
  expectRefused(inHook.cli('--staged', '--root=agents/kin'), /no board in .*kin.*"ouro-task-lint init"\n/)
})

describe('a moved board', () => {
  function move(repo) {
    repo.seed({ [NOTES]: BROKEN })
    mkdirSync(repo.path(KIM), { recursive: true })
    repo.git('mv', 'tasks', KIM)
    return repo
  }

  test('keeps its old issues as old, and the hook follows it', () => {
    const repo = move(hookedRepository())
    const moving = repo.commit()
    expectPassed(moving, '1 live')
    expect(moving.output).not.toContain('deleted')
    expectPassed(repo.cli('--since=HEAD~', `--root=${KIM}`), '1 live')
    expect(repo.stage({ 'diary.md': 'Monday' }).commit()).toMatchObject(SILENT)
    const result = repo.stage({ [`${KIM}/${LOGIN}`]: BROKEN }).commit()
    expectBlocked(result)
    expect(result.output).toMatch(/warning: .*checked agents.kim.tasks.*install/)
  })

  test('is still blamed for what the same commit breaks', async () => {
    const repo = move(healthyRepository())
      .stage({ [`${KIM}/${LOGIN}`]: '' })
      .inProcess()
    const [{ head, baseline }, ...others] = await lintStaged({ roots: [], start: repo.top })
    const blocking = head.issues.filter((issue) => baseline.get(issue).blocking).map((issue) => issue.code)
    expect([blocking, others]).toEqual([['card-lost', 'link-broken-dependency'], []])
  })
})

test('the hook leaves alone a board that it was not installed for', () => {
  expect(
    hookedRepository()
      .stage({ [`example/${NOTES}`]: BROKEN })
      .commit(),
  ).toMatchObject(SILENT)
})
