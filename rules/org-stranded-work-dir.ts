import { archiveOf } from '../src/board/places.js'
import { cardIn, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { Relocation } from '../src/moves/relocation.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { join, nameOf } from '../src/text/paths.js'

export default defineRule({
  code: 'org-stranded-work-dir',
  category: 'migration',
  scope: 'collection',
  uniformOptions: true,
  summary: 'A folder in a collection or its archive has the stem of a card that is elsewhere.',
  docs: `The option moves it to its card. If the card has a work directory there, the two are merged and nothing is overwritten.

It is live in a commit that adds files here which the \`.gitignore\` of that work directory ignores.`,

  check({ board, collection }, report) {
    const foldersIn = (folder: string): string[] => {
      const listing = board.snapshot.list(folder)
      return [...listing.keys()].filter((name) => listing.get(name) === 'folder').map((name) => join(folder, name))
    }
    // A reopened card's. Asking for the others would read the archive.
    const archived = foldersIn(archiveOf(collection)).filter((path) => !kindOf(board.snapshot, `${path}.md`))
    for (const target of [...foldersIn(collection).sort(), ...archived.sort()]) {
      const cards = board.cardsWith(nameOf(target))
      const [card] = cards
      // git has no empty folders, and the disk and a commit must agree.
      if (!card || cards.some((one) => one.workDir === target) || board.snapshot.list(target).size === 0) continue
      report({
        target,
        description: `Work directory apart from its card, expected at ${card.workDir}; the board does not list these files.`,
        options() {
          const relocation = new Relocation(board)
          relocation.mergeFolder(target, card.workDir)
          return [relocation.asFix('move', `Move it to ${card.workDir}`)]
        },
      })
    }
  },

  examples(): Example[] {
    const left = `one-shots/${LOGIN}`
    const files = { [`archive/${LOGIN_CARD}`]: cardIn('done'), [`${left}/log.txt`]: 'Newer.\n' }
    const issues = [`org-stranded-work-dir:${left} migration needs_review`]
    return [
      {
        name: 'Left behind by archiving',
        files,
        issues,
        fixed: { [`${left}/log.txt`]: null, [`archive/${left}/log.txt`]: 'Newer.\n' },
      },
      {
        name: 'Left behind by reopening',
        files: { [LOGIN_CARD]: cardIn('paused'), [`archive/${left}/log.txt`]: 'Newer.\n' },
        issues: [`org-stranded-work-dir:archive/${left} migration needs_review`],
        fixed: { [`archive/${left}/log.txt`]: null, [`${left}/log.txt`]: 'Newer.\n' },
      },
      {
        name: 'The card has a file of that name already',
        files: { ...files, [`archive/${left}/Log.txt`]: 'Older.\n' },
        issues,
        fixed: { [`${left}/log.txt`]: null, [`archive/${left}/log-2.txt`]: 'Newer.\n' },
      },
    ]
  },
})
