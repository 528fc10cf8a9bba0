// What options do across a board: their keys, their guesses, and the names and steps that they make.

import { describe, expect, test } from 'vitest'
import { Document } from '../../src/card/document.js'
import { cardIn, cardWith, DOMAIN, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { planForIssues } from '../../src/fix-plan/choose-option.js'
import { mergeWrites, planOption } from '../../src/fix-plan/fix-plan.js'
import { diskSnapshot } from '../../src/io/disk.js'
import { createLinter } from '../../src/linter.js'
import { Relocation } from '../../src/moves/relocation.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { Draft } from '../../src/snapshot/draft.js'
import { filesIn, makeBundle } from '../support/files.js'
import { applyOnDisk, undoOnDisk } from '../support/write.js'

const lint = createLinter({ today: '2026-04-01' })
const reportOf = (files) => lint(exampleSnapshot(files))
const keysOf = (issue) => issue.options().map(({ key }) => key)
const withCode = (report, code) => report.issues.filter((issue) => issue.code === code)
const healthy = (...stems) => Object.fromEntries(stems.map((stem) => [`one-shots/${stem}.md`, cardWith()]))

describe('a key never changes its meaning', () => {
  test('when the guess for a mistyped dependency would now create a cycle, its key is refused', () => {
    const report = reportOf({
      [LOGIN_CARD]: cardWith('depends_on:', '- rotate-key'),
      [KEYS_CARD]: cardWith('depends_on:', '- fix-logn'),
    })
    expect(report.issues.map(keysOf)).toEqual([
      ['use-rotate-keys', 'remove'],
      ['use-fix-login', 'remove'],
    ])
    const { after } = planForIssues(lint, report, report.issues.slice(0, 1), 'use-rotate-keys')
    expect(() => planForIssues(lint, after, after.issues, 'use-fix-login')).toThrow(
      /no option use-fix-login; it has remove/,
    )
  })

  test('schedules with the same digits have different keys', () => {
    const [monday, monthly] = ['Monday at 9', 'monthly at 9'].map(
      (cadence) => keysOf(reportOf({ [LOGIN_CARD]: cardWith(`cadence: ${cadence}`) }).issues[0])[0],
    )
    expect([monday, monthly]).toEqual([expect.stringMatching(/^set-0-9-1-/), expect.stringMatching(/^set-0-9-1-/)])
    expect(monday).not.toBe(monthly)
  })

  test('each link of a cycle between cards of one slug has its own option', () => {
    const [a, b] = ['2026-03-30-0800-daily', '2026-03-31-0800-daily']
    const { issues } = reportOf({
      [`one-shots/${a}.md`]: cardWith(`parent_task: ${b}`),
      [`one-shots/${b}.md`]: cardWith(`parent_task: ${a}`),
    })
    expect(issues[0].options().map(({ title }) => title)).toEqual([`Remove ${b} → ${a}`, `Remove ${a} → ${b}`])
  })
})

describe('the guesses for a broken link', () => {
  const offered = (entry, ...stems) =>
    keysOf(reportOf({ ...healthy(...stems), [KEYS_CARD]: cardWith('depends_on:', `- ${entry}`) }).issues[0])

  test.each(['fix-build', 'renew-lease', 'buy-eggs', 'x', '2026-04-02-1100-fix-email'])(
    'name nothing for %j',
    (entry) => {
      expect(offered(entry, LOGIN, DOMAIN, '2026-04-02-0700-buy-milk')).toEqual(['remove'])
    },
  )

  test('put the card with the same stamp before a slug that recurs', () => {
    const daily = [1, 2, 3, 4, 5].map((day) => `2026-03-0${day}-0800-standup`)
    expect(offered('2026-03-06-0800-standup', ...daily, '2026-03-06-0800-team-call').slice(0, 2)).toEqual([
      'remove',
      'use-team-call',
    ])
  })

  test('need a word in common where many cards have the stamp', () => {
    const imported = ['a', 'b', 'c', 'd', 'rebuild-the-search'].map((slug) => `2026-03-06-0000-${slug}`)
    expect(offered('2026-03-06-0000-search-is-slow', ...imported)).toEqual(['remove', 'use-rebuild-the-search'])
  })

  test.each([
    ['2026-03-30-0800-write-docs', '2026-03-30-0800-write-code'],
    ['2026-03-30-0800-step-1', '2026-03-30-0800-step-2'],
    ['2026-03-30-0800-plan-a', '2026-03-30-0800-plan-b'],
    ['2026-03-30-0800-review', '2026-03-30-0800-review-2'],
  ])('for %s do not start with its neighbour %s', (entry, stem) => {
    expect(offered(entry, stem)).toEqual(['remove', `use-${stem.slice(16)}`])
  })

  test('for a slug that several cards have start with the active one', () => {
    const { issues } = reportOf({
      'archive/one-shots/2026-03-01-0800-standup.md': cardIn('done'),
      'one-shots/2026-02-01-0800-standup.md': cardIn('done'),
      'one-shots/2026-03-02-0800-standup.md': cardWith(),
      [KEYS_CARD]: cardWith('depends_on:', '- standup'),
    })
    expect(keysOf(issues[0])[0]).toBe('use-2026-03-02-0800-standup')
  })
})

test("a conflict's options give each side's label and the first line that differs", () => {
  const hunk = (ours, theirs) => `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> 1a2b3c4 (Add notes)\n`
  const [issue] = reportOf({
    [LOGIN_CARD]: cardWith() + hunk('Same.\nOne.\n', 'Same.\nTwo.\n') + hunk('', 'Three.\n'),
  }).issues
  expect(issue.options().map(({ key, title }) => `${key}: ${title}`)).toEqual([
    'keep-both: Keep the changes of both sides',
    'keep-theirs: Keep the side of "1a2b3c4 (Add notes)": "Two.", and the same side of 1 more hunk',
    'keep-ours: Keep the side of "HEAD": "One.", and the same side of 1 more hunk',
  ])
})

test('a file that two passes edit is written once, from its first text to its last', () => {
  // Both fixes rewrite the whole list, so the second waits for the next pass.
  const before = cardWith('depends_on:', '- one # why', '- two # why not')
  const report = reportOf({ [KEYS_CARD]: before })
  const { steps, after } = planOption(lint, report, report.issues, 'remove')
  expect(after.issues).toEqual([])
  const last = `${cardWith('# why', '# why not', 'depends_on: []')}\nFormer depends_on: two\n\nFormer depends_on: one\n`
  expect(steps.map((step) => step.kind === 'write' && [step.before?.text, step.after?.text])).toEqual([[before, last]])
})

test('two writes to one path stay apart when another file has moved there between them', () => {
  const write = (after) => ({ kind: 'write', path: 'a.md', after: Document.fromText(after) }) as const
  const move = (from, to) => ({ kind: 'move', from, to }) as const
  const steps = [write('One.'), move('a.md', 'b.md'), move('c.md', 'a.md'), write('Two.')]
  expect(mergeWrites(steps)).toEqual(steps)
})

test('a move updates the links in what it moves, in other cards and in the archive', () => {
  const old = `${cardIn('done')}[Login](../../${LOGIN_CARD})\n`
  const { board } = reportOf({
    [LOGIN_CARD]: `${cardIn('done')}[Keys](${KEYS}.md)\n`,
    [KEYS_CARD]: `${cardWith()}[Login](${LOGIN}.md)\n`,
    [`archive/one-shots/${DOMAIN}.md`]: old,
  })
  const relocation = new Relocation(board)
  relocation.moveCard(board.cards[0], 'archive/one-shots')
  const edited = relocation.edits().flatMap((edit) => (edit.kind === 'splice' ? edit.path : []))
  expect(edited).toEqual([LOGIN_CARD, KEYS_CARD, `archive/one-shots/${DOMAIN}.md`])
})

describe('a name of 255 bytes', () => {
  const stem = LOGIN.padEnd(252, 'x')
  const log = `${'記'.repeat(83)}ab.txt`

  test.each([
    [
      'is cut to take a number',
      { [`one-shots/${stem}.md`]: cardWith(), [`archive/one-shots/${stem}.md`]: cardIn('done') },
      'org-duplicate-stem',
      `one-shots/${stem.slice(0, 250)}-2.md`,
    ],
    [
      'can change its letter case',
      { [`one-shots/${stem}.MD`]: cardWith() },
      'filename-not-canonical',
      `one-shots/${stem}.md`,
    ],
    [
      'is cut between characters, and keeps its extension',
      {
        [`archive/${LOGIN_CARD}`]: cardIn('done'),
        [`archive/one-shots/${LOGIN}/${log}`]: 'Older.\n',
        [`one-shots/${LOGIN}/${log}`]: 'Newer.\n',
      },
      'org-stranded-work-dir',
      `archive/one-shots/${LOGIN}/${'記'.repeat(83)}-2.txt`,
    ],
  ])('%s', (_name, files, code, path) => {
    const { root } = makeBundle(files)
    applyOnDisk(root, () => {
      const report = lint(diskSnapshot(root))
      return planOption(lint, report, withCode(report, code), 1)
    })
    expect(Object.keys(filesIn(root))).toContain(path)
    expect(lint(diskSnapshot(root)).issues).toEqual([])
    undoOnDisk(root)
    expect(filesIn(root, 'utf8')).toEqual(files)
  })
})

test('a change of letter case does not go through a temporary name that is taken', () => {
  const draft = new Draft(exampleSnapshot({ 'A.md': 'Moves.\n', 'a.md.renaming': 'Stays.\n' }))
  draft.apply([{ kind: 'move', from: 'A.md', to: 'a.md' }])
  expect([...draft.list('').keys()].map((name) => [name, draft.read(name)?.text])).toEqual([
    ['a.md.renaming', 'Stays.\n'],
    ['a.md', 'Moves.\n'],
  ])
})

describe("a file manager's copy", () => {
  const codesWith = (name, title) =>
    reportOf({
      [LOGIN_CARD]: cardWith('title: Log in'),
      [`one-shots/${name}.md`]: cardWith(`title: ${title}`),
    }).issues.map(({ code, category }) => `${code} ${category}`)

  test.each(
    [
      ...[
        ' copy',
        ' copy 2',
        ' - Copy',
        ' - Copy - Copy',
        ' (copy)',
        ' (another copy)',
        ' (Copy 2)',
        '-Copy1',
        '_copy',
        '-copy',
      ],
      ...[' - Kopie', ' copie', ' — копия', 'のコピー'.normalize('NFD'), ' - 副本 (2)'],
    ]
      .map((suffix) => LOGIN + suffix)
      .concat(`Copy of ${LOGIN}`),
  )('named %j is live, unless it has become another task', (name) => {
    expect(codesWith(name, 'Log in')).toEqual(['org-conflict-copy live'])
    expect(codesWith(name, 'Log out').join()).not.toContain('live')
  })
})

test.each([
  [['metadata:', `  depends_on: [${LOGIN}]`], 'depends_on'],
  [['depends_on:', `- ${DOMAIN}`, 'extra:', '  links:', '    blockedBy: fix-login'], 'depends_on'],
  [['parent_task: null', 'metadata:', `  parent: "[[${LOGIN}]]"`, '  owner: web'], 'parent_task'],
  [[`metadata: {depends_on: [${LOGIN}]}`], 'depends_on'],
])('every repair of %j keeps its link', (lines, key) => {
  const report = reportOf({ ...healthy(LOGIN, DOMAIN), [KEYS_CARD]: cardWith(...lines) })
  expect(report.issues).toHaveLength(1)
  for (const option of keysOf(report.issues[0])) {
    const { board, issues } = planOption(lint, report, report.issues, option).after
    expect([[board.cardsWith(KEYS)[0].frontmatter.boardValue(key)].flat(), issues]).toEqual([
      expect.arrayContaining([LOGIN]),
      [],
    ])
  }
})
