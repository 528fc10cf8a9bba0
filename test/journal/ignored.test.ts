import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cardIn, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { applyFixes, lint, planFixes, undo, updateCards } from '../../src/library/index.js'
import { treeOf } from '../support/files.js'
import { makeRepository } from '../support/git.js'

const WORK = `tasks/one-shots/${LOGIN}`
const ARCHIVED = `tasks/archive/one-shots/${LOGIN}`
const SECRET = 'tasks/one-shots/*/.env\n'

function board(files) {
  const repository = makeRepository().inProcess()
  repository.git('config', 'core.excludesFile', repository.path('.git/global'))
  repository.seed({ [`tasks/${LOGIN_CARD}`]: cardIn('processing'), [`${WORK}/plan.md`]: '', ...files })
  const root = repository.path('tasks')
  return {
    repository,
    root,
    set: (status, card = LOGIN, dryRun = false) =>
      updateCards({ root, dryRun }, { cards: [card], fields: [`status=${status}`] }),
    /** What the next commit would hold. */
    staged: () => repository.stage({}).git('ls-files', '-z', 'tasks').split('\0').slice(0, -1),
  }
}

test.each(['.gitignore', '.git/info/exclude', '.git/global'])(
  'a work file that %s ignores stays ignored, in one run',
  (source) => {
    const { root, set, staged } = board({ [source]: SECRET, [`${WORK}/.env`]: 'key' })
    const before = treeOf(root)
    expect(set('done', LOGIN, true).diff).toContain('+/.env')
    expect(treeOf(root)).toEqual(before)
    expect(set('done').warnings).toEqual([expect.stringMatching(/still ignored.*\.env$/)])
    expect(staged()).toEqual([`${ARCHIVED}.md`, `${ARCHIVED}/plan.md`])
    undo({ root })
    expect(treeOf(root)).toEqual(before)
  },
)

test('patterns that hold in both places need no change', () => {
  const { set } = board({
    '.gitignore': '.env\nout/\n',
    [`${WORK}/.env`]: '',
    [`${WORK}/out/a`]: '',
  })
  expect(set('done').changes.filter(({ path }) => path.endsWith('.gitignore'))).toEqual([])
})

test('it stays ignored on a branch where the card is not finished', () => {
  const { repository, set, staged } = board({ '.gitignore': SECRET, [`${WORK}/.env`]: '' })
  repository.git('switch', '-c', 'work')
  set('done')
  repository.seed({}).git('switch', 'main')
  expect(staged()).toEqual([`${WORK}.md`, `${WORK}/plan.md`])
})

test.each([{ [`${WORK}/.gitignore`]: '.env\n' }, { '.gitignore': SECRET, [`${WORK}/.gitignore`]: '*.log\n' }])(
  'it does so too where the work directory has a .gitignore in git: %j',
  (ignores) => {
    const { repository, set, staged } = board({ ...ignores, [`${WORK}/.env`]: '' })
    repository.git('switch', '-c', 'work')
    set('done')
    repository.seed({}).git('switch', 'main')
    expect(staged()).toEqual([`${WORK}.md`, `${WORK}/.gitignore`, `${WORK}/plan.md`])
  },
)

test('tracked cards stay in git in an ignored archive, whose other files stay ignored', () => {
  const { set, staged } = board({
    '.gitignore': 'archive/\n',
    [`tasks/${KEYS_CARD}`]: cardIn('paused'),
    'tasks/archive/one-shots/old.md': '',
  })
  expect(set('done').warnings).toEqual([expect.stringContaining('kept in git')])
  set('done', KEYS)
  expect(staged()).toEqual([
    `${ARCHIVED}.md`,
    `${ARCHIVED}/plan.md`,
    `tasks/archive/${KEYS_CARD}`,
    'tasks/one-shots/.gitkeep',
  ])
})

test("a fix's plan shows the line before it is applied", () => {
  const { root } = board({ '.gitignore': SECRET, [`tasks/${LOGIN_CARD}`]: cardIn('done'), [`${WORK}/.env`]: '' })
  const [{ id }] = lint({ root }).issues
  expect(planFixes({ root }, { id, option: 1 }).diff).toContain('+/.env')
})

