import { cardWith, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import { brokenLinks } from '../src/fixers/broken-links.js'

export default defineRule({
  code: 'link-broken-parent',
  category: 'live',
  summary: '`parent_task` is not the stem of any card.',
  docs: 'It is checked and fixed as `link-broken-dependency` is.',

  check({ board, card }, report) {
    for (const finding of brokenLinks(board, card, 'parent_task', 'the card has no parent on the board'))
      report(finding)
  },

  examples: () => [
    {
      name: 'A wikilink, as Obsidian writes it',
      files: { [KEYS_CARD]: cardWith(`parent_task: "[[${LOGIN}]]"`), [LOGIN_CARD]: cardWith() },
      issues: [`link-broken-parent:${KEYS_CARD}#[[${LOGIN}]] live safe`],
      fixed: { [KEYS_CARD]: cardWith(`parent_task: "${LOGIN}"`) },
    },
    {
      name: 'The nearest stem would create a cycle',
      files: { [KEYS_CARD]: cardWith('parent_task: fix-logn'), [LOGIN_CARD]: cardWith(`parent_task: ${KEYS}`) },
      issues: [`link-broken-parent:${KEYS_CARD}#fix-logn live needs_review`],
      fixed: { [KEYS_CARD]: `${cardWith('parent_task: null')}\nFormer parent_task: fix-logn\n` },
    },
  ],
})
