import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { unresolvedConflicts } from '../../src/card/conflicts.js'
import { Document } from '../../src/card/document.js'
import { mergeCard, withMarkers } from '../../src/merge/card.js'
import { hunksOf } from '../../src/merge/three-way.js'
import { seeded } from '../support/arbitrary.js'

const lines = (text) => (text === '' ? '' : `${text.replaceAll('|', '\n')}\n`)
const fields = (text) => `---\nkind: task\n${lines(text)}---\n`
const body = (text) => fields('status: drafting') + lines(text)
const hunk = (ours, theirs, base?) =>
  ['<<<<<<< ours', ours, ...(base ? ['¦¦¦¦¦¦¦ base', base] : []), '=======', theirs, '>>>>>>> theirs']
    .filter(Boolean)
    .join('|')
const note = (minute, text) => `|> **agent-a**, 2026-04-01T10:0${minute}:00Z:|> ${text}`
const merge = (base, ours, theirs) => withMarkers(mergeCard({ base, ours, theirs })).replaceAll('|', '¦')

// In each row: base, ours, theirs and the result, with | for a line break.
// biome-ignore format: a table
const FIELDS = {
  'different fields': ['a: 1|b: 1', 'a: 2|b: 1', 'a: 1|b: 2', 'a: 2|b: 2'],
  'new fields': ['', 'priority: P1', 'assignee: b', 'priority: P1|assignee: b'],
  'one new field in two places': ['a: 1', 'b: 1|a: 1', 'a: 1|b: 1', 'b: 1|a: 1'],
  'a removal beside a change': ['a: 1|b: 1', 'b: 1', 'a: 1|b: 2', 'b: 2'],
  'a new order and a change': ['a: 1|b: 1', 'a: 2|b: 1', 'b: 1|a: 1', 'b: 1|a: 2'],
  'new quotes and a new value': ['title: A', 'title: "A"', 'title: B', 'title: B'],
  comments: ['# old|a: 1', 'a: 2|# ours', '# old|# theirs|a: 1', '# theirs|a: 2|# ours'],
  'two values': ['a: 1|b: 1', 'a: 2|b: 1', 'a: 3|b: 2', `${hunk('a: 2', 'a: 3')}|b: 2`],
  'a change and a removal': ['a: 1', 'a: 2', '', hunk('a: 2', '')],
  'the later day': ['updated: 2026-01-01', 'updated: 2026-01-03', 'updated: 2026-01-02', 'updated: 2026-01-03'],
  'the later run, in another zone': ['lastRun: null', 'lastRun: 2026-01-01T12:00+05:00', 'lastRun: 2026-01-01T09:00Z', 'lastRun: 2026-01-01T09:00Z'],
  'two claims': ['status: drafting', 'status: processing|assignee: a', 'status: processing|assignee: b', `status: processing|${hunk('assignee: a', 'assignee: b')}`],
  'a claim that was taken over': ['', 'assignee: a', 'assignee: b|takenOver: 2026-01-01T09:00Z', 'assignee: b|takenOver: 2026-01-01T09:00Z'],
  'two takeovers': ['', 'assignee: a|takenOver: 2026-01-02T09:00Z', 'assignee: b|takenOver: 2026-01-01T09:00Z', 'assignee: a|takenOver: 2026-01-02T09:00Z'],
  'two claims after a takeover': ['takenOver: 2026-01-01T09:00Z', 'assignee: a', 'takenOver: 2026-01-01T09:00Z|assignee: b', hunk('assignee: a', 'assignee: b')],
  'finished and taken over': ['status: drafting', 'status: done|assignee: a', 'status: processing|assignee: b|takenOver: 2026-01-01T09:00Z', `status: done|${hunk('assignee: a', 'assignee: b')}|takenOver: 2026-01-01T09:00Z`],
  'finished and paused': ['status: drafting', 'status: paused', 'status: done', 'status: done'],
  'done and cancelled': ['status: drafting', 'status: cancelled', 'status: done', hunk('status: cancelled', 'status: done')],
  'reopened and cancelled': ['status: done', 'status: paused', 'status: cancelled', hunk('status: paused', 'status: cancelled')],
  'finished and blocked': ['status: drafting', 'status: blocked|reason: keys', 'status: done', 'status: done'],
  'unblocked, and a new reason': ['status: blocked|reason: a', 'status: blocked|reason: b', 'status: paused', 'status: paused'],
  'blocked and paused': ['status: drafting', 'status: blocked|reason: a', 'status: paused', `${hunk('status: blocked', 'status: paused')}|${hunk('reason: a', '')}`],
  'two first items': ['depends_on: []', 'depends_on:|- a', 'depends_on:|- b|- a', 'depends_on:|- b|- a'],
  'an item added and one removed': ['artifacts:|- a|- b', 'artifacts:|- b', 'artifacts:|- a|- b|- c', 'artifacts:|- b|- c'],
  'all items removed': ['artifacts:|- a|- b', 'artifacts:|- b', 'artifacts:|- a', 'artifacts: []'],
  'a list cleared and added to': ['labels:|- a', '', 'labels:|- a|- b', 'labels:|- b'],
  'items with comments and indentation': ['depends_on:|  - a # why', 'depends_on:|  - a # why|  # next|  - b', 'depends_on:|- a # why|- "c"', 'depends_on:|  - a # why|  # next|  - b|  - "c"'],
  'a hash in an item': ['artifacts: []', 'artifacts:|- PR #1', 'artifacts:|- PR #2', 'artifacts:|- PR #1|- PR #2'],
  'lists on one line': ['tags: [a]', 'tags: [a, "b, c"]', 'tags: [d]', 'tags: ["b, c", d]'],
  'names with commas': ['labels: a', 'labels: a, b', 'labels: a, c', 'labels: a, b, c'],
  'a list of your own': ['seen:|- a', 'seen:|- a|- b', 'seen:|- a|- c', 'seen:|- a|- b|- c'],
  'a mapping': ['m:|  a: 1|  b: 1', 'm:|  a: 2|  b: 1', 'm:|  a: 1|  b: 2', 'm:|  a: 2|  b: 2'],
}

