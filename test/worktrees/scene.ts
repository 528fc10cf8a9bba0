import { mkdirSync, renameSync } from 'node:fs'
import { Checkout, makeRepository } from '../support/git.js'

export const stemOf = (slug) => `2026-03-01-0900-${slug}`
export const pathOf = (slug, folder = 'one-shots') => `tasks/${folder}/${stemOf(slug)}.md`

export function card(slug, fields = {}) {
  const all = { kind: 'task', type: 'one-shot', title: slug, status: 'drafting', created: '2026-03-01', ...fields }
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\n`)
  return `---\n${lines.join('')}---\n\nAbout ${slug}.\n`
}

/** A worktree whose cards are edited by hand. */
export class Tree extends Checkout {
  get root() {
    return this.path('tasks')
  }

  edit(slug, fields = {}) {
    return this.write({ [pathOf(slug)]: card(slug, fields) })
  }

  hold(slug, assignee, fields = {}) {
    return this.edit(slug, { status: 'processing', assignee, ...fields })
  }

  finish(slug, fields = {}) {
    this.edit(slug, { status: 'done', ...fields })
    mkdirSync(this.path('tasks/archive/one-shots'), { recursive: true })
    renameSync(this.path(pathOf(slug)), this.path(pathOf(slug, 'archive/one-shots')))
    return this
  }

  save() {
    return this.seed({})
  }

  /** Another worktree, on a new branch unless `options` say otherwise. */
  add(name, { at = `../${name}`, options = ['-b', name], from = 'HEAD' } = {}) {
    this.git('worktree', 'add', '--quiet', ...options, at, from)
    return new Tree(this.path(at), this.env)
  }
}

/** The main worktree of a clone that has committed a drafting card for each slug. */
export function makeClone(slugs = ['a', 'b', 'c'], ...initArgs) {
  const { top, env } = makeRepository(...initArgs).inProcess()
  const main = new Tree(top, env).write({ 'tasks/one-shots/.gitkeep': '' })
  for (const slug of slugs) main.edit(slug)
  return main.save()
}
