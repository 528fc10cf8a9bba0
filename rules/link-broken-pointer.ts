import type { Board } from '../src/board/board.js'
import type { Card } from '../src/board/card.js'
import { spanOf } from '../src/card/markdown.lazy.js'
import { cardWith, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { optionKey } from '../src/engine/option-keys.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard, keepingWords } from '../src/fixers/card-fix.js'
import { mayExist, type RelativeLink, relativeLinksIn, rewriteHref } from '../src/moves/relative-links.js'
import { walk } from '../src/snapshot/snapshot.js'
import { cached, groupBy, unique } from '../src/text/collect.js'
import { foldName, nameOf } from '../src/text/paths.js'
import { replace, type Splice } from '../src/text/splice.js'
import { quoted } from '../src/text/words.js'

const MAX_GUESSES = 4

/** For each work directory, its entries by folded name. */
const workDirIndexes = (): Map<string, Map<string, string[]>> => new Map()

export default defineRule({
  code: 'link-broken-pointer',
  category: 'migration',
  summary: "A relative link in an active card's body points at nothing.",
  docs: `Links that leave the task root are not checked. The options are each file of that name in the card's work directory,
and turning the link into its text, which keeps the address at the top of the body.`,

  check({ board, card }, report) {
    if (!card.active) return
    const broken = relativeLinksIn(board.snapshot, card.path, card.document).filter(
      (link) => !mayExist(board.snapshot, link) && !isProse(link),
    )
    for (const [path, links] of groupBy(broken, (link) => link.path)) {
      const pointAt = (target: string): Fix =>
        editCard(card, optionKey('use', target.slice(card.workDir.length)), `Point it at ${target}`, () =>
          links.map((link) => replace(link.destination, rewriteHref(card.document, link, card.path, target))),
        )
      report({
        subject: path,
        at: links[0].destination,
        description: `Broken link to ${quoted(links[0].node.url)}; there is no such file.`,
        options: () => [
          ...filesWithSameName(board, card, path).map(pointAt),
          keepingWords(
            editCard(card, 'unlink', 'Unlink it', () => links.flatMap(unlink)),
            card,
            'link',
            unique(links.flatMap(({ node }) => (node.title ? [node.url, node.title] : node.url))),
          ),
        ],
      })
    }
  },

  examples: (): Example[] => [
    {
      name: 'A doc that moved into the work directory',
      files: { [LOGIN_CARD]: `${cardWith()}\nSee [the plan](plan.md).\n`, [`one-shots/${LOGIN}/plan.md`]: '# Plan\n' },
      issues: [`link-broken-pointer:${LOGIN_CARD}#one-shots/plan.md migration needs_review`],
      fixed: { [LOGIN_CARD]: `${cardWith()}\nSee [the plan](${LOGIN}/plan.md).\n` },
      others: { unlink: { [LOGIN_CARD]: `${cardWith()}\nFormer link: plan.md\n\nSee the plan.\n` } },
    },
    {
      name: 'A missing file, among links that are not checked',
      files: {
        [LOGIN_CARD]: `${cardWith()}\n[*Gone*](x.png) ![too](x.png) [a](#a) [b](../../src/b.ts) [c](https://example.com)\n`,
      },
      issues: [`link-broken-pointer:${LOGIN_CARD}#one-shots/x.png migration needs_review`],
      fixed: {
        [LOGIN_CARD]: `${cardWith()}\nFormer link: x.png\n\n*Gone* too [a](#a) [b](../../src/b.ts) [c](https://example.com)\n`,
      },
    },
  ],
})

/** `[Update]: shipped` is a link definition only to a parser. */
function isProse({ node }: RelativeLink): boolean {
  return node.type === 'definition' && !/[./]\w/.test(node.url)
}

function filesWithSameName(board: Board, card: Card, path: string): string[] {
  const byName = cached(board.once(workDirIndexes), card.workDir, (folder) => {
    const entries = Array.from(walk(board.snapshot, folder), ([entry]) => entry)
    return groupBy(entries.sort(), (entry) => foldName(nameOf(entry)))
  })
  return byName.get(foldName(nameOf(path)))?.slice(0, MAX_GUESSES) ?? []
}

/** Removes the markup around a link's text, which may hold a broken image of its own. */
function unlink({ node, span, offset }: RelativeLink): Splice[] {
  if (node.type !== 'link') return [replace(span, node.type === 'image' ? (node.alt ?? '') : '')]
  const last = node.children.at(-1)
  const textEnd = last ? spanOf(last).end + offset : span.start + 1
  return [replace({ start: span.start, end: span.start + 1 }, ''), replace({ start: textEnd, end: span.end }, '')]
}
