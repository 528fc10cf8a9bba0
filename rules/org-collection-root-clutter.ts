import type { Board } from '../src/board/board.js'
import { type Card, isReadme } from '../src/board/card.js'
import { overwrittenCards } from '../src/board/history.js'
import { stemsWithSlug } from '../src/board/lookup.js'
import { isSupportDocStem, slugify, splitName, stemOf } from '../src/board/names.js'
import { archiveOf } from '../src/board/places.js'
import type { Collection } from '../src/card/format.js'
import { cardWith, fenced, LOGIN, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { asNewCard } from '../src/fixers/note-to-card.js'
import { Relocation } from '../src/moves/relocation.js'
import { kindOf } from '../src/snapshot/snapshot.js'
import { cached, groupBy, partitionPoint } from '../src/text/collect.js'
import { firstFree, folderOf, join, nameOf } from '../src/text/paths.js'
import { plural, truncatedList } from '../src/text/words.js'

/** For each slug, its cards in the order of their stamps. A daily task has thousands. */
const timelines = (): Map<string, { at: number; stem: string }[]> => new Map()

export default defineRule({
  code: 'org-collection-root-clutter',
  category: 'migration',
  scope: 'collection',
  uniformOptions: true,
  summary: 'Markdown files with no frontmatter are directly in a collection.',
  docs: `A collection gets one issue for all of them. \`README.md\` is not clutter.

The first two options move each planning or doing doc, with its artifact folder, to the work directory of the card with its
slug; of several such cards, the nearest in time. The rest go, grouped by slug, to the archive (1) or to folders in the
collection (2). If some are neither, the option \`make-cards\` makes each of those a card, with its text as the body, and
moves the others as (1) does.`,

  check({ board, collection }, report) {
    const docs = board.supportDocs.filter((path) => folderOf(path) === collection && isClutter(board, path))
    if (docs.length === 0) return
    report({
      description: `${plural(docs.length, 'support doc')} directly in the collection, expected in work directories; the board links no card to them.`,
      options: () => [
        moveDocs(board, collection, docs, archiveOf(collection)),
        moveDocs(board, collection, docs, collection),
        ...makeCards(board, collection, docs),
      ],
    })
  },

  examples(): Example[] {
    const plan = '2026-03-30-0815-planning-fix-login'
    const doing = '2026-03-30-0830-doing-fix-login'
    const withTheirCard = {
      [LOGIN_CARD]: `${cardWith()}\n[Plan](${LOGIN}/${plan}.md)\n`,
      [`one-shots/${plan}.md`]: null,
      [`one-shots/${doing}.md`]: null,
      [`one-shots/${doing}/log.txt`]: null,
      'one-shots/2026-02-01-planning-dark-mode.md': null,
      [`one-shots/${LOGIN}/${plan}.md`]: '# Plan\n',
      [`one-shots/${LOGIN}/${doing}.md`]: `[Log](${doing}/log.txt)\n`,
      [`one-shots/${LOGIN}/${doing}/log.txt`]: 'ok\n',
    }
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
        fixed: { ...withTheirCard, 'archive/one-shots/dark-mode/2026-02-01-planning-dark-mode.md': '# Dark mode\n' },
        others: {
          group: { ...withTheirCard, 'one-shots/dark-mode/2026-02-01-planning-dark-mode.md': '# Dark mode\n' },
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
        others: {
          group: { 'ongoing/notes.md': null, 'ongoing/notes/notes.md': 'Notes.\n' },
          'make-cards': {
            'ongoing/notes.md': null,
            'ongoing/notes/a.txt': null,
            'ongoing/2026-04-01-0000-notes.md': `${fenced('kind: task', 'type: ongoing', 'title: notes', 'status: drafting', 'created: 2026-04-01', 'updated: 2026-04-01')}\nNotes.\n`,
            'ongoing/2026-04-01-0000-notes/a.txt': 'A.\n',
          },
        },
      },
    ]
  },
})

