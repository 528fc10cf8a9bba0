import fc from 'fast-check'
import { DOMAIN, KEYS, LOGIN } from '../../src/engine/example.js'

export function seeded(runs) {
  return { seed: Number(process.env.PROPERTY_SEED ?? 20260330), numRuns: Number(process.env.PROPERTY_RUNS ?? runs) }
}

const oneOf = (...values) => fc.constantFrom(...values)
const sometimes = (arbitrary, freq = 2) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(''), weight: freq })

const stem = oneOf(LOGIN, KEYS, DOMAIN, 'Old Name', 'old-name', `${LOGIN} 2`)
const mention = fc.oneof(stem, stem, oneOf('fix-login', `${KEYS}.md`, `[[${DOMAIN}]]`, 'nothing-like-it', `${LOGIN}x`))

const dependsOn = fc
  .tuple(mention, mention)
  .chain(([a, b]) =>
    oneOf(
      'depends_on: []',
      `depends_on:\n- ${a}`,
      `depends_on:\n  - "${a}"\n  - ${b}`,
      `depends_on: ["${a}", "${b}"]`,
      `depends_on: ${a} # why`,
      `depends_on:\n- ${a}\n\n# why\n- ${b}`,
      `dependsOn:\n- ${a}`,
      `depends_on: []\nDepends-On: ${a}`,
      `depends_on:\n- ${a}\ndependsOn: ${b}`,
      `depends_on:\n- ${a}\ndepends_on:\n- ${b}`,
    ),
  )
const parent = mention.chain((a) =>
  oneOf(
    'parent_task: null',
    `parent_task: ${a}`,
    `parent_task: '${a}' # why`,
    `parentTask: ${a}`,
    `parent_task:\n- ${a}`,
  ),
)

const fields = fc
  .tuple(
    oneOf('kind: task', 'kind: task', '', 'kind: Task', 'kind: plan', 'kind: task # why'),
    oneOf('type: one-shot', 'type: one-shot', 'type: Ongoing', 'type: habit', 'type : one-shot'),
    oneOf(
      'status: drafting',
      'status: "blocked"',
      'status: done',
      'status: cancelled',
      'status: wip',
      'Status: paused',
      'status: done # why',
      '',
      'status: paused\nstatus: paused',
      'status: paused\nstatus: done',
    ),
    sometimes(
      oneOf(
        'title: Fix: login',
        'title: PR #12',
        'title: "Dune" & Sam\'s: x',
        'title: Wrapped\n  title',
        'title: 007',
        'title: a\ntitle: a',
      ),
      1,
    ),
    sometimes(dependsOn, 1),
    sometimes(parent),
    sometimes(
      mention.map((a) => `child_tasks:\n- ${a}`),
      5,
    ),
    sometimes(
      oneOf(
        'cadence: 2h',
        'cadence: daily',
        'cadence: */5 * * * * # why',
        'Cadence: 1d',
        'scheduledAt: soon',
        'scheduled_at: 2026-05-01',
      ),
    ),
    sometimes(oneOf('created: 2026-03-30', 'created: 30.03.2026', 'created: 03/04/2026', 'updated: 2026-03-30 # why')),
    sometimes(
      oneOf(
        'notes: |\n  a: b\n  c',
        'meta:\n  by: sam',
        'tags: [a, b]',
        'artifacts:\n- a\n- b',
        '# why',
        'due date: x',
        'ref: 0010',
      ),
    ),
  )
  .chain((lines) => fc.shuffledSubarray(lines, { minLength: lines.length }))
  .map((lines) => lines.filter(Boolean).join('\n'))

const address = fc
  .tuple(
    oneOf('', './', '../one-shots/', '../', '../archive/one-shots/'),
    stem,
    oneOf('.md', '.md#top', '/plan.md', '/'),
  )
  .map(([folder, name, end]) => folder + encodeURI(name) + end)
const body = fc
  .array(address, { maxLength: 3 })
  .map((addresses) => `\nText.\n${addresses.map((one) => `\n[link](${one})\n`).join('')}`)

const card = fc
  .tuple(
    sometimes(oneOf('\n', '# Title\n\n'), 8),
    fields,
    body,
    oneOf('\n', '\n', '\r\n'),
    sometimes(oneOf('\uFEFF'), 5),
  )
  .map(
    ([above, lines, text, lineBreak, bom]) => bom + `${above}---\n${lines}\n---\n${text}`.replaceAll('\n', lineBreak),
  )

const folder = oneOf('one-shots/', 'one-shots/', 'one-shots/', 'ongoing/', 'archive/one-shots/', '')
const cardFile = fc
  .tuple(folder, stem, oneOf('.md', '.md', '.md', '.md', '.markdown'), card)
  .map(([a, b, c, text]) => [a + b + c, text])
const docFile = fc
  .tuple(
    folder,
    fc.oneof(
      stem.map((name) => `${name}/plan.md`),
      oneOf('2026-03-01-0900-doing-fix-login.md', '2026-03-01-0900-doing-fix-login/log.md', 'notes.md'),
    ),
    body,
  )
  .map(([a, b, text]) => [a + b, text])

/** Small boards whose files are likely to collide and to point at each other. */
export const boards = fc
  .tuple(fc.array(cardFile, { minLength: 1, maxLength: 5 }), fc.array(docFile, { maxLength: 4 }))
  .map(([cards, docs]) => Object.fromEntries([...cards, ...docs]))

const FRAGMENTS = [
  ...[
    '---',
    '---\n',
    '\n',
    '\n',
    '\n',
    '\r\n',
    '\r',
    ' ',
    '  ',
    '\t',
    ':',
    ': ',
    '- ',
    '-',
    '#',
    ' # c',
    '...',
    '\uFEFF',
    '\u00A0',
    '\0',
    '\u2028',
  ],
  ...[
    'kind: task\n',
    'type: one-shot\n',
    'status',
    'Status',
    'depends_on',
    'depends_on:\n',
    'parent_task',
    'cadence',
    'title',
    'created',
    'lint_ignore',
    'child_tasks',
    'scheduledAt',
  ],
  ...[
    '[',
    ']',
    '[[',
    ']]',
    '{',
    '}',
    ',',
    '"',
    "'",
    '“',
    '”',
    '|',
    '>',
    '&a ',
    '*a',
    '!!x ',
    'null',
    '~',
    'a',
    'done',
    LOGIN,
    '🔑',
    '](x.md)',
    '```\n',
  ],
  ...['<<<<<<< a\n', '=======\n', '>>>>>>> b\n'],
]

/** Text made of what the reader cares about, in no sensible order. */
export const noise = fc
  .tuple(
    oneOf('', '---\n', '---\nkind: task\n', '---\nkind: task\n'),
    fc.array(fc.oneof({ arbitrary: oneOf(...FRAGMENTS), weight: 20 }, fc.string({ unit: 'grapheme', maxLength: 3 })), {
      maxLength: 40,
      size: 'max',
    }),
    oneOf('', '\n---\n', '\n---\n'),
  )
  .map(([start, middle, end]) => start + middle.join('') + end)