// biome-ignore format: a table
const BODIES = {
  'neighbouring lines': ['one 1|two 2', 'one 3|two 2', 'one 1|two 4', 'one 3|two 4'],
  'one line': ['top|a|mid|end', 'TOP|a|mine|end', 'top|a|yours|end', `TOP|a|${hunk('mine', 'yours', 'mid')}|end`],
  'a line rewritten and removed': ['top|mid', 'top|middle', 'top', `top|${hunk('middle', '', 'mid')}`],
  'notes, oldest first': ['Text', `Text|${note(2, 'b')}`, `Text|${note(1, 'a')}|${note(3, 'c')}`, `Text|${note(1, 'a')}|${note(2, 'b')}|${note(3, 'c')}`],
  'two notes of one author and time': ['', note(1, 'first'), note(1, 'second'), `${note(1, 'first')}|${note(1, 'second')}`],
  'a note that both have': ['', `${note(1, 'a')}|${note(2, 'b')}`, note(2, 'b'), `${note(1, 'a')}|${note(2, 'b')}`],
  'a note removed and one added': [note(1, 'a'), '', `${note(1, 'a')}|${note(2, 'b')}`, note(2, 'b')],
  'a new body and a note': ['|Old', '|Something||else', `|Old|${note(1, 'a')}`, `|Something||else|${note(1, 'a')}`],
  'two bodies, each with a note': ['|Old', `|Mine|${note(1, 'a')}`, `|Yours|${note(2, 'b')}`, `|${hunk('Mine', 'Yours', 'Old')}|${note(1, 'a')}|${note(2, 'b')}`],
  'paragraphs as notes': ['|Text', '|Text||Same||One|Done.', '|Text||Same||Two|Done.', '|Text||Same||One|Done.||Two|Done.'],
  'an edit and a paragraph on each side': ['|The plan', '|The plan A||One', '|The plan B||Two', `|${hunk('The plan A||One', 'The plan B||Two', 'The plan')}`],
  'two code blocks': ['', '|```|a||}|```', '|```|b||}|```', '|```|a||}|```||```|b||}|```'],
  'a line of a code block': ['```|a|b|```', '```|a|c|```', '```|a|d|```', hunk('```|a|c|```', '```|a|d|```', '```|a|b|```')],
  ticks: ['- [ ] a|- [ ] b|- [x] c', '- [x] a|- [ ] b|- [x] c', '- [ ] a|- [x] b|- [ ] c', '- [x] a|- [x] b|- [ ] c'],
  'new items': ['- [ ] a', '- [x] a|- [ ] b|- [ ] c', '- [ ] a|- [x] c|- [ ] d', '- [x] a|- [ ] b|- [x] c|- [ ] d'],
  'two first checklists': ['Text', 'Text||- [ ] a', 'Text||- [ ] b', 'Text||- [ ] a|- [ ] b'],
  'under one new heading': ['', '|## To do||- [ ] a', '|## To do||- [ ] b', '|## To do||- [ ] a|- [ ] b'],
  'an item and a note': ['- [ ] a', `- [ ] a|${note(1, 'n')}`, '- [ ] a|- [ ] b', `- [ ] a|- [ ] b|${note(1, 'n')}`],
  'an item and a paragraph': ['- [ ] a', '- [ ] a||Text', '- [ ] a|- [ ] b', '- [ ] a|- [ ] b||Text'],
  'one item in two places': ['- [ ] a', '- [ ] b|- [ ] a', '- [ ] a|- [ ] b', '- [ ] b|- [ ] a'],
  'one item under two headings': ['# A|# B', '# A|- [ ] test|# B', '# A|# B|- [ ] test', '# A|- [ ] test|# B|- [ ] test'],
  'ticked and removed': ['- [ ] a|- [ ] b', '- [x] a|- [ ] b', '- [ ] b', '- [ ] b'],
  'ticked and moved': ['- [ ] a|- [ ] b|- [ ] c', '- [x] a|- [ ] b|- [ ] c', '- [ ] b|- [ ] c|- [ ] a', '- [ ] b|- [ ] c|- [x] a'],
  'removed and moved': ['- [ ] a|- [ ] b|- [ ] c', '- [ ] b|- [ ] c', '- [ ] b|- [ ] c|- [ ] a', `- [ ] b|- [ ] c|${hunk('', '- [ ] a', '- [ ] a')}`],
  'ticked, and moved under another heading': ['# A|- [ ] a|# B', '# A|- [x] a|# B', '# A|# B|- [ ] a', `# A|${hunk('- [x] a', '', '- [ ] a')}|# B|- [ ] a`],
  'a tick and a new description': ['Old||- [ ] a', 'New||- [ ] a', 'Old||- [x] a|- [ ] b', 'New||- [x] a|- [ ] b'],
  'two marks': ['- [ ] a', '- [x] a', '- [-] a', hunk('- [x] a', '- [-] a', '- [ ] a')],
  'a tick and new bullets': ['- [~] a|- [ ] b', '- [x] a|- [ ] b', '* [~] a|* [ ] b', '* [x] a|* [ ] b'],
  'equal lines under two lead-ins': ['R', 'R||Linux:|- [x] test', 'R||Mac:|- [ ] test', 'R||Linux:|- [x] test||Mac:|- [ ] test'],
  'equal lines under two paragraphs': ['R', 'R||Linux||- [x] test', 'R||Mac||- [ ] test', 'R||Linux||- [x] test||Mac||- [ ] test'],
  'an item and a sub-item': ['- [ ] a', '- [ ] a|- [ ] b', '- [ ] a|  - [ ] c', '- [ ] a|  - [ ] c|- [ ] b'],
  'a section and a paragraph': ['# In||X', '# In||X||# Out||Y', '# In||X||Z', '# In||X||Z||# Out||Y'],
  'a heading above an addition': ['# In|- a|- b', '# In|- a|# Out|- b', '# In|- a|- b|- c', `# In|- a|${hunk('# Out|- b', '- b|- c', '- b')}`],
  'a sub-item of what was removed': ['- a|- b', '- a', '- a|- b|  - c', `- a|${hunk('', '- b|  - c', '- b')}`],
  'two places in a code block': ['```|a|b|c|```', '```|A|b|c|```', '```|a|b|C|```', '```|A|b|C|```'],
  'an open code block and a note': ['', '```|a', note(1, 'n'), `\`\`\`|a|\`\`\`|${note(1, 'n')}`],
  'text below a note': [`A|${note(1, 'a')}`, `A|${note(1, 'a')}||B`, `A|${note(1, 'a')}|${note(2, 'b')}`, `A|${note(1, 'a')}||B|${note(2, 'b')}`],
  'no base, and one side went on': ['', `A||C|${note(1, 'a')}`, `A||B||C|${note(1, 'a')}`, `A||B||C|${note(1, 'a')}`],
  'ticked and reworded': ['- [ ] test', '- [x] test', '- [ ] test it all', hunk('- [x] test', '- [ ] test it all', '- [ ] test')],
}

