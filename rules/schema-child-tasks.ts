import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { mayCreateCycle } from '../src/board/cycles.js'
import { type Link, linksIn, linksOf } from '../src/board/links.js'
import { slugOf } from '../src/board/names.js'
import { removeField } from '../src/card/edit.js'
import { cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard, keepingWords, setValue } from '../src/fixers/card-fix.js'
import type { Edit } from '../src/snapshot/edits.js'
import { unique } from '../src/text/collect.js'
import { quoted, truncatedList } from '../src/text/words.js'

export default defineRule({
  code: 'schema-child-tasks',
  category: 'migration',
  summary: 'A card has the retired `child_tasks` field.',
  docs: `The board derives children from \`parent_task\`.

Removing the field is safe when it is empty, or every child in it names this card as its parent. Otherwise the options
set \`parent_task\` in the children that have none and then remove it, only remove it, or overwrite the children's other
parents too. An entry or a parent that would be lost is kept in the body of its card.`,

  check({ board, card }, report) {
    const { frontmatter } = card
    if (!frontmatter.field('child_tasks')) return
    const fields = frontmatter.named('child_tasks').filter((field) => field.visible)
    if (fields.length === 0) return
    const remove = editCard(card, 'remove', 'Remove child_tasks', () =>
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
      report({ at, description: 'Retired key child_tasks; the board ignores it.', fix: remove })
      return
    }
    report({
      at,
      description: `Retired key child_tasks; the board does not show this card as the parent of ${truncatedList(unrecorded.map((link) => quoted(link.text)))}.`,
      options() {
        const keeping = (fix: Fix, links: readonly Link[]): Fix =>
          keepingWords(
            fix,
            card,
            'child_tasks',
            links.map((link) => link.text),
          )
        const children = unique(unrecorded.flatMap((link) => cardsOf(link.target))).filter((child) =>
          canSetParent(board, card, child),
        )
        const adopt = (some: readonly Card[]): Fix => {
          const stems = new Set<string | undefined>(some.map(({ stem }) => stem))
          return keeping(
            setParents(card, some, remove),
            unrecorded.filter((link) => !stems.has(link.target)),
          )
        }
        // A child's own parent_task is what the board shows, so a retired field does not come before it.
        const free = children.filter((child) => parentsOf(child).length === 0)
        const overwrite = free.length < children.length ? [adopt(children)] : []
        return free.length > 0
          ? [adopt(free), keeping(remove, unrecorded), ...overwrite]
          : [keeping(remove, unrecorded), ...overwrite]
      },
    })
  },

  examples: (): Example[] => [
    {
      name: 'As older releases wrote it',
      files: { [LOGIN_CARD]: cardWith('child_tasks: []') },
      issues: [`schema-child-tasks:${LOGIN_CARD} migration safe`],
      fixed: { [LOGIN_CARD]: cardWith() },
    },
    {
      name: 'A child that names its parent',
      files: { [LOGIN_CARD]: cardWith('child_tasks:', `- ${KEYS}`), [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`) },
      issues: [`schema-child-tasks:${LOGIN_CARD} migration safe`],
      fixed: { [LOGIN_CARD]: cardWith() },
    },
    {
      name: 'A child with no parent, and an entry that is no card',
      files: {
        [LOGIN_CARD]: cardWith('child_tasks:', `- ${KEYS}`, '- write the docs'),
        [KEYS_CARD]: cardWith('parent_task: null'),
      },
      issues: [`schema-child-tasks:${LOGIN_CARD} migration needs_review`],
      fixed: {
        [LOGIN_CARD]: `${cardWith()}\nFormer child_tasks: write the docs\n`,
        [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`),
      },
      others: { remove: { [LOGIN_CARD]: `${cardWith()}\nFormer child_tasks: ${KEYS}, write the docs\n` } },
    },
    {
      name: 'A child with another parent',
      files: {
        [LOGIN_CARD]: cardWith('child_tasks:', `- ${KEYS}`),
        [KEYS_CARD]: cardWith(`parent_task: ${DOMAIN}`),
        [DOMAIN_CARD]: cardWith(),
      },
      issues: [`schema-child-tasks:${LOGIN_CARD} migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith()}\nFormer child_tasks: ${KEYS}\n` },
      others: {
        'overwrite-parents': {
          [LOGIN_CARD]: cardWith(),
          [KEYS_CARD]: `${cardWith(`parent_task: ${LOGIN}`)}\nFormer parent_task: ${DOMAIN}\n`,
        },
      },
    },
  ],
})

function canSetParent(board: Board, parent: Card, child: Card): boolean {
  return child.state === 'ok' && !mayCreateCycle(board, 'parent_task', child, parent.stem)
}

function parentsOf(child: Card): string[] {
  return child.frontmatter.field('parent_task')?.texts ?? []
}

function setParents(parent: Card, children: readonly Card[], remove: Fix): Fix {
  const verb = children.some((child) => parentsOf(child).length > 0) ? 'Overwrite' : 'Set'
  const setParent = (child: Card): readonly Edit[] =>
    keepingWords(setValue(child, 'parent_task', parent.stem), child, 'parent_task', parentsOf(child)).edits()
  return {
    key: `${verb.toLowerCase()}-parents`,
    title: `${verb} parent_task in ${truncatedList(children.map((child) => slugOf(child.stem)))}, then remove child_tasks`,
    edits: () => [...children.flatMap(setParent), ...remove.edits()],
  }
}
