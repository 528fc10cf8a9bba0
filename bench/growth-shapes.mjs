// Ordinary boards that grow in one direction. The benchmark times them, and test/growth.test.ts checks their results.

const range = (size) => Array.from({ length: size }, (_, n) => n)
const stampAt = (ms) => new Date(ms).toISOString().slice(0, 16).replace('T', '-').replace(':', '')

/** The stem of the card made on day `n`, or `minutes` later. */
export const stemOn = (n, slug = `task-${n}`, minutes = 0) => `${stampAt(Date.UTC(2000, 0, 1 + n, 8, minutes))}-${slug}`

export const card = (lines = [], body = '', status = 'drafting') =>
  `${['---', 'kind: task', 'type: one-shot', `status: ${status}`, ...lines, '---'].join('\n')}\n${body}`

const pathOf = (stem) => `one-shots/${stem}.md`
const filesFor = (size, entriesOf) => Object.fromEntries(range(size).flatMap(entriesOf))
const list = (key, size, itemOf) => [`${key}:`, ...range(size).map((n) => `- ${itemOf(n)}`)]
const tasks = (size, text = card()) => filesFor(size, (n) => [[pathOf(stemOn(n)), text]])
const quotes = (size) => '> Said.\n\n'.repeat(size)

const HUB = pathOf(stemOn(-1, 'hub'))
const DONE = card([], '', 'done')
const CONFLICT = '<<<<<<< HEAD\nOne.\n=======\nTwo.\n>>>>>>> main\n\n'

/**
 * `size` is the full size. `fix` is a rule and an option to apply to all its issues, or 'safe'; without it the job is
 * a lint. `live` says that the job ends with live issues, and `atLimit` that a larger card would be too large to check.
 */
export const SHAPES = {
  dailyDocs: {
    name: 'daily cards of one slug, each with a planning doc',
    size: 1000,
    files: (size) =>
      filesFor(size, (n) => [
        [pathOf(stemOn(n, 'standup')), card()],
        [pathOf(stemOn(n, 'planning-standup', 15)), '# Plan\n'],
      ]),
  },
  sharedSlug: {
    name: 'cards of one slug, each depending on that slug',
    size: 3000,
    live: true,
    files: (size) => filesFor(size, (n) => [[pathOf(stemOn(n, 'standup')), card(['depends_on:', '- standup'])]]),
  },
  oneTitle: {
    name: 'cards with Chinese names and one title',
    size: 400,
    fix: ['filename-not-canonical', 'rename'],
    files: (size) =>
      filesFor(size, (n) => [
        [pathOf(`任务${String.fromCodePoint(0x4e00 + n)}`), card(['title: 周报', 'created: 2026-03-30'])],
      ]),
  },
  linkedNotes: {
    name: 'notes, each linking to the one before',
    size: 1000,
    fix: ['filename-not-canonical', 'rename'],
    files: (size) =>
      filesFor(size, (n) => [
        [pathOf(`meeting ${n}`), card(['created: 2026-03-30'], n ? `[Before](meeting%20${n - 1}.md)\n` : '')],
      ]),
  },
  indexPage: {
    name: 'done cards, listed on one index page',
    size: 1200,
    fix: ['org-not-archived', 'archive'],
    files: (size) => ({
      ...tasks(size, DONE),
      'README.md': range(size)
        .map((n) => `- [Task ${n}](${pathOf(stemOn(n))})\n`)
        .join(''),
    }),
  },
  conflictAboveQuotes: {
    name: 'block quotes below a conflict',
    size: 6400,
    atLimit: true,
    live: true,
    files: (size) => ({ [HUB]: card([], CONFLICT + quotes(size)) }),
  },
  linkAboveQuotes: {
    name: 'block quotes below a relative link',
    size: 6400,
    atLimit: true,
    fix: ['org-not-archived', 'archive'],
    files: (size) => ({ 'README.md': '# Tasks\n', [HUB]: `${DONE}[Up](../README.md)\n\n${quotes(size)}` }),
  },
  upperCase: {
    name: 'cards whose names differ from the canonical in letter case',
    size: 3000,
    files: (size) => filesFor(size, (n) => [[pathOf(stemOn(n, 'Task')), card()]]),
  },
  epicBySlug: {
    name: 'dependencies of one card, written as slugs',
    size: 3000,
    atLimit: true,
    fix: 'safe',
    files: (size) => ({ ...tasks(size), [HUB]: card(list('depends_on', size, (n) => `task-${n}`)) }),
  },
  epicInWords: {
    name: 'dependencies of one card, written in words',
    size: 3000,
    atLimit: true,
    fix: ['link-broken-dependency', 'remove'],
    files: (size) => ({ [HUB]: card(list('depends_on', size, (n) => `sign-off ${n}`)) }),
  },
  cancelledEpic: {
    name: 'cancelled dependencies of one card',
    size: 3000,
    atLimit: true,
    fix: ['link-cancelled-dependency', 'remove'],
    files: (size) => ({
      ...tasks(size, card([], '', 'cancelled')),
      [HUB]: card(list('depends_on', size, (n) => stemOn(n))),
    }),
  },
  rootCards: {
    name: 'cards in the task root, and as many broken links',
    size: 3000,
    live: true,
    files: (size) =>
      filesFor(size, (n) => [
        [`${stemOn(n, 'loose')}.md`, card()],
        [pathOf(stemOn(n)), card([`parent_task: ${stemOn(n, 'loose')}`])],
      ]),
  },
  rootParent: {
    name: 'children of one card in the task root, each linking to it',
    size: 3000,
    fix: ['link-broken-parent', 'move-card'],
    files: (size) => ({
      ...tasks(size, card([`parent_task: ${stemOn(-1, 'hub')}`], `[Parent](../${stemOn(-1, 'hub')}.md)\n`)),
      [`${stemOn(-1, 'hub')}.md`]: card(),
    }),
  },
  strandedDirs: {
    name: 'stranded work directories, each with a file name that is taken',
    size: 1000,
    fix: ['org-stranded-work-dir', 'move'],
    files: (size) =>
      filesFor(size, (n) => [
        [`archive/${pathOf(stemOn(n))}`, DONE],
        [`archive/one-shots/${stemOn(n)}/log.txt`, 'Older.\n'],
        [`one-shots/${stemOn(n)}/log.txt`, 'Newer.\n'],
      ]),
  },
}
