import { linkedArchivedCards } from '../src/board/archived.js'
import { slugOf } from '../src/board/names.js'
import { COLLECTION_OF, oneOf, TERMINAL_STATUSES } from '../src/card/format.js'
import { cardIn, cardWith, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix, Options } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { CardContext, Example } from '../src/engine/rule.js'
import { keepingWords, setValue } from '../src/fixers/card-fix.js'
import { isStatusName, statusesFor } from '../src/fixers/guess-status.js'
import { moveCardFix } from '../src/moves/relocation.js'
import { unique } from '../src/text/collect.js'
import { quoted, truncatedList } from '../src/text/words.js'

const ARCHIVED = `archive/${LOGIN_CARD}`

export default defineRule({
  code: 'org-archived-unfinished',
  category: 'live',
  scope: 'archived',
  summary: 'An archived card is neither done nor cancelled.',
  docs: `Nobody sees it on the board, and a card that depends on it waits for ever. The archive is not searched: a lint checks
the archived cards that active cards link to, and \`--staged\`, \`--since\`, the hooks and the Action also those that the
change has edited. Moving an unfinished card to the archive as it is, with no link to it, is no issue.

The options move it back to its collection with its work directory, or finish it. Finishing comes first where the status
is another word for that, such as \`completed\`.`,

  check({ board, card }, report) {
    const field = card.frontmatter.field('status')
    const found = card.status
      ? `is ${card.status}`
      : field?.text
        ? `has the status ${quoted(field.text)}`
        : 'has no status'
    const linking = unique(board.once(linkedArchivedCards).get(card) ?? [])
    const effect =
      linking.length > 0 ? `, though it is linked from ${truncatedList(linking.map(({ stem }) => slugOf(stem)))}` : ''
    report({
      at: card.frontmatter === card.document.frontmatter ? field?.inlineSpan : undefined,
      description: `This archived card ${found}, expected done or cancelled; it is not on the board${effect}.`,
      links: linking.length > 0 ? linking.map(({ path }) => [path, card.path]) : undefined,
      options: () => optionsFor({ board, card }),
    })
  },

  examples: (): Example[] => [
    {
      ...dependedOn('A dependency that was edited back to an active status', 'processing'),
      fixed: { [ARCHIVED]: null, [LOGIN_CARD]: cardIn('processing') },
      others: { 'set-done': { [ARCHIVED]: cardIn('done') }, 'set-cancelled': { [ARCHIVED]: cardIn('cancelled') } },
    },
    {
      ...dependedOn("Another tracker's word for done", 'completed'),
      fixed: { [ARCHIVED]: cardIn('done') },
      others: {
        'set-cancelled': { [ARCHIVED]: cardIn('cancelled') },
        reopen: { [ARCHIVED]: null, [LOGIN_CARD]: cardIn('drafting') },
      },
    },
    { name: 'No active card links to it', files: { [ARCHIVED]: cardWith(), [KEYS_CARD]: cardWith() }, issues: [] },
  ],
})

function optionsFor({ board, card }: CardContext): Options {
  const collection = card.type ? COLLECTION_OF[card.type] : (card.place.collection ?? 'one-shots')
  const move = moveCardFix(board, card, collection, 'reopen', (path) => `Move it back to ${path}`)
  // Its fields cannot be edited until another issue is fixed, which it gets in a collection.
  if (card.state !== 'ok') return [move]
  const texts = card.frontmatter.field('status')?.texts ?? []
  const remarks = card.status ? [] : texts.filter((text) => !isStatusName(text))
  const set = (status: string): Fix => keepingWords(setValue(card, 'status', status), card, 'status', remarks)
  const likely = card.status ? [card.status, ...TERMINAL_STATUSES] : statusesFor(texts)
  const finish = likely.filter((status) => oneOf(TERMINAL_STATUSES, status)).map(set)
  const open = likely.find((status) => !oneOf(TERMINAL_STATUSES, status)) ?? 'drafting'
  const reopen: Fix = card.status
    ? move
    : { key: move.key, title: `${move.title}, as ${open}`, edits: () => [...set(open).edits(), ...move.edits()] }
  return open === likely[0] ? [reopen, ...finish] : [...finish, reopen]
}

function dependedOn(name: string, status: string): Example {
  return {
    name,
    files: { [ARCHIVED]: cardIn(status), [KEYS_CARD]: cardWith('depends_on:', `- ${LOGIN}`) },
    issues: [`org-archived-unfinished:${ARCHIVED} live needs_review`],
  }
}
