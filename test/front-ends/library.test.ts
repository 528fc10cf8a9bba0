import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN_CARD, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import * as library from '../../src/library/index.js'
import { FAULTY, STATUS_ID } from '../support/boards.js'
import { cli, cliJson } from '../support/cli.js'
import { filesIn, makeBundle, writeFiles } from '../support/files.js'

const { applyFixes, buildBoard, defineRule, lint, planFixes, undo } = library

test('exports what it promises to keep, and no more', () => {
  expect(Object.keys(library).sort()).toEqual(
    `TaskLintError abortMerge abortMergeAsync applyFixes applyFixesAsync askOnCard askOnCardAsync brief buildBoard buildReport
claimCard claimCardAsync createCard createCardAsync
defineRule explainFile explainRule finishCards finishCardsAsync finishMerge finishMergeAsync importBoard importBoardAsync
initBoard lint lintChange listCards listRules mergeBranch mergeBranchAsync planFixes previewFix readInbox readLog
releaseCard releaseCardAsync replyOnCard replyOnCardAsync showCard submitCard submitCardAsync syncBoard syncBoardAsync undo undoAsync updateCards updateCardsAsync`.split(
      /\s+/,
    ),
  )
})

test('gives what the CLI gives, from a folder or from memory', () => {
  const { bundle, root } = makeBundle(FAULTY)
  const { version: _, root: __, ...result } = cliJson(bundle)
  for (const options of [{ root }, { root: bundle }, { files: FAULTY }]) expect(lint(options)).toEqual(result)
  expect(buildBoard({ root }).text).toBe(cli(bundle, ['board']).stdout)
})

test('checks a card against the board on disk before it is written', () => {
  const { root } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const options = { root, files: { [KEYS_CARD]: cardWith('parent_task: fix-login') } }
  expect(lint(options).issues).toMatchObject([{ code: 'link-broken-parent', confidence: 'safe' }])
  expect(planFixes(options).read(KEYS_CARD)).toBe(cardWith(`parent_task: ${LOGIN}`))
  expect(() => applyFixes(planFixes(options))).toThrow('with no files in memory')
  expect(Object.keys(filesIn(root))).toEqual([LOGIN_CARD])
})

test('plans, applies and undoes', () => {
  const { root, read } = makeBundle(FAULTY)
  const plan = planFixes({ root }, { id: STATUS_ID, option: 1 })
  expect(plan).toMatchObject({ diff: expect.stringContaining('+status: processing'), after: { health: { live: 1 } } })
  expect(filesIn(root)).toEqual(FAULTY)
  applyFixes(plan)
  expect(read(LOGIN_CARD)).toBe(cardIn('processing'))
  expect(undo({ root }).changes).toEqual([{ action: 'edit', path: LOGIN_CARD }])
  expect(filesIn(root)).toEqual(FAULTY)
})

test.each([
  [{}, 'give a root, files, or both'],
  [{ files: { [`tasks/${LOGIN_CARD}`]: '' } }, 'not a path from the task root'],
  [{ files: {}, preset: 'strct' }, 'did you mean strict?'],
  [{ files: {}, rules: [() => {}] }, 'must come from defineRule'],
])('%j is an error', (options, message) => expect(() => lint(options)).toThrow(message))

test('previews and explains as the CLI does', () => {
  const { root } = makeBundle(FAULTY)
  expect(library.previewFix({ root }, 'fix-login')).toEqual(cliJson(root, ['fix', STATUS_ID]).issue)
  expect(library.explainRule('link-cycle')).toEqual(cliJson(root, ['explain', 'link-cycle']).rule)
  expect(library.explainFile({ root }, LOGIN_CARD)).toMatchObject({
    file: { card: true, onBoard: false },
    issues: [{ id: STATUS_ID }],
  })
})

test("has undo's options", async () => {
  const { root } = makeBundle(FAULTY)
  const { run } = await library.applyFixesAsync(planFixes({ root }))
  writeFiles(root, { [KEYS_CARD]: cardIn('paused') })
  expect(() => library.undo({ root, run: run + 1 })).toThrow(expect.objectContaining({ code: 'condition-failed' }))
  expect(() => library.undo({ root })).toThrow(expect.objectContaining({ code: 'changed-since-run' }))
  expect(library.undo({ root, dryRun: true, keepChanged: true }).diff).toContain('-kind: task')
  expect(await library.undoAsync({ root, run, keepChanged: true })).toMatchObject({ run, kept: [KEYS_CARD] })
  expect(filesIn(root)).toEqual({ ...FAULTY, [KEYS_CARD]: cardIn('paused') })
})

