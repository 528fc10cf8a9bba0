// A repository whose branches are worked on through the library, and merged by real git.

import { appendFileSync } from 'node:fs'
import { createCard, finishMerge, updateCards } from '../../src/library/index.js'
import { CLI } from '../support/cli.js'
import { setClock } from '../support/clock.js'
import { filesIn } from '../support/files.js'
import { makeRepository } from '../support/git.js'

export const STAMP = '2026-04-01-1000'
export const active = (slug) => `one-shots/${STAMP}-${slug}.md`
export const archived = (slug) => `archive/${active(slug)}`

/** So long that git no longer recognises the card that gets it. */
export const LONG_NOTE = 'The cookie expired early, and now it does not. '.repeat(12)

export class Branches {
  readonly repo
  readonly board

  constructor({ driver = false, repo = makeRepository().with({ GIT_EDITOR: 'true' }).inProcess() } = {}) {
    this.repo = repo
    this.board = { root: repo.path('tasks'), as: 'agent-a' }
    setClock('2026-04-01T10:00:00Z')
    this.repo.write({ 'tasks/one-shots/.gitkeep': '', 'tasks/ongoing/.gitkeep': '' })
    if (!driver) return
    this.repo.write({ 'tasks/.gitattributes': '*.md merge=cards\n' })
    const command = `'${process.execPath}' '${CLI}' merge-driver %O %A %B %L %P`
    appendFileSync(this.repo.path('.git/config'), `[merge "cards"]\ndriver = ${JSON.stringify(command)}\n`)
  }

  new(card, ...fields) {
    createCard(this.board, { ...(typeof card === 'string' ? { title: card } : card), fields })
    return this
  }

  set(card, update) {
    updateCards(this.board, { cards: [card], ...(typeof update === 'string' ? { fields: [update] } : update) })
    return this
  }

  write(files) {
    this.repo.at('tasks').write(files)
    return this
  }

  commit() {
    this.repo.seed({})
    return this
  }

  /** Commits what there is, then one commit for each of `theirs` on `side`, and one on `main`. */
  diverge(ours, ...theirs) {
    this.commit().repo.git('switch', '--quiet', '--create', 'side')
    for (const work of theirs) {
      work(this)
      this.commit()
    }
    this.repo.git('switch', '--quiet', 'main')
    return this.apartFrom('side', ours)
  }

  /** Commits work that does not see a branch, as if that were in another clone. */
  apartFrom(branch, work) {
    const tip = this.repo.git('rev-parse', branch)
    this.repo.git('update-ref', '-d', `refs/heads/${branch}`)
    work(this)
    this.commit().repo.git('branch', branch, tip)
    return this
  }

  git(...args) {
    return this.repo.run('git', ...args)
  }

  merge(options = {}) {
    return finishMerge({ ...this.board, ...options })
  }

  get files() {
    return Object.fromEntries(
      Object.entries(filesIn(this.board.root, 'utf8')).filter(([path]) => !/\.git\w+$/.test(path)),
    )
  }
}
