// One call, through each front end, on copies of one repository: the same result, warnings, refusal and files.

import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { OPERATIONS } from '../../src/app/operations/index.js'
import { shellWordsOf } from '../../src/app/shell-words.js'
import { cardIn, cardWith, LOGIN_CARD } from '../../src/engine/example.js'
import * as library from '../../src/library/index.js'
import { toolNameOf } from '../../src/report/calls.js'
import { REACHABLE } from '../../src/web/calls.js'
import { FAULTY, STATUS_ID } from '../support/boards.js'
import { cli } from '../support/cli.js'
import { filesIn, PROJECT, tempFolder, writeFiles } from '../support/files.js'
import { makeRepository, useEnvironment } from '../support/git.js'
import { connect } from '../support/mcp.js'
import { serve } from '../support/web.js'

const LOST = 'one-shots/2026-03-30-0700-lost.md'
const SPARE = 'one-shots/2026-03-30-0600-spare.md'
const TODO = join(PROJECT, 'test/fixtures/import/TODO.md')
const WARNING = 'no-such-rule'

const applied = (board, choice?) => {
  const { read, diff, after, ...plan } = library.planFixes(board, choice)
  return { ...plan, ...after, ...library.applyFixes(library.planFixes(board, choice)) }
}

/** The call; the same through the library; and what the tool's text must name, or the code of its refusal. */
const CASES = [
  [{ command: 'brief' }, (board) => library.brief(board), 'spare'],
  [{ command: 'list', ready: true }, (board) => library.listCards(board, { ready: true }), 'spare'],
  [
    { command: 'list', status: ['nonsense'] },
    (board) => library.listCards(board, { status: ['nonsense'] }),
    'invalid-input',
  ],
  [{ command: 'show', card: 'spare' }, (board) => library.showCard(board, 'spare'), SPARE],
  [
    { command: 'new', title: 'Next', body: 'Text' },
    (board) => library.createCard(board, { title: 'Next', body: 'Text' }),
    'run 2',
  ],
  [
    { command: 'set', cards: ['spare'], fields: ['status=done'], note: 'Text' },
    (board) => library.updateCards(board, { cards: ['spare'], fields: ['status=done'], note: 'Text' }),
    'run 2',
  ],
  [{ command: 'import', path: TODO }, (board) => library.importBoard(board, { path: TODO })],
  [
    { command: 'log', card: 'spare', limit: 1 },
    (board) => library.readLog(board, { card: 'spare', limit: 1 }),
    'priority -> high',
  ],
  [{ command: 'claim', next: true }, (board) => library.claimCard(board, { next: true }), 'claimed spare as agent-a'],
  [{ command: 'claim', card: 'nothing' }, (board) => library.claimCard(board, { card: 'nothing' }), 'not-found'],
  [{ command: 'done', cards: ['spare'] }, (board) => library.finishCards(board, { cards: ['spare'] }), 'run 2'],
  [
    { command: 'ask', card: 'spare', text: 'Why?' },
    (board) => library.askOnCard(board, { card: 'spare', text: 'Why?' }),
    'collaborating',
  ],
  [{ command: 'submit', card: 'spare' }, (board) => library.submitCard(board, { card: 'spare' }), 'validating'],
  [
    { command: 'reply', card: 'asked', text: 'Yes' },
    (board) => library.replyOnCard(board, { card: 'asked', text: 'Yes' }),
    'updated asked [processing',
  ],
  [
    { command: 'release', card: 'spare', note: 'Later' },
    (board) => library.releaseCard(board, { card: 'spare', note: 'Later' }),
    'run 2',
  ],
  [{ command: 'inbox' }, (board) => library.readInbox(board), 'questions:'],
  [
    { command: 'report', since: '2026-01-01' },
    (board) => library.buildReport(board, { since: '2026-01-01' }),
    '0 finished',
  ],
  [{ command: 'lint' }, (board) => library.lint(board), STATUS_ID],
  [{ command: 'fix', id: STATUS_ID }, (board) => ({ issue: library.previewFix(board, STATUS_ID) }), 'set-processing'],
  [{ command: 'fix', safe: true }, (board) => applied(board), 'run 2'],
  [
    { command: 'fix', rule: 'card-lost', option: 'restore' },
    (board) => applied(board, { rule: 'card-lost', option: 'restore' }),
    LOST,
  ],
  [{ command: 'undo' }, (board) => library.undo(board), 'undid run 1'],
  [{ command: 'undo', run: 7 }, (board) => library.undo({ ...board, run: 7 }), 'condition-failed'],
  [{ command: 'merge' }, (board) => library.finishMerge(board)],
  [{ command: 'sync' }, (board) => library.syncBoard(board)],
  [{ command: 'board' }, (board) => (({ text, ...json }) => json)(library.buildBoard(board))],
  [{ command: 'explain', code: 'link-cycle' }, () => ({ rule: library.explainRule('link-cycle') })],
  [{ command: 'explain', code: LOGIN_CARD }, (board) => library.explainFile(board, LOGIN_CARD)],
]

