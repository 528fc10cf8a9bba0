// `brief` and `claim --next` beside other worktrees and stale branches.

import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { claimCard, replyOnCard, updateCards } from 'ouro-task-lint'
import { makeBoard } from './boards.mjs'
import { CLI, measure, printTable } from './measure.mjs'

const SETTINGS = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0', 'commit.gpgSign=false']

const git = (cwd, args, input) =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], { cwd, input, stdio: 'pipe' })
const commit = (top) => git(top, ['commit', '--all', '--no-verify', '--message=Claim'])

/** A card's text after a command, made on a board that has only that card. */
function written(scratch, name, text, update) {
  const root = mkdtempSync(join(scratch, 'card-'))
  mkdirSync(join(root, 'one-shots'))
  writeFileSync(join(root, 'one-shots', name), text)
  updateCards({ root, as: 'stale' }, { cards: [name], ...update })
  return readFileSync(join(root, 'one-shots', name), 'utf8')
}

/**
 * Each branch has written to one card, and every other one was fetched. Three in four were squashed into main, which then
 * wrote to the card again; the rest were abandoned.
 */
function addStaleBranches(scratch, bundle, count) {
  const folder = 'tasks/one-shots'
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`
  let marks = 0
  let main = 'refs/heads/main^0'
  const commitOf = (ref, name, text) =>
    `commit ${ref}\nmark :${++marks}\ncommitter bench <bench@example.com> ${1.7e9 + marks} +0000\n${data('Work')}` +
    `from ${main}\nM 100644 inline ${folder}/${name}\n${data(text)}`
  const onMain = (name, text) => {
    const stream = commitOf('refs/heads/main', name, text)
    main = `:${marks}`
    return stream
  }
  const names = readdirSync(join(bundle, folder)).filter((name) => name.endsWith('.md'))
  const stream = names.slice(-count).flatMap((name, n) => {
    const text = written(scratch, name, readFileSync(join(bundle, folder, name), 'utf8'), { note: 'Started.' })
    const branch = commitOf(`refs/${n % 2 ? 'heads' : 'remotes/origin'}/stale-${n}`, name, text)
    if (n % 8 < 2) return branch
    return [branch, onMain(name, text), onMain(name, written(scratch, name, text, { note: 'Merged.' }))]
  })
  git(bundle, ['fast-import', '--quiet'], stream.join(''))
  git(bundle, ['reset', '--hard'])
  // As in the clones that it is compared with. On a branch that is a day old, the brief also looks for quiet claims.
  git(bundle, ['commit', '--allow-empty', '--no-verify', '--message=Today'])
}

/** Each worktree holds four claims, and has committed two of them. */
function makeClone(scratch, { cards = 1000, worktrees = 0, branches = 0, claims = 4 }) {
  const folder = mkdtempSync(join(scratch, 'clone-'))
  const { bundle } = makeBoard(join(folder, 'main'), cards)
  git(bundle, ['init', '--initial-branch=main'])
  git(bundle, ['add', '--all'])
  commit(bundle)
  if (branches > 0) addStaleBranches(scratch, bundle, branches)
  git(bundle, ['gc'])
  for (let n = 0; n < worktrees; n++) {
    const top = join(folder, `agent-${n}`)
    git(bundle, ['worktree', 'add', top])
    for (let count = 1; count <= claims; count++) {
      claimCard({ root: top, as: `agent-${n}` }, { next: true })
      if (count === claims / 2) commit(top)
    }
  }
  return bundle
}

const brief = (name, cwd, more) => ({ name, cwd, args: [CLI, 'brief'], ...more })

export function worktrees(scratch) {
  const clones = Object.entries({
    'no other worktree': makeClone(scratch, {}),
    '8 worktrees that hold claims': makeClone(scratch, { worktrees: 8 }),
    '200 stale branches': makeClone(scratch, { branches: 200 }),
  })
  const claim = (name, cwd) => ({
    name,
    cwd,
    args: [CLI, 'claim', '--next'],
    before: () => spawnSync(process.execPath, [CLI, 'undo'], { cwd }),
  })
  printTable(
    '`brief` on 1,000 cards, with',
    measure(
      clones.map((clone) => brief(...clone)),
      21,
    ),
  )
  printTable(
    '`claim --next` on 1,000 cards, with',
    measure(
      clones.map((clone) => claim(...clone)),
      15,
    ),
  )
}

/** A worktree's first command finds the caches of the clone, and none of its own. */
export function largeClones(scratch) {
  const jobs = [1, 10].flatMap((times) => {
    const bundle = makeClone(scratch, { cards: 1000 * times, branches: 200 * times })
    const top = join(bundle, '../new')
    git(bundle, ['worktree', 'add', top])
    const forget = () => rmSync(join(bundle, '.git/worktrees/new/.ouro-task-lint'), { recursive: true, force: true })
    const size = `${(1000 * times).toLocaleString('en')} cards and ${(200 * times).toLocaleString('en')} branches`
    return [brief(`a later command, ${size}`, top), brief(`the first, ${size}`, top, { before: forget })]
  })
  printTable('`brief` in a new worktree', measure(jobs, 7))
  const crowded = makeClone(scratch, { cards: 10_000, worktrees: 30, claims: 1 })
  printTable('`brief` on 10,000 cards, with', measure([brief('30 worktrees', crowded)], 3))
}

/** It runs after every edit, so it may read the board only when that has changed. */
export function afterEdit(scratch) {
  const main = makeClone(scratch, { worktrees: 8 })
  const cwd = join(main, '../agent-0')
  const { stem } = claimCard({ root: cwd }, { next: true }).card
  const input = JSON.stringify({ cwd, tool_input: { file_path: 'src/main.js' } })
  const job = { cwd, args: [CLI, 'after-edit', '--agent=claude'], input }
  const floor = { name: 'floor', cwd, args: [fileURLToPath(new URL('floor.cjs', import.meta.url))] }
  const title = '`after-edit` of a file outside the board, on 1,000 cards and 8 worktrees'
  printTable(title, measure([floor, { ...job, name: 'nothing has changed' }], 21))
  const before = () => replyOnCard({ root: main, as: 'ann' }, { card: stem, text: 'A note.' })
  printTable(title, measure([floor, { ...job, name: 'the first edit after a change', before }], 7))
}
