// A clone has one board, whichever worktree an import is run in.

import { expect, test } from 'vitest'
import { makeRepository } from '../support/git.js'
import { BEADS, bead, jsonLines } from './project.js'

function makeClone(files) {
  const main = makeRepository().seed({ 'tasks/one-shots/.gitkeep': '', ...files })
  main.git('worktree', 'add', '--quiet', '../side')
  return { main, side: main.at('../side') }
}

test('what another worktree imported gets no second card, and may be linked to', () => {
  const { main, side } = makeClone({ 'TODO.md': '- [ ] T001 Dig\n- [x] T002 Plan\n' })
  const [dig] = main.json('import', 'TODO.md').cards
  side.write({ 'TODO.md': '- [ ] T001 Dig\n- [x] T002 Plan\n- [ ] T003 Sow (depends on T001)\n' })
  expect(side.json('import', 'TODO.md')).toMatchObject({
    cards: [{ title: 'Sow', dependsOn: [dig.stem], ready: false }],
    skipped: [{ stem: dig.stem }, {}],
    warnings: [],
  })
  expect(side.cli('lint').status).toBe(0)
})

test('a source in another worktree is the same source, and is refused if git ignores it there', () => {
  const { main, side } = makeClone({ '.gitignore': '.beads/\n', 'TODO.md': '- [ ] Dig\n' })
  main.write({ [BEADS]: jsonLines(bead('a-1')) })
  expect(side.json('import', main.path('TODO.md'))).toMatchObject({
    cards: [{ fields: { imported_from: 'TODO.md' } }],
    warnings: [],
  })
  expect(side.cli('import', main.path(BEADS)).stderr).toContain('nothing was imported: git ignores')
})
