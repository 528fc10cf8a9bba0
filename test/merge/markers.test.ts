// The options of merge-conflict, on the markers that git itself writes.

import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findConflicts } from '../../src/card/conflicts.js'
import { cardWith } from '../../src/engine/example.js'
import { resolutionsOf } from '../../src/merge/markers.js'
import { seeded } from '../support/arbitrary.js'
import { tempFolder, writeFiles } from '../support/files.js'

const BASE = `${cardWith('validator: null', 'requester: null', 'updated: 2026-01-01', 'artifacts: []', 'labels:', '- old')}
Plan

- [ ] ours
- [ ] theirs
`

/** Each leaves `<side>-<kind>` in the card, or a tick. */
const EDITS = {
  field: (text, side) => text.replace('\n---\n', `\n${side}: ${side}-field\n---\n`),
  empty: (text, side) => text.replace(side === 'ours' ? /(?<=validator: ).*/ : /(?<=requester: ).*/, `${side}-empty`),
  artifact: (text, side) => text.replace('artifacts: []', `artifacts:\n- ${side}-artifact`),
  label: (text, side) => text.replace('- old\n', `- old\n- ${side}-label\n`),
  tick: (text, side) => text.replace(`[ ] ${side}\n`, `[x] ${side}\n`),
  item: (text, side) => text.replace(/(?<=\] theirs\n)/, `- [ ] ${side}-item\n`),
  paragraph: (text, side) => `${text}\n${side}-paragraph\n`,
  note: (text, side) => `${text}\n> **agent-a**, 2026-04-01:\n> ${side}-note\n> Done.\n`,
}

test('beside a field in dispute, every option keeps all else from both sides, once', () => {
  const folder = tempFolder()
  const kinds = fc.subarray(Object.keys(EDITS))
  const property = fc.property(kinds, kinds, fc.boolean(), fc.boolean(), (ours, theirs, isDisputed, showsBase) => {
    const edited = (side, own, day) =>
      own
        .reduce((text, kind) => EDITS[kind](text, side), BASE)
        .replace('2026-01-01', day)
        .replace('\n---\n', isDisputed ? `\nassignee: ${side}\n---\n` : '$&')
    writeFiles(folder, {
      base: BASE,
      ours: edited('ours', ours, '2026-01-03'),
      theirs: edited('theirs', theirs, '2026-01-02'),
    })
    const args = ['merge-file', '--stdout', showsBase ? '--diff3' : '--no-diff3', 'ours', 'base', 'theirs']
    const text = spawnSync('git', args, { cwd: folder, encoding: 'utf8' }).stdout
    const resolutions = resolutionsOf(text, findConflicts(text))

    const marksOf = (side, own) => own.map((kind) => (kind === 'tick' ? `[x] ${side}` : `${side}-${kind}`))
    const expected = [...marksOf('ours', ours), ...marksOf('theirs', theirs), 'updated: 2026-01-03']
    expect(resolutions.both === undefined).toBe(isDisputed)
    for (const key of isDisputed ? ['ours', 'theirs'] : ['both']) {
      const found = resolutions[key].match(/(?:ours|theirs)-\w+|\[x\] \w+|(?:updated|assignee): .*/g)
      expect(found.sort(), text).toEqual([...expected, ...(isDisputed ? [`assignee: ${key}`] : [])].sort())
    }
  })
  fc.assert(property, seeded(60))
})

test.each(['ours', 'theirs'])(
  "the driver's markers leave a field in dispute, when the last line of the record is %s",
  (last) => {
    const tags = last === 'ours' ? ['b', 'a'] : ['a', 'b']
    const record = [
      'otl_writes:',
      '- k4ekdyut.0.d9y0 2026-01-01T09:00:00Z sam',
      ...[
        `- k4ekdyut.1.${tags[0]} 2026-01-02T09:00:00Z sam priority=high`,
        `- k4ekdyut.1.${tags[1]} 2026-01-02T09:00:00Z ann priority=low`,
      ].sort(),
    ]
    const text = cardWith('<<<<<<< ours', 'priority: high', '=======', 'priority: low', '>>>>>>> theirs', ...record)
    expect(resolutionsOf(text, findConflicts(text))).toMatchObject({
      both: undefined,
      ours: cardWith('priority: high', ...record),
      theirs: cardWith('priority: low', ...record),
    })
  },
)
