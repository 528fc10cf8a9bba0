import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { mayCreateCycle } from '../src/board/cycles.js'
import { linksIn, linksOf } from '../src/board/links.js'
import { slugOf } from '../src/board/names.js'
import { removeField, setField } from '../src/card/edit.js'
import { cardWith, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import { editCard } from '../src/fixers/card-fix.js'
import { spliceEdits } from '../src/snapshot/edits.js'
import { unique } from '../src/text/collect.js'
import { quoted, truncatedList } from '../src/text/words.js'

export default defineRule({
  code: 'schema-child-tasks',
  category: 'migration',
  summary: 'A card has the retired `child_tasks` field.',
  docs: `The runtime derives children from \`parent_task\`.

Dropping the field is safe when it is empty, or every child in it names this card as its parent. Otherwise the options
set the children's \`parent_task\` and then drop it, or only drop it.`,

  check({ board, card }, report) {
    const { frontmatter } = card
    if (!frontmatter.field('child_tasks')) return
    const fields = frontmatter.named('child_tasks').filter((field) => field.visible)
    if (fields.length === 0) return
    const drop = editCard(card, 'drop', 'Drop child_tasks', () =>
      fields.map((field) => removeField(frontmatter, field)),
    )
    const cardsOf = (stem: string | undefined): readonly Card[] => (stem ? board.cardsWith(stem) : [])
    const isChild = (child: Card): boolean =>
      linksOf(board, child, 'parent_task').some((link) => link.target === card.stem)
    const unrecorded = fields
      .flatMap((field) => linksIn(board, card, field))
      .filter((link) => !cardsOf(link.target).some(isChild))

    const at = fields[0]?.inlineSpan
    if (unrecorded.length === 0) {
      report({ at, description: 'child_tasks is retired, and the runtime ignores it.', fix: drop })
      return
    }
    report({
      at,
      description: `child_tasks is retired, so the agent does not see this card as the parent of ${truncatedList(unrecorded.map((link) => quoted(link.text)))}.`,
      options() {
        const children = unique(unrecorded.flatMap((link) => cardsOf(link.target))).filter((child) =>
          canAdopt(board, card, child),
        )
        return [...(children.length > 0 ? [adopt(card, children, drop)] : []), drop]
      },
    })
  },

  examples: () => [
    {
      name: 'As older releases wrote it',
      files: { [LOGIN_CARD]: cardWith('child_tasks: []') },
      issues: [`schema-child-tasks:${LOGIN_CARD} migration safe`],
      fixed: { [LOGIN_CARD]: cardWith() },
    },
    ...[LOGIN, 'null'].map((parent) => ({
      name: `A child whose parent_task is ${parent}`,
      files: { [LOGIN_CARD]: cardWith('child_tasks:', `- ${KEYS}`), [KEYS_CARD]: cardWith(`parent_task: ${parent}`) },
      issues: [`schema-child-tasks:${LOGIN_CARD} migration ${parent === LOGIN ? 'safe' : 'needs_review'}`],
      fixed: { [LOGIN_CARD]: cardWith(), [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`) },
    })),
  ],
})

function canAdopt(board: Board, parent: Card, child: Card): boolean {
  return child.state === 'ok' && !mayCreateCycle(board, 'parent_task', child, parent.stem)
}

function adopt(parent: Card, children: readonly Card[], drop: Fix): Fix {
  const verb = children.some((child) => child.frontmatter.intendedValue('parent_task')) ? 'Overwrite' : 'Set'
  return {
    key: `${verb.toLowerCase()}-parents`,
    title: `${verb} parent_task in ${truncatedList(children.map((child) => slugOf(child.stem)))}, then drop child_tasks`,
    edits: () => [
      ...children.flatMap((child) => spliceEdits(child.path, setField(child.frontmatter, 'parent_task', parent.stem))),
      ...drop.edits(),
    ],
  }
}
