// Seeded boards: the same size gives the same bytes on any machine.

import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { Frontmatter } from '../dist/lib/src/card/frontmatter.js'
import { withWrite } from '../dist/lib/src/record/append.js'

const WORDS =
  'agent board cache deploy error fix index login mail memory network prompt queue retry review session sync token update voice'.split(
    ' ',
  )
const STATUSES = ['drafting', 'drafting', 'processing', 'validating', 'collaborating', 'paused', 'blocked']
const CADENCES = ['30m', '2h', '1d', '0 9 * * 1', '"*/15 * * * *"']

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
}

/** A card as `new` writes it, and then as `set` gives it its status. */
function recorded(draft, stem, status) {
  const write = { stem, by: 'agent-a', at: `${stem.slice(0, 10)}T09:00:00Z` }
  const made = withWrite(draft, { ...write, nonce: 'new' })
  if (status === 'drafting') return made
  return withWrite(withStatus(made, status), { ...write, nonce: 'set', seen: Frontmatter.read(made) })
}

const withStatus = (draft, status) => draft.replace('status: drafting', `status: ${status}`)

/**
 * Cards of about 1.4 KB. A tenth are ongoing with a cadence; of the one-shots, a fifth have a dependency, a tenth a
 * parent and a tenth a work directory. `kind` is healthy, legacy, broken (a typo in a link on each card) or cycle.
 */
export function makeBoard(bundle, size, { kind = 'healthy', archived = 0, dropped = 0, workFiles = 0 } = {}) {
  const random = xoroshiro128plus(size)
  const below = (limit) => uniformInt(random, 0, limit - 1)
  const pick = (items) => items[below(items.length)]
  const words = (count, separator = ' ') => Array.from({ length: count }, () => pick(WORDS)).join(separator)
  const stems = Array.from({ length: size + archived }, (_, n) => {
    const stamp = new Date(Date.UTC(2026, 0, 1, 0, n * 7)).toISOString().slice(0, 16).replace('T', '-').replace(':', '')
    return `${stamp}-${words(4, '-')}`
  })

  function dependency(n) {
    if (kind === 'cycle') return stems[(n + 1) % size]
    if (kind === 'broken') return stems[below(size)].slice(0, -1)
    return n > 0 && n % 5 === 1 ? stems[below(n)] : undefined
  }

  for (const [n, stem] of stems.entries()) {
    const ongoing = n % 10 === 9
    const folder = join(bundle, 'tasks', n < size ? '' : 'archive', ongoing ? 'ongoing' : 'one-shots')
    const waitsOn = dependency(n)
    const title = `${pick(['', 'Fix: ', '[ops] '])}${words(5)}`
    const status = n >= size ? 'done' : n >= size - dropped ? 'wip' : pick(STATUSES)
    const lines = [
      kind === 'legacy' ? 'child_tasks: []' : 'kind: task',
      `type: ${ongoing ? 'ongoing' : 'one-shot'}`,
      'category: general',
      `title: ${/[:[]/.test(title) ? JSON.stringify(title) : title}`,
      'status: drafting',
      `created: ${stem.slice(0, 10)}`,
      `updated: ${stem.slice(0, 10)}`,
      ongoing && `cadence: ${pick(CADENCES)}`,
      n % 10 === 3 && `parent_task: ${stems[below(n)]}`,
      waitsOn && `depends_on:\n- ${waitsOn}`,
    ].filter(Boolean)
    const steps = Array.from({ length: 6 }, () => `- [ ] ${words(8)}`).join('\n')
    const draft = `---\n${lines.join('\n')}\n---\n\n## scope\n\n${words(60)}\n\n${words(55)}\n\n${steps}\n`
    write(join(folder, `${stem}.md`), kind === 'legacy' ? withStatus(draft, status) : recorded(draft, stem, status))
    if (n < size && n % 10 === 0) {
      const count = 1 + Math.ceil((workFiles * 10) / size)
      for (let file = 0; file < count; file++) write(join(folder, stem, `unit-${file}.md`), `# Unit ${file}\n`)
    }
  }
  return { bundle, stems, firstCard: join(bundle, 'tasks/one-shots', `${stems[0]}.md`) }
}

/** Commits and packs a board, then stages a change to one card. */
export function stageOneChange({ bundle, firstCard }) {
  const settings = [
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@example.com',
    '-c',
    'gc.auto=0',
    '-c',
    'commit.gpgSign=false',
  ]
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: bundle, stdio: 'ignore' })
  git('init')
  git('add', '-A')
  git('commit', '--no-verify', '-m', 'Board')
  git('gc')
  appendFileSync(firstCard, '\nOne more line.\n')
  git('add', '-A')
}