test('reads nothing outside the task root', () => {
  const { bundle, root } = makeBundle(FAULTY)
  writeFiles(bundle, { 'secret.md': 'Secret.' })
  symlinkSync(bundle, join(root, 'link'), 'junction')
  for (const path of [
    '../secret.md',
    'one-shots/../../secret.md',
    'link/secret.md',
    '..\\secret.md',
    join(bundle, 'secret.md'),
  ]) {
    expect(planFixes({ root }).read(path), path).toBeUndefined()
    expect(() => library.explainFile({ root }, path), path).toThrow('there is no file')
  }
})

describe("a rule of one's own", () => {
  const ruleWith = (check) => ({ rules: [defineRule({ code: 'team-rule', category: 'migration', check })] })
  const needsOwner = ruleWith((card) =>
    card.fields.owner
      ? []
      : [
          {
            description: 'No owner.',
            field: 'status',
            fix: { title: 'Add it', set: { owner: '@ops' }, remove: ['old'] },
          },
        ],
  )

  test('reports and fixes like ours', () => {
    const options = { files: { [LOGIN_CARD]: cardWith('old: x') }, ...needsOwner }
    expect(lint(options).issues).toMatchObject([{ id: `team-rule:${LOGIN_CARD}`, line: 4, confidence: 'safe' }])
    expect(planFixes(options).read(LOGIN_CARD)).toBe(cardWith('owner: "@ops"'))
  })

  test('can be set by the configuration', () => {
    const files = { [LOGIN_CARD]: cardWith(), '.ouro-task-lint.yaml': 'rules:\n  team-rule: live\n' }
    expect(lint({ files, ...needsOwner }).health).toEqual({ live: 1, migration: 0 })
  })

  test("edits the body by the tree's offsets, which count a BOM", () => {
    const renames = ruleWith(function* ({ tree }) {
      const { start, end } = tree.children.find((node) => node.type === 'heading').position
      yield {
        description: 'Old heading.',
        options: [{ title: 'Rename', splices: [{ start: start.offset, end: end.offset, text: '## scope' }] }],
      }
    })
    const plan = planFixes(
      { files: { [LOGIN_CARD]: `\uFEFF${cardWith()}\n# Goal\n` }, ...renames },
      { id: `team-rule:${LOGIN_CARD}`, option: 1 },
    )
    expect(plan.read(LOGIN_CARD)).toBe(`\uFEFF${cardWith()}\n## scope\n`)
  })

  test('has a safe fix held back if its result has a new live issue, and the others applied', () => {
    const harmful = ruleWith(({ path, status }) =>
      status === 'drafting'
        ? [{ description: '', fix: { title: '', set: { status: path === KEYS_CARD ? 'wip' : 'paused' } } }]
        : [],
    )
    const plan = planFixes({
      files: { [LOGIN_CARD]: cardWith(), [KEYS_CARD]: cardWith(), [DOMAIN_CARD]: cardWith() },
      ...harmful,
    })
    expect(plan.refused).toEqual([`team-rule:${KEYS_CARD}`])
    expect([LOGIN_CARD, KEYS_CARD, DOMAIN_CARD].map(plan.read)).toEqual([
      cardIn('paused'),
      cardWith(),
      cardIn('paused'),
    ])
  })

  test.each([
    ['has no fix', () => [{ description: '' }], 'a finding needs a fix'],
    ['crashes', (card) => card.missing.length, 'undefined'],
  ])('that %s is an error, and not a clean result', (_name, check, message) => {
    expect(() => lint({ files: { [LOGIN_CARD]: cardWith() }, ...ruleWith(check) })).toThrow(message)
  })
})

test('a safe fix that is held back is applied once another has cleared its way', () => {
  const twice = (entry) => cardWith('depends_on:', `- ${entry}`, 'depends_on:', `- ${entry}`)
  const plan = planFixes({ files: { [LOGIN_CARD]: cardWith(), [KEYS_CARD]: twice(`[[${LOGIN}]]`) } })
  expect(plan.refused).toEqual([])
  expect(plan.read(KEYS_CARD)).toBe(cardWith('depends_on:', `- ${LOGIN}`))
})

test('a rename is refused while a card that links to it cannot be edited', () => {
  const files = {
    'one-shots/Old.md': cardWith(),
    [KEYS_CARD]: Buffer.from(cardWith('title: Caf\xE9', 'parent_task: Old'), 'latin1'),
  }
  expect(() => planFixes({ files }, { rule: 'filename-not-canonical', option: 1 })).toThrow(
    `${KEYS_CARD} links to this card`,
  )
})
