import { expect } from 'vitest'
import { makeClone } from '../worktrees/scene.js'

export const slugs = (cards) => cards.map(({ stem }) => stem.slice(16))
export const refusal = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) })

/** A person on main and an agent in a worktree, with the library's options for each. */
export function makeTeam(prepare = (main) => main) {
  const main = prepare(makeClone()).save()
  const tree = main.add('agent-a')
  return { main, tree, person: { root: main.root, as: 'ann' }, agent: { root: tree.root, as: 'agent-a' } }
}
