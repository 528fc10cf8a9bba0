// A shared board over HTTP, with 100 ms added to each request.

import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createCard, listCards, updateCards } from 'ouro-task-lint'
import { makeBoard } from './boards.mjs'
import { CLI, median } from './measure.mjs'

const DELAY_MS = 100
const ROUNDS = 5
const SERVER = fileURLToPath(new URL('../test/sync/server.mjs', import.meta.url))
const SETTINGS = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0', 'commit.gpgSign=false']
const COMMANDS = {
  'claim --next': () => ['claim', '--next'],
  'set --note': (card, round) => ['set', card, `--note=Round ${round}.`],
  list: () => ['list'],
  sync: () => ['sync'],
}

const git = (cwd, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], { cwd, stdio: 'ignore' })

/** Another clone has published `unmerged` new cards, and has made `writes` more writes since. */
async function withTeam(scratch, { cards, unmerged = 0, writes = 0 }, work) {
  const folder = mkdtempSync(join(scratch, 'team-'))
  const { bundle } = makeBoard(join(folder, 'other'), cards)
  writeFileSync(join(bundle, 'tasks/.ouro-task-lint.yaml'), 'sync: origin\n')
  git(bundle, 'init', '--initial-branch=main')
  git(bundle, 'add', '--all')
  git(bundle, 'commit', '--no-verify', '--message=Start')
  git(folder, 'clone', '--bare', bundle, 'remote.git')
  git(bundle, 'remote', 'add', 'origin', join(folder, 'remote.git'))
  const other = { root: bundle, as: 'other' }
  const [{ stem }] = listCards(other, { ready: true }).cards
  const plan = Array.from({ length: unmerged }, (_, n) => ({ title: `Unmerged ${n}` }))
  if (unmerged > 0) createCard(other, { plan })
  for (let n = 0; n < writes; n++) updateCards(other, { cards: [`unmerged-${n}`], note: 'Earlier.' })

  const server = spawn(process.execPath, [SERVER, folder, DELAY_MS], { stdio: ['pipe', 'pipe', 'inherit'] })
  try {
    const [port] = await once(server.stdout, 'data')
    git(folder, 'clone', '--config=http.proxy=', 'remote.git', 'own')
    git(join(folder, 'own'), 'remote', 'set-url', 'origin', `http://127.0.0.1:${Number(port)}/remote.git`)
    work(folder, stem)
  } finally {
    server.kill()
  }
}

function measureOnce(folder, args) {
  const log = join(folder, 'requests.log')
  writeFileSync(log, '')
  const started = performance.now()
  execFileSync(process.execPath, [CLI, ...args], { cwd: join(folder, 'own') })
  const ms = performance.now() - started
  const requests = (readFileSync(log, 'utf8').match(/.+/g) ?? []).map((line) => JSON.parse(line))
  const count = (wanted) => requests.filter(({ kind }) => kind === wanted).length
  const bytes = (way) => requests.reduce((sum, request) => sum + request[way], 0)
  return [ms, count('fetch'), count('offer'), requests.length, bytes('sent'), bytes('received')]
}

export async function sync(scratch) {
  const teams = {
    '100 cards': { cards: 100 },
    '1,000 cards': { cards: 1000 },
    '1,000 cards, 200 unmerged, after 50 writes': { cards: 1000, unmerged: 200, writes: 50 },
  }
  console.log(
    `\n| with sync, and ${DELAY_MS} ms added to each request | ms | fetches | pushes | requests | bytes sent | bytes received |`,
  )
  console.log('| --- | --: | --: | --: | --: | --: | --: |')
  for (const [name, team] of Object.entries(teams))
    await withTeam(scratch, team, (folder, card) => {
      measureOnce(folder, ['sync'])
      for (const [command, argsFor] of Object.entries(COMMANDS)) {
        const rounds = Array.from({ length: ROUNDS }, (_, round) => measureOnce(folder, argsFor(card, round)))
        const medians = rounds[0].map((_, column) => Math.round(median(rounds.map((one) => one[column]))))
        console.log(`| \`${command}\`, ${name} | ${medians.map((one) => one.toLocaleString('en')).join(' | ')} |`)
      }
    })
}