describe.each([
  ['fields', fields, FIELDS],
  ['body', body, BODIES],
])('%s', (_part, cardWith, table) => {
  test.each(Object.entries(table))('%s', (_name, row) => {
    const [base, ours, theirs, expected] = row.map(cardWith)
    expect(merge(base, ours, theirs)).toBe(expected)
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
    expect(merge(saved(base), saved(ours), saved(theirs))).toBe(saved(expected))
    expect(merge(base, ours, saved(theirs))).toBe(saved(expected))
    // The other way round it has the same words, and the linter sees each conflict.
    const swapped = merge(base, theirs, ours)
    const wordsOf = (text) => text.match(/\w+/g).sort()
    expect(wordsOf(swapped)).toEqual(wordsOf(expected))
    expect(unresolvedConflicts(Document.fromText(swapped)).length).toBe(expected.split('<<<<<<<').length - 1)
  })
})

test('a file with no last line break', () => {
  const [base, ours] = [body('Text').trimEnd(), body('Text').trimEnd().replace('drafting', 'paused')]
  expect(merge(base, ours, `${base}\n\nMore\n`)).toBe(`${ours}\n\nMore\n`)
  expect(merge(base, ours, `${base}.`)).toBe(`${ours}.`)
})

test('a base that has a conflict of its own decides nothing there', () => {
  const base = fields(hunk('a: 1', 'a: 2'))
  expect(merge(base, fields('a: 1'), fields('a: 2'))).toBe(base)
})