function isClutter(board: Board, path: string): boolean {
  const name = nameOf(path)
  if (!name.endsWith('.md') || name.startsWith('.') || isReadme(name) || board.config.ignores(path)) return false
  return !board.snapshot.read(path)?.frontmatter?.fenced && !board.once(overwrittenCards).has(path)
}

/** None where each is a planning or doing doc, or belongs to a card. */
function makeCards(board: Board, collection: Collection, docs: readonly string[]): Fix[] {
  const isNote = (path: string): boolean =>
    !isSupportDocStem(stemOf(nameOf(path))) && !board.has(stemOf(nameOf(path))) && !!board.snapshot.read(path)?.editable
  const [notes, others] = [docs.filter(isNote), docs.filter((path) => !isNote(path))]
  if (notes.length === 0) return []
  const relocation = new Relocation(board)
  const fields = notes.flatMap((path) => {
    const { stem, edits } = asNewCard(board, collection, path)
    const folder = stemOf(path)
    if (stem === nameOf(folder)) return edits
    const free = firstFree(stem, '.md', (one) => !board.has(one)).name
    const moved = relocation.moveInto(path, collection, `${free}.md`)
    if (kindOf(board.snapshot, folder) === 'folder') relocation.mergeFolder(folder, stemOf(moved))
    return edits
  })
  const rest =
    others.length > 0 ? `. ${moveDocs(board, collection, others, archiveOf(collection), relocation).title}` : ''
  const title = `Make ${notes.length === 1 ? 'a card' : 'cards'} of ${truncatedList(notes.map(nameOf))}${rest}`
  return [{ key: 'make-cards', title, edits: () => [...fields, ...relocation.edits()] }]
}

function moveDocs(
  board: Board,
  collection: Collection,
  docs: readonly string[],
  restTo: string,
  relocation = new Relocation(board),
): Fix {
  const placements = docs.map((path) => {
    const stem = stemOf(nameOf(path))
    const name = splitName(stem).rest
    const slug = name.replace(/^(?:planning|doing)-(?=.)/, '')
    const card = nearestCard(board, stem, [slug, name])
    return { path, stem, card, folder: relocation.folderFor(card?.workDir ?? join(restTo, slugify(slug) || 'notes')) }
  })
  const destinations = new Set(placements.map((placement) => placement.folder))
  for (const { path, stem, folder } of placements) {
    relocation.moveInto(path, folder)
    const artifacts = join(collection, stem)
    const isOwn = kindOf(board.snapshot, artifacts) === 'folder' && !board.has(stem) && !destinations.has(artifacts)
    if (isOwn) relocation.moveInto(artifacts, folder)
  }
  const withCard = placements.filter((placement) => placement.card).length
  const parts = [
    withCard > 0 && `${plural(withCard, 'doc')} to work directories`,
    withCard < docs.length && `${plural(docs.length - withCard, 'doc')} with no card to ${restTo}/<slug>/`,
  ]
  return relocation.asFix(restTo === collection ? 'group' : 'archive', `Move ${parts.filter(Boolean).join(', and ')}`)
}

function minuteOf(stem: string): number {
  const { date, time = '0000' } = splitName(stem)
  return Date.parse(`${date}T${time.slice(0, 2)}:${time.slice(2)}Z`) || 0
}

/** Of the cards with one of these slugs, the nearest in time; of two as near, the earlier. */
function nearestCard(board: Board, docStem: string, slugs: readonly string[]): Card | undefined {
  const minute = minuteOf(docStem)
  const candidates = slugs.flatMap((slug) => {
    const timeline = cached(board.once(timelines), slug, () => {
      const byMinute = groupBy(stemsWithSlug(board, slug), minuteOf)
      return Array.from(byMinute, ([at, [stem]]) => ({ at, stem })).sort((a, b) => a.at - b.at)
    })
    const next = partitionPoint(timeline, ({ at }) => at < minute)
    return timeline.slice(Math.max(0, next - 1), next + 1)
  })
  const [nearest] = candidates.sort((a, b) => Math.abs(a.at - minute) - Math.abs(b.at - minute))
  return nearest && board.cardsWith(nearest.stem)[0]
}
