import { archiveOf } from '../src/board/places.js'
import { COLLECTION_OF } from '../src/card/format.js'
import { cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { moveCardFix } from '../src/moves/relocation.js'

export default defineRule({
  code: 'org-root-level-doc',
  category: 'migration',
  scope: 'in-root',
  uniformOptions: true,
  summary: 'A card, or a file with both `title` and `status`, is directly in the task root.',
  docs: 'It gets no other issue there. The options move it to the collection of its `type` (1), or to the archive (2).',

  check({ board, card }, report) {
    const collection = COLLECTION_OF[card.type ?? 'one-shot']
    const moveTo = (folder: string, key: string): Fix =>
      moveCardFix(board, card, folder, key, (path) => `Move it to ${path}`)
    report({
      description: card.frontmatter.meansCard
        ? `Card in the task root; expected it in ${collection}/. It is not on the board.`
        : 'File with a title and a status in the task root; expected it in a collection or the archive.',
      options: () => [moveTo(collection, 'move'), moveTo(archiveOf(collection), 'archive')],
    })
  },

  examples(): Example[] {
    const plan = fenced('title: Plan', 'status: open')
    return [
      {
        name: 'A card',
        files: { [`${LOGIN}.md`]: cardWith() },
        issues: [`org-root-level-doc:${LOGIN}.md migration needs_review`],
        fixed: { [`${LOGIN}.md`]: null, [LOGIN_CARD]: cardWith() },
        others: { archive: { [`${LOGIN}.md`]: null, [`archive/${LOGIN_CARD}`]: cardWith() } },
      },
      {
        name: "A doc with a title and a status, named like one of the board's folders",
        files: { 'templates.md': plan, 'templates/one-shot.md': cardWith(), 'notes.md': fenced('title: Notes') },
        issues: ['org-root-level-doc:templates.md migration needs_review'],
        fixed: { 'templates.md': null, 'one-shots/templates.md': plan },
        others: { archive: { 'templates.md': null, 'archive/one-shots/templates.md': plan } },
      },
    ]
  },
})
