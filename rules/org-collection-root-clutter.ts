import { archiveOf, type Board } from '../src/board/board.js'
import { type Card, isReadme } from '../src/board/card.js'
import { stemsWithSlug } from '../src/board/lookup.js'
import { slugify, splitName, stemOf } from '../src/board/names.js'
import type { Collection } from '../src/card/format.js'
import { cardWith, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { Relocation } from '../src/fixers/relocation.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { folderOf, join, nameOf } from '../src/text/paths.js'
import { plural } from '../src/text/words.js'

export default defineRule({
  code: 'org-collection-root-clutter',
  category: 'migration',
  scope: 'collection',
  uniformOptions: true,
  summary: 'Markdown files with no frontmatter lie directly in a collection.',
  docs: `A collection gets one issue for all of them. \`README.md\` is not clutter.

Both options move each planning or doing doc, with its artifact folder, to the work directory of the card with its
slug; of several such cards, the nearest in time. The rest go, grouped by slug, to the archive (1) or to folders in the
collection (2).`,

  check({ board, collection }, report) {
    const docs = board.supportDocs.filter((path) => folderOf(path) === collection && isClutter(board, path))
    if (docs.length === 0) return
    report({
      description: `It holds ${plural(docs.length, 'support doc')} beside its cards, where the agent does not see them as any card's.`,
      options: () => [tidy(board, collection, docs, archiveOf(collection)), tidy(board, collection, docs, collection)],
    })
  },

  examples(): Example[] {
    const plan = '2026-03-30-0815-planning-fix-login'
    const doing = '2026-03-30-0830-doing-fix-login'
    return [
      {
        name: "A card's docs, and one with no card",
        files: {
          [LOGIN_CARD]: `${cardWith()}\n[Plan](${plan}.md)\n`,
          [`one-shots/${plan}.md`]: '# Plan\n',
          [`one-shots/${doing}.md`]: `[Log](${doing}/log.txt)\n`,
          [`one-shots/${doing}/log.txt`]: 'ok\n',
          'one-shots/2026-02-01-planning-dark-mode.md': '# Dark mode\n',
        },
        issues: ['org-collection-root-clutter:one-shots migration needs_review'],
        fixed: {
          [LOGIN_CARD]: `${cardWith()}\n[Plan](${LOGIN}/${plan}.md)\n`,
          [`one-shots/${plan}.md`]: null,
          [`one-shots/${doing}.md`]: null,
          [`one-shots/${doing}/log.txt`]: null,
          'one-shots/2026-02-01-planning-dark-mode.md': null,
          [`one-shots/${LOGIN}/${plan}.md`]: '# Plan\n',
          [`one-shots/${LOGIN}/${doing}.md`]: `[Log](${doing}/log.txt)\n`,
          [`one-shots/${LOGIN}/${doing}/log.txt`]: 'ok\n',
          'archive/one-shots/dark-mode/2026-02-01-planning-dark-mode.md': '# Dark mode\n',
        },
      },
      {
        name: 'A doc whose folder is named like its slug',
        files: { 'ongoing/notes.md': 'Notes.\n', 'ongoing/notes/a.txt': 'A.\n', 'ongoing/README.md': '# Ongoing\n' },
        issues: ['org-collection-root-clutter:ongoing migration needs_review'],
        fixed: {
          'ongoing/notes.md': null,
          'ongoing/notes/a.txt': null,
          'archive/ongoing/notes/notes.md': 'Notes.\n',
          'archive/ongoing/notes/notes/a.txt': 'A.\n',
        },
      },
    ]
  },
})

function isClutter(board: Board, path: string): boolean {
  const name = nameOf(path)
  if (!name.endsWith('.md') || name.startsWith('.') || isReadme(name) || board.config.ignores(path)) return false
  return !board.snapshot.read(path)?.frontmatter?.fenced
}

function tidy(board: Board, collection: Collection, docs: readonly string[], restTo: string): Fix {
  const relocation = new Relocation(board)
  const homes = docs.map((path) => {
    const stem = stemOf(nameOf(path))
    const name = splitName(stem).rest
    const slug = name.replace(/^(?:planning|doing)-(?=.)/, '')
    const card = nearestCard(board, stem, [slug, name])
    return { path, stem, card, folder: relocation.folderFor(card?.workDir ?? join(restTo, slugify(slug) || 'notes')) }
  })
  const destinations = new Set(homes.map((home) => home.folder))
  for (const { path, stem, folder } of homes) {
    relocation.moveInto(path, folder)
    const artifacts = join(collection, stem)
    const isOwn = kindOf(board.snapshot, artifacts) === 'folder' && !board.has(stem) && !destinations.has(artifacts)
    if (isOwn) relocation.moveInto(artifacts, folder)
  }
  const claimed = homes.filter((home) => home.card).length
  const parts = [
    claimed > 0 && `${plural(claimed, 'doc')} to work directories`,
    claimed < docs.length && `${plural(docs.length - claimed, 'doc')} with no card to ${restTo}/<slug>/`,
  ]
  return relocation.asFix(restTo === collection ? 'group' : 'archive', `Move ${parts.filter(Boolean).join(', and ')}`)
}

function nearestCard(board: Board, docStem: string, slugs: readonly string[]): Card | undefined {
  const minuteOf = (stem: string): number => {
    const { date, time = '0000' } = splitName(stem)
    return Date.parse(`${date}T${time.slice(0, 2)}:${time.slice(2)}Z`) || 0
  }
  const apart = (card: Card): number => Math.abs(minuteOf(card.stem) - minuteOf(docStem))
  const cards = slugs.flatMap((slug) => stemsWithSlug(board, slug)).flatMap((stem) => board.cardsWith(stem))
  return cards.sort((a, b) => apart(a) - apart(b))[0]
}
