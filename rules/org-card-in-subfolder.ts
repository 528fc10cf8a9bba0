import { isCanonicalStem, stampOf } from '../src/board/names.js'
import { COLLECTION_OF } from '../src/card/format.js'
import { cardIn, cardWith, fenced, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { moveCardFix } from '../src/moves/relocation.js'

export default defineRule({
  code: 'org-card-in-subfolder',
  category: 'live',
  scope: 'in-subfolder',
  uniformOptions: true,
  summary: "A card is in a folder below a collection that is no card's work directory.",
  docs: `The board reads only the files directly in a collection. The card gets no other issue there. This one is migration if
the card is finished, or has no canonical name and is in what may be the work directory of a deleted card.

These are not searched: the work directory of any card, also an archived one; the artifact folder of a planning or doing
doc; \`templates\`, \`node_modules\`, a clone, and a folder whose name starts with \`.\` or \`_\`. A file without a canonical
name does not count if it is in the folder of another support doc, has no status, or has "template", "example", "sample" or
"fixture" in its path. A quoted card, and a copy of one that is on the board, are no issue.

The option moves the card, with its work directory, to the collection of its \`type\`.`,

  check({ board, card }, report) {
    const { folder } = card.place
    const collection = card.type ? COLLECTION_OF[card.type] : folder.slice(0, folder.indexOf('/'))
    const mayBeWorkFile = !isCanonicalStem(card.stem) && folder.split('/').some(stampOf)
    report({
      category: mayBeWorkFile || card.status === 'done' || card.status === 'cancelled' ? 'migration' : 'live',
      description: `Card in ${folder}/; expected it directly in ${collection}/. It is not on the board.`,
      options: () => [moveCardFix(board, card, collection, 'move', (path) => `Move it to ${path}`)],
    })
  },

  examples: (): Example[] => [
    {
      name: 'In a folder for its topic, with its work directory',
      files: { [`one-shots/auth/${LOGIN}.md`]: cardWith(), [`one-shots/auth/${LOGIN}/unit-1.md`]: cardWith() },
      issues: [`org-card-in-subfolder:one-shots/auth/${LOGIN}.md live needs_review`],
      fixed: {
        [`one-shots/auth/${LOGIN}.md`]: null,
        [`one-shots/auth/${LOGIN}/unit-1.md`]: null,
        [LOGIN_CARD]: cardWith(),
        [`one-shots/${LOGIN}/unit-1.md`]: cardWith(),
      },
    },
    nested('Several folders down', `ongoing/2026/q2/auth/${LOGIN}.md`, cardWith(), 'live'),
    nested('With a canonical name, among examples', `one-shots/examples/${LOGIN}.md`, cardWith(), 'live'),
    nested('In its own work directory', `one-shots/${LOGIN}/${LOGIN}.md`, cardWith(), 'live'),
    nested('A finished card', `one-shots/done/${LOGIN}.md`, cardIn('done'), 'migration'),
    {
      name: 'Work directories, artifacts, templates, quotations and copies',
      files: {
        [KEYS_CARD]: cardWith(),
        [`one-shots/${KEYS}/steps/${LOGIN}.md`]: cardWith(),
        [`one-shots/2026-03-30-0830-doing-keys/${LOGIN}.md`]: cardWith(),
        'one-shots/audit.md': fenced('kind: report'),
        'one-shots/audit/sample.md': cardWith(),
        'one-shots/templates/bug.md': cardWith(),
        'one-shots/docs/TASK_TEMPLATE.md': cardWith(),
        'one-shots/examples/bug.md': cardWith(),
        'one-shots/notes/research.md': fenced('type: ongoing', 'title: Research'),
        'one-shots/notes/format.md': `\`\`\`\n${cardWith()}\`\`\`\n`,
        [`one-shots/backup/${KEYS}.md`]: cardWith(),
      },
      issues: [],
    },
    {
      name: 'The work directory of an archived card',
      files: { [`archive/${KEYS_CARD}`]: cardIn('done'), [`one-shots/${KEYS}/${LOGIN}.md`]: cardWith() },
      issues: [`org-stranded-work-dir:one-shots/${KEYS} migration needs_review`],
    },
  ],
})

function nested(name: string, path: string, text: string, category: string): Example {
  return {
    name,
    files: { [path]: text },
    issues: [`org-card-in-subfolder:${path} ${category} needs_review`],
    fixed: { [path]: null, [LOGIN_CARD]: text },
  }
}