test('a card that was added by force to an ignored task root is named, in a linked worktree too', () => {
  const { repository } = board({})
  repository.seed({ '.gitignore': '/tasks' }).git('worktree', 'add', '../linked')
  const { warnings } = updateCards({ root: repository.path('../linked') }, { cards: [LOGIN], fields: ['status=done'] })
  expect(warnings).toEqual([expect.stringMatching(/leaves git.*login\.md, .*plan\.md$/)])
})

test('a tracked file that goes to an ignored trash is named', () => {
  const copy = `one-shots/${LOGIN} (1).md`
  const { root } = board({ '.gitignore': '.trash\n', [`tasks/${copy}`]: cardIn('processing') })
  const { id } = lint({ root }).issues.find(({ target }) => target === copy)
  expect(applyFixes(planFixes({ root }, { id, option: 1 })).warnings).toEqual([
    expect.stringMatching(/leaves git.*\(1\)\.md$/),
  ])
})

test('an undo does not expose what was ignored in the archive since', () => {
  const { repository, root, set, staged } = board({ '.gitignore': 'tasks/archive/**/*.log\n' })
  set('done')
  repository.write({ [`${ARCHIVED}/run.log`]: '' })
  undo({ root })
  expect(staged()).toEqual([`${WORK}.md`, `${WORK}/plan.md`])
})

test('an undo adds no line for a work directory whose files are all ignored already', () => {
  const { root, set } = board({ '.gitignore': 'tasks/one-shots/*/*\narchive/\n' })
  const before = treeOf(root)
  set('done')
  undo({ root })
  expect(treeOf(root)).toEqual(before)
})

test('an undo that leaves the card in the archive leaves what keeps it ignored', () => {
  const { repository, root, set, staged } = board({
    '.gitignore': 'tasks/one-shots/*keys.md\n',
    [`tasks/${KEYS_CARD}`]: cardIn('paused'),
  })
  set('done', KEYS)
  repository.write({ [`tasks/archive/${KEYS_CARD}`]: cardIn('cancelled') })
  undo({ root, keepChanged: true })
  expect(staged()).toEqual([`${WORK}.md`, `${WORK}/plan.md`])
})

const FILES = ['.env', 'a.log', 'out/b.log', 'out/deep/c', 'we[i]rd* \\!#é ', ':colon']
const PATTERNS = {
  '.gitignore': [
    SECRET,
    'archive/',
    'tasks/archive/**',
    'tasks/archive/*/*/*.log',
    '*.log',
    '!tasks/archive/**/a.log',
    'tasks/one-shots/*/',
    'tasks/one-shots/*/out/',
    'tasks/*/*/we*',
  ],
  'tasks/one-shots/.gitignore': ['*.md', '/*/*', '!a.log', 'deep/'],
  'tasks/archive/.gitignore': ['*', '!.env', '!*/'],
  [`${WORK}/.gitignore`]: ['/out', '!*.log', '.env'],
}

test('whatever the patterns, git sees the same files after a card is finished and after it is reopened', () => {
  const patterns = fc.record(
    Object.fromEntries(
      Object.entries(PATTERNS).map(([file, lines]) => [file, fc.shuffledSubarray(lines, { maxLength: 3 })]),
    ),
  )
  const property = fc.property(patterns, fc.subarray(FILES, { maxLength: 2 }), (chosen, forced) => {
    const ignores = Object.entries(chosen).flatMap(([file, lines]) =>
      lines.length > 0 ? [[file, lines.join('\n')]] : [],
    )
    const { repository, root, set, staged } = board(
      Object.fromEntries([...ignores, ...FILES.map((name) => [`${WORK}/${name}`, ''])]),
    )
    if (forced.length > 0)
      repository.git('--literal-pathspecs', 'add', '--force', ...forced.map((name) => `${WORK}/${name}`))
    const [before, tree] = [staged(), treeOf(root)]
    set('done')
    undo({ root })
    expect(treeOf(root)).toEqual(tree)
    set('done')
    const isOwn = (path) => !['tasks/.gitignore', 'tasks/archive/one-shots/.gitkeep'].includes(path)
    expect(staged().filter(isOwn)).toEqual(before.map((path) => path.replace(WORK, ARCHIVED)).sort())
    set('processing')
    expect(staged().filter(isOwn)).toEqual(before)
  })
  fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: Number(process.env.PROPERTY_RUNS ?? 8),
  })
})
