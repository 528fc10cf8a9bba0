import { execSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  cardIn,
  cardWith,
  DOMAIN,
  DOMAIN_CARD,
  fenced,
  KEYS,
  KEYS_CARD,
  LOGIN,
  LOGIN_CARD,
} from '../../src/engine/example.js'
import { FAULTY, MISNAMED, MISNAMED_ID, STATUS_ID } from '../support/boards.js'
import { cli, cliJson, idsIn } from '../support/cli.js'
import { filesIn, isWindows, makeBundle, PROJECT, tempFolder, treeOf } from '../support/files.js'

const LEGACY = fenced('type: one-shot', 'status: paused')
const many = (count, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`one-shots/${LOGIN}-${n}.md`, content]))

describe('lint', () => {
  test('puts live issues first, ends with the health and the next command, and writes nothing', () => {
    const { bundle, root } = makeBundle(FAULTY)
    const before = treeOf(root)
    const { status, stdout } = cli(bundle)
    expect(status).toBe(1)
    expect(stdout.match(/^\S.*/gm)).toEqual([
      `tasks/${LOGIN_CARD}:4:9 live schema-invalid`,
      `tasks/${KEYS_CARD}:5:13 live frontmatter-misread`,
      `tasks/${DOMAIN_CARD}:2:7 migration schema-missing-kind`,
      'health: 2 live, 1 migration',
      expect.stringMatching(/^next: .*ouro-task-lint'? --fix=safe$/),
    ])
    expect(treeOf(root)).toEqual(before)
  })

  test('says one line of a clean board', () => {
    expect(cli(makeBundle({ [LOGIN_CARD]: cardWith() }).bundle)).toMatchObject({ status: 0, stdout: 'health: clean\n' })
  })

  test('sums up a long run of one migration code, unless --verbose', () => {
    const { bundle } = makeBundle(many(20, LEGACY))
    expect(cli(bundle).stdout).toContain('and 19 more schema-missing-kind')
    expect(cli(bundle, ['--verbose']).stdout.match(/ migration schema-missing-kind/g)).toHaveLength(20)
  })

  test('gives JSON in a fixed order', () => {
    const json = cliJson(
      makeBundle({ ...FAULTY, [`archive/${LOGIN_CARD.replace('fix', 'old')}`]: cardIn('done') }).bundle,
    )
    expect(Object.keys(json)).toEqual(['version', 'root', 'health', 'files', 'issues'])
    expect(json).toMatchObject({
      version: 1,
      root: 'tasks',
      health: { live: 2, migration: 1 },
      files: { cards: 3, ignored: 1, archived: 1 },
    })
    expect(json.issues[0]).toMatchObject({
      id: STATUS_ID,
      target: LOGIN_CARD,
      line: 4,
      column: 9,
      fix: 'Set status to processing',
    })
  })

  test.each([
    [[], 0],
    [['--fail-on', 'any'], 1],
    [['--fail-on', 'any', '--quiet'], 1],
  ])('with only a migration issue and %j exits %i', (args, status) => {
    expect(cli(makeBundle({ [LOGIN_CARD]: LEGACY }).bundle, args).status).toBe(status)
  })

  test('--fail-on never exits 0, and --quiet lists live issues only', () => {
    const { bundle } = makeBundle(FAULTY)
    expect(cli(bundle, ['--fail-on', 'never']).status).toBe(0)
    expect(cliJson(bundle, ['--quiet'])).toMatchObject({
      health: { migration: 1 },
      issues: [{ category: 'live' }, { category: 'live' }],
    })
  })

  test('finds the board from above, from within and from its archive', () => {
    const { bundle, root } = makeBundle({ ...FAULTY, [`archive/${LOGIN_CARD.replace('fix', 'old')}`]: cardIn('done') })
    const elsewhere = tempFolder()
    const ways = [
      [root],
      [join(root, 'one-shots')],
      [join(root, 'archive/one-shots')],
      [elsewhere, bundle],
      [elsewhere, root],
      [elsewhere, '--root', root],
    ]
    for (const [cwd, ...args] of ways) expect(idsIn(cwd, args)).toEqual(idsIn(bundle))
  })

  test('shows only the issues of the files that are named', () => {
    const { bundle } = makeBundle({ ...FAULTY, 'one-shots/notes.md': '# Notes\n' })
    expect(idsIn(bundle, [`tasks/${LOGIN_CARD}`])).toEqual([STATUS_ID])
    expect(cli(bundle, ['tasks/one-shots/notes.md'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^tasks\/one-shots\/notes.md.* not a card/),
    })
  })

  test('--preset strict adds rules', () => {
    const { bundle } = makeBundle({ [LOGIN_CARD]: cardWith('title: Fix: login') })
    expect(idsIn(bundle, ['--preset', 'strict'])).toContain(`frontmatter-not-yaml:${LOGIN_CARD}#title`)
    expect(idsIn(bundle)).toEqual([])
  })

  test('--version and --help exit 0', () => {
    const { version } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'))
    expect(cli(tempFolder(), ['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` })
    expect(cli(tempFolder(), ['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('--fail-on') })
  })
})

test("a command's help lists only its own flags, and another gets a warning", () => {
  const { bundle } = makeBundle({})
  expect(cli(bundle, ['undo', '--help']).stdout.match(/--[a-z-]+/g)).toEqual([
    '--run',
    '--keep-changed',
    '--root',
    '--dry-run',
    '--as',
    '--format',
    '--help',
  ])
  for (const args of [
    ['list', '--preset', 'strict'],
    ['--preset', 'strict', 'list'],
  ])
    expect(cli(bundle, args)).toMatchObject({ status: 0, stderr: 'ouro-task-lint: warning: "list" ignores --preset\n' })
})

test('an unexpected error says how to get its stack', () => {
  const { bundle } = makeBundle({ [LOGIN_CARD]: cardWith() })
  const node = ['--import', 'data:text/javascript,Date.prototype.getTimezoneOffset = () => null.bug']
  expect(cli(bundle, [], { node })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^ouro-task-lint: unexpected error: .*OURO_TASK_LINT_DEBUG=1.*\n$/),
  })
  expect(cli(bundle, [], { node, env: { OURO_TASK_LINT_DEBUG: '1' } }).stderr).toMatch(/\n +at /)
})

describe('bad input gets one line and exit 2', () => {
  test.each([
    [['--root', '..'], 'no board in'],
    [['--frmat', 'json'], 'Did you mean --format?'],
    [['--format', 'xml'], 'Allowed choices are text, json'],
    [['--fix=all'], 'Allowed choices are safe'],
    [['bord'], 'did you mean "board"?'],
    [['--staged', 'board'], '--staged does not go with "board"'],
    [['board', '--staged'], "unknown option '--staged'"],
    [['explain', 'zebra'], 'unknown code "zebra"; expected one of'],
    [['board', '--root=a', '--root=b'], 'takes one --root'],
    [['explain', 'link-cycel'], 'did you mean link-cycle?'],
    [['fix', STATUS_ID.replace('login', 'logn')], `did you mean ${STATUS_ID}?`],
    [['fix', STATUS_ID, '--option', '9'], 'has no option 9; it has set-processing (Set status to processing)'],
    [['fix', STATUS_ID, '--option', 'first'], 'has no option first; it has set-processing'],
    [['fix', '--option', '1'], 'an option needs an id or a rule'],
    [['fix', '--rule', 'schema-invalid', '--option', '1'], 'are guesses'],
    [['fix', '--interactive'], '"fix <id>" shows the options'],
  ])('%j', (args, message) => {
    const { bundle, root } = makeBundle(FAULTY)
    const { status, stdout, stderr } = cli(bundle, args)
    expect({ status, stdout, lines: stderr.split('\n') }).toEqual({
      status: 2,
      stdout: '',
      lines: [expect.stringContaining(message), ''],
    })
    expect(filesIn(root)).toEqual(FAULTY)
  })

  test('no board is never a clean result', () => {
    expect(cli(tempFolder())).toMatchObject({ status: 2, stderr: expect.stringContaining('no board in') })
  })
})

describe('fix', () => {
  test.each([[['--fix']], [['--fix', 'tasks']], [['--fix', 'safe']], [['fix', '--safe']], [['fix', '--all']]])(
    '%j applies the safe fixes',
    (args) => {
      const { bundle } = makeBundle(FAULTY)
      expect(cli(bundle, args)).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(/^fixed 2 issues.*\nhealth: 1 live\n/s),
      })
      expect(idsIn(bundle)).toEqual([STATUS_ID])
    },
  )

  test('--fix with a card leaves the others', () => {
    const { bundle, root } = makeBundle(FAULTY)
    expect(cli(bundle, ['--fix', `tasks/${DOMAIN_CARD}`]).status).toBe(0)
    expect(filesIn(root)).toEqual({ ...FAULTY, [DOMAIN_CARD]: cardIn('blocked') })
  })

  test.each([
    [['--fix', '--dry-run'], `-depends_on: [${LOGIN}]\n+depends_on:\n+- ${LOGIN}\n`],
    [['fix'], `to review (1):\n  ${STATUS_ID} (live): set-processing (Set status to processing)`],
    [
      ['fix', STATUS_ID],
      'every option:\n  -status: in progress\n1. set-processing: Set status to processing\n  +status: processing\n2. ',
    ],
    [['fix', `schema-invalid:${LOGIN_CARD}`, '--option', '1', '--dry-run'], '+status: processing'],
  ])('%j shows, and writes nothing', (args, shown) => {
    const { bundle, root } = makeBundle(FAULTY)
    expect(cli(bundle, args).stdout).toContain(shown)
    expect(treeOf(bundle).entries.filter((path) => path.includes('.ouro-task-lint'))).toEqual([])
    expect(filesIn(root)).toEqual(FAULTY)
  })

  test('shows a move with the links that follow it', () => {
    const [{ diff }] = cliJson(makeBundle(MISNAMED).bundle, ['fix', MISNAMED_ID]).issue.options
    expect(diff).toContain(`-parent_task: Fix Login\n+parent_task: ${LOGIN}\n`)
    expect(diff).toContain(`move tasks/one-shots/Fix Login -> tasks/one-shots/${LOGIN}\n`)
  })

  test('says what an option uncovers', () => {
    const { bundle } = makeBundle({ [`${LOGIN}.md`]: cardIn('wip') })
    const { options } = cliJson(bundle, ['fix', `org-root-level-doc:${LOGIN}.md`]).issue
    expect(options.map((option) => option.uncovers)).toEqual([[STATUS_ID], []])
  })

  test('refuses a short id that names two issues', () => {
    const { bundle } = makeBundle({ [LOGIN_CARD]: fenced('kind: task') })
    expect(cli(bundle, ['fix', `schema-invalid:${LOGIN_CARD}`])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(STATUS_ID),
    })
  })

  test('--rule renames cards that link to each other and want one name, as one run', () => {
    const named = (other) => `${cardWith('created: 2026-03-30', `parent_task: ${KEYS}`)}\n[Other](${other})\n`
    const files = {
      'one-shots/Log In.md': named('log_in.md'),
      'one-shots/log_in.md': named('Log%20In.md'),
      [KEYS_CARD]: cardWith(),
    }
    const { bundle, root } = makeBundle(files)
    expect(cliJson(bundle, ['fix', '--rule', 'filename-not-canonical', '--option', '1']).issues).toEqual([])
    expect(filesIn(root)).toEqual({
      'one-shots/2026-03-30-0000-log-in.md': named('2026-03-30-0000-log-in-2.md'),
      'one-shots/2026-03-30-0000-log-in-2.md': named('2026-03-30-0000-log-in.md'),
      [KEYS_CARD]: cardWith(),
    })
    cli(bundle, ['undo'])
    expect(filesIn(root)).toEqual(files)
  })

  test.skipIf(isWindows)('an agent that pastes each suggested command into a shell reaches a clean board', () => {
    const odd = "one-shots/it's $(touch hit) `touch hit` \u001B[31m\n.md"
    const { root } = makeBundle(
      { ...FAULTY, [odd]: cardIn('wip'), 'one-shots/notes.md': '# Notes\n' },
      "Sam's agent.ouro",
    )
    const cwd = tempFolder()
    let output = cli(cwd, ['--root', root]).stdout
    for (let turn = 0; turn < 12 && !output.includes('health: clean'); turn++) {
      expect(output).not.toContain('\u001B')
      const [, command] = /^(?:next|apply): (.*)/m.exec(output)
      output = execSync(`${command} --fail-on never`, { cwd, encoding: 'utf8' })
    }
    expect(output).toContain('health: clean')
    expect(filesIn(cwd)).toEqual({})
  })
})

describe('board', () => {
  test('has the counts, the slugs and the health', () => {
    const { bundle } = makeBundle({
      ...FAULTY,
      ...many(14, cardIn('Processing')),
      [`one-shots/${KEYS}-old.md`]: cardIn('done'),
    })
    expect(cli(bundle, ['board'])).toMatchObject({
      status: 0,
      stdout: [
        '[Tasks] blocked:1 processing:14 collaborating:0 drafting:1 validating:0 paused:0',
        ` processing: ${[0, 1, 10, 11, 12, 13, 2, 3, 4, 5, 6, 7].map((n) => `fix-login-${n}`).join(', ')} (+2 more)`,
        ' blocked: renew-domain',
        ' terminal: done:1',
        ' health: 2 live, 2 migration\n',
      ].join('\n'),
    })
  })

  test('lists links and work directories as the board reads them', () => {
    const { bundle } = makeBundle({
      [LOGIN_CARD]: cardWith('title: Review PR #12', `depends_on: [${DOMAIN}]`),
      [`one-shots/${LOGIN}/plan.md`]: '# Plan\n',
      [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`, 'depends_on:', `- ${LOGIN}`),
    })
    expect(cliJson(bundle, ['board']).cards).toMatchObject([
      {
        stem: LOGIN,
        title: 'Review PR #12',
        parent: null,
        dependsOn: [],
        children: [KEYS],
        workDir: ['plan.md'],
        fields: { depends_on: `[${DOMAIN}]` },
      },
      { stem: KEYS, title: KEYS, parent: LOGIN, dependsOn: [LOGIN], children: [], workDir: null },
    ])
    expect(cli(bundle, ['board', '--full']).stdout).toContain(`    children: ${KEYS}\n    work directory: plan.md\n`)
  })
})

describe('explain', () => {
  test('lists the rules and shows one, with no board at hand', () => {
    expect(cli(tempFolder(), ['explain']).stdout).toMatch(/^link-cycle +live +Active cards form a /m)
    expect(cli(tempFolder(), ['explain', 'schema-invalid']).stdout).toContain(
      '-status: in progress\n+status: processing',
    )
  })

  test.each([
    [KEYS_CARD, `is a card: it says "kind: task". It is on the board.\nthe board reads:\n  kind: "task"`],
    [`tasks/${LOGIN_CARD}`, 'It is not on the board:'],
    ['tasks/one-shots/plan.md', 'is not a card: it has neither "kind: task" nor a type'],
    ['tasks/templates/card.md', 'is not a card: cards are directly in one-shots/ or ongoing/'],
  ])('says what %s is', (path, words) => {
    const { bundle } = makeBundle({ ...FAULTY, 'templates/card.md': cardWith() })
    expect(cli(bundle, ['explain', path])).toMatchObject({ status: 0, stdout: expect.stringContaining(words) })
  })
})