test('whatever the lines, no new one is lost, and a change to the fields leaves the body as it is', () => {
  const line = fc.constantFrom('', '', 'text', '# Head', '- [ ] a', '- [x] a', '  - b', '```', '> quote', note(1, 'n'))
  const edit = fc.tuple(fc.nat(12), fc.nat(2), fc.array(fc.oneof(line, fc.constant('NEW')), { maxLength: 3 }))
  const edits = fc.array(edit, { maxLength: 3 })
  const property = fc.property(fc.array(line, { maxLength: 12 }), edits, edits, (start, ...sides) => {
    let count = 0
    const [ours, theirs] = sides.map((own) => {
      const edited = own.reduce((text, [at, removed, added]) => text.toSpliced(at, removed, ...added), start)
      return body(edited.map((one) => (one === 'NEW' ? `new${count++}.` : one)).join('|'))
    })
    const base = body(start.join('|'))
    const merged = mergeCard({ base, ours, theirs })
    const found = (text) => (text.match(/new\d+\./g) ?? []).sort()
    const all = hunksOf(merged).length > 0 ? [...new Set(found(withMarkers(merged)))] : found(withMarkers(merged))
    expect(all).toEqual(found(ours + theirs))
    expect(merge(base, ours, base.replace('drafting', 'paused'))).toBe(ours.replace('drafting', 'paused'))
  })
  fc.assert(property, seeded(500))
})
