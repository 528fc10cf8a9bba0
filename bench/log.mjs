// `log` on a board with a long history.

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { makeBoard } from './boards.mjs'
import { CLI, measure, printTable } from './measure.mjs'

const CARDS = 1000
const COMMITS = 5000

/** Each card is added by a commit at the time in its stem. The other commits add a note each, from then until now. */
function commitHistory({ bundle, stems }) {
  const cards = stems.map((stem, n) => {
    const path = `tasks/${n % 10 === 9 ? 'ongoing' : 'one-shots'}/${stem}.md`
    return { path, text: readFileSync(join(bundle, path), 'utf8') }
  })
  const madeAt = (n) => Date.UTC(2026, 0, 1, 0, n * 7)
  const interval = (Date.now() - madeAt(CARDS)) / (COMMITS - CARDS)
  const commits = Array.from({ length: COMMITS }, (_, n) => {
    const card = cards[n < CARDS ? n : (n * 7919) % CARDS]
    const time = new Date(n < CARDS ? madeAt(n) : madeAt(CARDS) + (n - CARDS) * interval)
    if (n >= CARDS) card.text += `\n> **agent-a**, ${time.toISOString()}:\n> Step ${n}\n`
    const header = `commit refs/heads/main\ncommitter agent-a <a@example.com> ${Math.floor(time / 1000)} +0000\ndata 0\n`
    return `${header}M 644 inline ${card.path}\ndata ${Buffer.byteLength(card.text)}\n${card.text}\n`
  })
  const git = (args, input) => execFileSync('git', args, { cwd: bundle, input })
  git(['init', '--quiet', '--initial-branch=main'])
  git(['fast-import', '--quiet'], commits.join(''))
  git(['reset', '--quiet', '--hard'])
}

export function log(scratch) {
  const board = makeBoard(mkdtempSync(join(scratch, 'bundle-')), CARDS)
  commitHistory(board)
  const job = (name, ...args) => ({ name, cwd: board.bundle, args: [CLI, 'log', ...args] })
  const jobs = [
    { name: 'floor', cwd: board.bundle, args: [fileURLToPath(new URL('floor.cjs', import.meta.url))] },
    job('`log`'),
    job('`log --since yesterday`', '--since=yesterday'),
    // Both are as old as the history. git searches a folder from its first name on.
    job('`log <card>`, the 10th card', board.stems[10].slice(16)),
    job('`log <card>`, the 500th card', board.stems[500].slice(16)),
  ]
  printTable('1,000 cards with 5,000 commits', measure(jobs, 11))
}
