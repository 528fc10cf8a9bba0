// Which issues a change adds, on boards in memory.

import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { lintChange } from '../../src/app/lint-change.js'
import { cardIn, cardWith, fenced, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { planOption, planSafeFixes, uncoveredBy } from '../../src/fix-plan/fix-plan.js'
import { createLinter } from '../../src/linter.js'
import { exampleSnapshot } from '../../src/report/rules.js'
import { Refusal } from '../../src/snapshot/edits.js'
import { kindOf, walk } from '../../src/snapshot/snapshot.js'
import { boards, seeded } from '../support/arbitrary.js'

const lint = createLinter({ today: '2026-04-01' })
const CONFIG = '.ouro-task-lint.yaml'
const BROKEN_LINK = ['depends_on:', '- nothing-like-it']

/** With `changed`, as for a staged change, where git has told which files differ. */
function compared(head, bases, changed = undefined) {
  const sides = bases.map((snapshot) => ({ commit: 'base', root: '', snapshot, changed }))
  return lintChange(lint, { root: '', head, bases: sides })
}

const blockingIn = ({ head, baseline }) =>
  head.issues.filter((issue) => baseline.get(issue).blocking).map(({ id }) => id)
const change = (base, head) => compared(exampleSnapshot(head), [exampleSnapshot(base)])
const blocking = (base, head) => blockingIn(change(base, head))

function changedPaths(a, b) {
  const files = [...walk(a, ''), ...walk(b, '')].filter(([, kind]) => kind === 'file').map(([path]) => path)
  const read = (snapshot, path) => (kindOf(snapshot, path) === 'file' ? snapshot.read(path) : undefined)
  return files.filter((path) => !read(a, path)?.equals(read(b, path)))
}

function blockingAfter(plan) {
  const [base, head] = [plan.before.board.snapshot, plan.after.board.snapshot]
  return blockingIn(compared(head, [base], changedPaths(base, head)))
}

test('a migration issue that becomes live is new', () => {
  const files = { [LOGIN_CARD]: fenced('type: one-shot', 'status: drafting') }
  const base = exampleSnapshot(files)
  const head = exampleSnapshot({ ...files, [CONFIG]: 'rules:\n  schema-missing-kind: live\n' })
  for (const changed of [undefined, [CONFIG]]) {
    expect(blockingIn(compared(head, [base], changed))).toEqual([`schema-missing-kind:${LOGIN_CARD}`])
    expect([...compared(base, [head], changed).baseline.values()]).toEqual([{ new: false, blocking: false }])
  }
})

test.each(['archive', '.trash'])('the successor of a card that goes to %s inherits no issue', (folder) => {
  const next = 'one-shots/2026-04-06-0800-fix-login.md'
  const text = cardWith('title: Fix login', ...BROKEN_LINK)
  expect(blocking({ [LOGIN_CARD]: text }, { [`${folder}/${LOGIN_CARD}`]: text, [next]: text })).toEqual([
    `link-broken-dependency:${next}#nothing-like-it`,
  ])
})

describe('a card that is off the board', () => {
  const base = {
    'one-shots/Fix Login.md': cardWith(),
    [KEYS_CARD]: `${cardIn('wip', 'depends_on:', '- Fix Login')}See [it](<Fix Login.md>) today.\n`,
  }
  const report = lint(exampleSnapshot(base))
  const misnamed = report.issues.filter(({ code }) => code === 'filename-not-canonical')
  const plan = planOption(lint, report, misnamed, 1)

  test("may have its links follow another card's rename", () => {
    expect(plan.steps).toContainEqual(expect.objectContaining({ kind: 'write', path: KEYS_CARD }))
    expect(blockingAfter(plan)).toEqual([])
  })

  test('must be fixed by any other edit', () => {
    const edited = { ...base, [KEYS_CARD]: base[KEYS_CARD].replace('today', 'tomorrow') }
    expect(blocking(base, edited)).toEqual([`schema-invalid:${KEYS_CARD}#status`])
  })
})

describe('resolving a conflict', () => {
  const conflict = ['<<<<<<< HEAD', 'priority: high', '=======', 'parent_task: gone', '>>>>>>> main']
  const base = { [KEYS_CARD]: cardIn('wip', ...BROKEN_LINK, ...conflict) }

  test('is not blamed for what the markers hid, on either side', () => {
    const resolved = cardIn('wip', ...BROKEN_LINK, 'priority: low', 'parent_task: gone')
    const result = change(base, { [KEYS_CARD]: resolved })
    expect([result.head.issues.length, blockingIn(result)]).toEqual([3, []])
  })

  test('is blamed for what it adds', () => {
    expect(blocking(base, { [KEYS_CARD]: cardWith(...BROKEN_LINK, '- another') })).toEqual([
      `link-broken-dependency:${KEYS_CARD}#another`,
    ])
  })
})

describe('a lost card', () => {
  const CARD = cardWith('title: Fix login', 'created: 2026-03-30')
  const base = { [LOGIN_CARD]: CARD }
  const LOST = [`card-lost:${LOGIN_CARD}`]

  test.each([
    ['only looks like a card', { [LOGIN_CARD]: fenced('type: task', 'status: drafting') }, LOST],
    ['is moved and edited', { [`one-shots/${KEYS}/a.md`]: `${CARD}More.\n` }, [`card-lost:one-shots/${KEYS}/a.md`]],
    ['is emptied beside a card of its title', { [LOGIN_CARD]: '', [KEYS_CARD]: `${CARD}More.\n` }, LOST],
    ['is renamed, with a copy as a backup', { [KEYS_CARD]: CARD, [`one-shots/${LOGIN}.md.bak`]: CARD }, []],
    ['is archived, and leaves a note', { [LOGIN_CARD]: 'Archived.\n', [`archive/${LOGIN_CARD}`]: CARD }, []],
    ['is turned off', { [LOGIN_CARD]: '', [CONFIG]: 'rules:\n  card-lost: off\n' }, []],
    ['is a migration issue', { [LOGIN_CARD]: '', [CONFIG]: 'rules:\n  card-lost: migration\n' }, []],
    ['is ignored', { [LOGIN_CARD]: '', [CONFIG]: `ignore: ${LOGIN_CARD}\n` }, []],
    ['is wrapped', { [LOGIN_CARD]: `\`\`\`\n${CARD}\`\`\`\n` }, [`frontmatter-wrapped:${LOGIN_CARD}`]],
    [
      'is in a misspelled folder',
      { [`one-shot/${LOGIN}.md`]: CARD },
      [`org-misspelled-collection:one-shot/${LOGIN}.md`],
    ],
  ])('that %s', (_, head, ids) => {
    const result = change(base, head)
    expect([blockingIn(result), result.deleted]).toEqual([ids, []])
  })

  test('is ignored by its path in the base, wherever it is now', () => {
    const moved = { [`one-shots/${LOGIN}.txt`]: CARD }
    expect(blocking(base, moved)).toEqual([`card-lost:one-shots/${LOGIN}.txt`])
    expect(blocking(base, { ...moved, [CONFIG]: `ignore: ${LOGIN_CARD}\n` })).toEqual([])
  })

  test('is silenced by the lint_ignore that it had', () => {
    const silencing = (code) => ({ [LOGIN_CARD]: cardWith('lint_ignore:', `- ${code}`) })
    expect(blocking(silencing('card-lost'), { [LOGIN_CARD]: '' })).toEqual([])
    expect(blocking(silencing('link-cycle'), { [LOGIN_CARD]: '' })).toEqual(LOST)
  })

  test('was active', () => {
    expect(blocking({ [LOGIN_CARD]: cardIn('done') }, { [LOGIN_CARD]: '' })).toEqual([])
  })

  test('is not a deleted one, which is only named', () => {
    expect(change(base, {})).toMatchObject({ head: { issues: [] }, deleted: [LOGIN_CARD] })
    expect(change(base, { [`.trash/${LOGIN_CARD}`]: CARD }).deleted).toEqual([])
  })

  test("is a merge's fault only if no parent had lost it", () => {
    const [emptied, whole, without] = [{ [LOGIN_CARD]: '' }, base, {}].map(exampleSnapshot)
    expect(blockingIn(compared(emptied, [whole, emptied]))).toEqual([])
    expect(blockingIn(compared(emptied, [whole, whole]))).toEqual(LOST)
    expect(blockingIn(compared(emptied, [without, whole]))).toEqual(LOST)
  })

  test.each([
    ['an edit between old lines', 'One.\nTwo, edited.\nThree.\n', `${CARD}One.\nTwo.\nTwo, edited.\nThree.\n`],
    ['zeros before the rest', '\0\0\0\0Three.\nFour.\n', `${CARD}One.\nTwo.\nThree.\n\nThree.\nFour.\n`],
    ['bytes that are not text', Buffer.from([0xff, 0xd8, 0xff]), `${CARD}One.\nTwo.\nThree.\n`],
  ])('is restored over %s', (_, content, restored) => {
    const { head } = change({ [LOGIN_CARD]: `${CARD}One.\nTwo.\nThree.\n` }, { [LOGIN_CARD]: content })
    const { snapshot } = planOption(lint, head, [head.issues[0]], 'restore').after.board
    expect(snapshot.read(LOGIN_CARD).text).toBe(restored)
    expect(snapshot.read(`.trash/${LOGIN_CARD}`)?.bytes).toEqual(typeof content === 'string' ? undefined : content)
  })
})

test('from any board, the safe fixes pass, and so does any option that uncovers nothing', () => {
  const property = fc.asyncProperty(boards, fc.nat(), (files, pick) => {
    const report = lint(exampleSnapshot(files))
    expect(blockingAfter(planSafeFixes(lint, report))).toEqual([])
    const issue = report.issues[pick % report.issues.length]
    for (const { key } of issue?.options() ?? []) {
      try {
        const plan = planOption(lint, report, [issue], key)
        if (uncoveredBy(plan).length === 0) expect(blockingAfter(plan), `${issue.id} ${key}`).toEqual([])
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
      }
    }
  })
  fc.assert(property, seeded(150))
})

test('knowing which files have changed changes no status', () => {
  const property = fc.asyncProperty(boards, fc.nat(), fc.boolean(), (files, pick, isAdded) => {
    const entries = Object.entries(files)
    const fewer = Object.fromEntries(entries.toSpliced(pick % entries.length, 1))
    const [head, base] = (isAdded ? [files, fewer] : [fewer, files]).map(exampleSnapshot)
    const statuses = (changed) => [...compared(head, [base], changed).baseline.values()]
    expect(statuses(changedPaths(head, base))).toEqual(statuses(undefined))
  })
  fc.assert(property, seeded(150))
})
