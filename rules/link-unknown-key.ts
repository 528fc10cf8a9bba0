import { linksFrom, linksOf } from '../src/board/links.js'
import { stemsIn } from '../src/board/lookup.js'
import { stampOf } from '../src/board/names.js'
import { removeField } from '../src/card/edit.js'
import type { Field } from '../src/card/field.js'
import type { LinkKey } from '../src/card/format.js'
import { LINK_KEYS } from '../src/card/known-fields.js'
import { meaningAsList } from '../src/card/meaning.js'
import { cardIn, cardWith, DOMAIN, DOMAIN_CARD, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { CardContext, Example, Finding } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { addableLinks, addLinks, linkKeyMeantBy, nestedLinks, otherNamesOf } from '../src/fixers/unread-links.js'
import { truncatedList } from '../src/text/words.js'

export default defineRule({
  code: 'link-unknown-key',
  category: 'migration',
  uniformOptions: true,
  summary: 'A key such as `blocked_by` or `parent` names a card, but the board does not read it as a link.',
  docs: `The board reads links from \`depends_on\` and \`parent_task\` only. These keys are checked on active cards, in any letter
case and with any separator:

${LINK_KEYS.map((key) => `- for \`${key}\`: \`${otherNamesOf(key).join('`, `')}\``).join('\n')}

They, and the two keys themselves, are also looked for in a map on one line, such as \`metadata: {depends_on: [a]}\`.

There is no issue if the value names no card, if the link is there already, or if it would create a cycle, replace a
parent or point at a cancelled card. The option adds the link, and removes the key unless it says more than that.`,

  check(context, report) {
    const { active, frontmatter } = context.card
    if (!active) return
    for (const name of frontmatter.customNames) {
      const key = linkKeyMeantBy(name)
      const value = frontmatter.boardValue(name)
      const field = key || (typeof value === 'string' && value.startsWith('{')) ? frontmatter.field(name) : undefined
      // A value that the board cannot hold gets frontmatter-multiline first.
      if (!field?.visible || field.below === 'unread' || frontmatter.named(name).length > 1) continue
      const finding = key ? findingFor(context, field, key) : findingInMap(context, field)
      if (finding) report(finding)
    }
  },

  examples: () => [
    linked('A list of stems', 'blocked_by', ['blocked_by:', `- ${LOGIN}`], ['depends_on:', `- ${LOGIN}`]),
    linked(
      'A slug, beside a dependency',
      'blockedBy',
      ['depends_on:', `- ${DOMAIN}`, 'blockedBy: [fix-login]'],
      ['depends_on:', `- ${DOMAIN}`, `- ${LOGIN}`],
    ),
    linked(
      'A card and something else',
      'needs',
      ['needs:', `- ${LOGIN}`, '- a budget'],
      ['needs:', `- ${LOGIN}`, '- a budget', 'depends_on:', `- ${LOGIN}`],
    ),
    linked(
      'A stem among words',
      'blocker',
      [`blocker: until ${LOGIN} lands`],
      [`blocker: until ${LOGIN} lands`, 'depends_on:', `- ${LOGIN}`],
    ),
    linked(
      'Inside a map',
      'metadata',
      [`metadata: '{"depends_on":["${LOGIN}"]}'`],
      [`metadata: '{"depends_on":["${LOGIN}"]}'`, 'depends_on:', `- ${LOGIN}`],
    ),
    linked('A parent', 'parent', ['parent_task: null', `parent: "[[${LOGIN}]]"`], [`parent_task: ${LOGIN}`]),
    {
      name: 'Keys that add no link',
      files: {
        [KEYS_CARD]: cardWith(
          'dependencies: [openssl]',
          `related: ${LOGIN}`,
          `blocked_by: ${LOGIN}`,
          `after: ${DOMAIN}`,
        ),
        [LOGIN_CARD]: cardWith('depends_on:', `- ${KEYS}`, `blocked_by: ${KEYS}`),
        [`archive/${DOMAIN_CARD}`]: cardIn('cancelled'),
      },
      issues: [],
    },
  ],
})

function findingFor({ board, card }: CardContext, field: Field, key: LinkKey): Finding | undefined {
  const { frontmatter } = card
  const isPresent = (stem: string): boolean => linksOf(board, card, key).some((link) => link.target === stem)
  const { entries, comments, clear } = meaningAsList(field)
  const links = linksFrom(board, card, field, entries)
  const named = links.flatMap((link) => link.target ?? stemsIn(board, link.text).filter(stampOf))
  const stems = addableLinks(board, card, key, named)
  if (stems.length === 0) return undefined

  const saysMore =
    !clear ||
    comments.length > 0 ||
    links.some((link) => !link.target || !(isPresent(link.target) || stems.includes(link.target)))
  const names = truncatedList(stems)
  return {
    subject: field.key,
    at: field.inlineSpan,
    description: `${field.key} names ${names}; expected it in ${key}. The board shows no such link.`,
    options: () => [
      editCard(card, 'link', `${saysMore ? 'Add' : 'Move'} ${names} to ${key}`, () => [
        ...(saysMore ? [] : [removeField(frontmatter, field)]),
        ...addLinks(board, card, key, stems),
      ]),
    ],
  }
}

function findingInMap({ board, card }: CardContext, field: Field): Finding | undefined {
  const nested = nestedLinks(board, card, [field])
  if (nested.length === 0) return undefined
  const names = truncatedList(nested.flatMap(([, stems]) => stems))
  const keys = nested.map(([key]) => key).join(' and ')
  return {
    subject: field.key,
    at: field.inlineSpan,
    description: `${field.key} has a link to ${names} inside it; expected it in ${keys}. The board shows no such link.`,
    options: () => [
      editCard(card, 'link', `Add ${names} to ${keys}`, () =>
        nested.flatMap(([key, stems]) => addLinks(board, card, key, stems)),
      ),
    ],
  }
}

function linked(name: string, key: string, before: string[], after: string[]): Example {
  return {
    name,
    files: { [KEYS_CARD]: cardWith(...before), [LOGIN_CARD]: cardWith(), [DOMAIN_CARD]: cardWith() },
    issues: [`link-unknown-key:${KEYS_CARD}#${key} migration needs_review`],
    fixed: { [KEYS_CARD]: cardWith(...after) },
  }
}