/** Gives a function that makes a copy, and gives its task root. */
function prepare() {
  const files = {
    ...FAULTY,
    [LOST]: cardIn('paused'),
    [SPARE]: cardWith(),
    'one-shots/2026-03-30-0500-asked.md': cardIn('collaborating', 'assignee: sam'),
    '.ouro-task-lint.yaml': `rules:\n  ${WARNING}: off\n`,
  }
  const repository = makeRepository()
  writeFiles(repository.path('tasks'), files)
  repository.git('add', '-A')
  repository.git('commit', '-m', 'Start')
  useEnvironment(repository.env)
  writeFiles(repository.path('tasks'), { [LOST]: '# Overwritten\n' })
  library.updateCards({ root: repository.top, as: 'agent-a' }, { cards: ['spare'], fields: ['priority=high'] })
  return () => {
    const top = tempFolder()
    cpSync(repository.top, top, { recursive: true })
    return join(top, 'tasks')
  }
}

/** Each front end runs in its own second, a write's tag is made by chance, and the brief names commands as its reader would type them. */
const comparable = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, one) => (key === 'text' && /^\[Tasks/.test(one) ? undefined : one))
      .replace(/\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)/g, 'TIME')
      .replace(/\d{4}-\d\d-\d\d-\d{4}(?=-next)/g, 'STAMP')
      .replace(/- \w+\.(\d+)\.\w+ (?=TIME)/g, '- STEP-$1 ')
      .replace(/@note\+=\w+/g, '@note'),
  )

function attempt(work) {
  try {
    return work()
  } catch ({ code, message }) {
    return { error: { code, message } }
  }
}

test('every operation has a case', () => {
  expect(new Set(CASES.map(([{ command }]) => command))).toEqual(new Set(OPERATIONS.map(({ name }) => name)))
})

test.each(CASES)('%j', async ({ command, ...args }, viaLibrary, named) => {
  const copy = prepare()
  const [byCommand, byLibrary, byTool] = [copy(), copy(), copy()]
  const { stdout } = cli(byCommand, [...shellWordsOf({ command, ...args }), '--as=agent-a', '--format=json'])
  const { version, root, dryRun, warnings, ...json } = comparable(JSON.parse(stdout))
  const {
    dryRun: _,
    warnings: ownWarnings,
    ...result
  } = comparable(attempt(() => viaLibrary({ root: byLibrary, as: 'agent-a' })))
  expect(result).toEqual(json)
  // previewFix gives the issue alone.
  if (!json.issue) expect(ownWarnings).toEqual(warnings)
  if (!json.error && !json.rule && command !== 'undo') expect(warnings).toContainEqual(expect.stringContaining(WARNING))
  expect(comparable(filesIn(byLibrary))).toEqual(comparable(filesIn(byCommand)))
  if (REACHABLE[command] && Object.keys(args).every((name) => REACHABLE[command].includes(name))) {
    const byPage = copy()
    const reply = await (await serve(byPage, { as: 'agent-a' })).call(command, args)
    expect(comparable(reply)).toEqual({ ...json, dryRun, warnings })
    expect(comparable(filesIn(byPage))).toEqual(comparable(filesIn(byCommand)))
  }
  if (!OPERATIONS.find(({ name }) => name === command).tool) return

  const sent = Object.fromEntries(Object.entries(args).map(([name, value]) => [toolNameOf(name), value]))
  const { text, isError } = await (await connect(byTool)).call(command, { ...sent, as: 'agent-a' })
  expect({ isError, code: json.error?.code }).toEqual({ isError: 'error' in json, code: isError ? named : undefined })
  expect(text).toContain(json.error?.message ?? named)
  expect(Array.from(text.matchAll(/^ ?warning: (.*)/gm), ([, warning]) => warning)).toEqual(warnings ?? [])
  expect(comparable(filesIn(byTool))).toEqual(comparable(filesIn(byCommand)))
})
