import { describe, expect, test } from 'vitest'
import { cardIn, cardWith, DOMAIN_CARD, fenced, KEYS, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { applyFixes, lint, planFixes, previewFix } from '../../src/library/index.js'
import { FAULTY, STATUS_ID } from '../support/boards.js'
import { cli } from '../support/cli.js'
import { makeBundle } from '../support/files.js'

describe('two cards with a mistyped dependency on each other', () => {
  const files = {
    [LOGIN_CARD]: cardWith('depends_on:', '- rotate-kes'),
    [KEYS_CARD]: cardWith('depends_on:', '- fix-logn'),
  }
  const [first, second] = lint({ files }).issues

  test('the key that the report offered never comes to remove the link', () => {
    const { root, read } = makeBundle(files)
    expect([first, second].map(({ options }) => options[0].key)).toEqual(['use-rotate-keys', 'use-fix-login'])
    applyFixes(planFixes({ root }, { id: first.id, option: 'use-rotate-keys' }))
    expect(cli(root, ['fix', second.id, '--option', 'use-fix-login'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('has no option use-fix-login; it has remove ('),
    })
    expect([read(LOGIN_CARD), read(KEYS_CARD)]).toEqual([cardWith('depends_on:', `- ${KEYS}`), files[KEYS_CARD]])
  })

  test('one number for both is refused, as it means two things', () => {
    expect(() => planFixes({ files }, { ids: [first.id, second.id], option: 1 })).toThrow(
      'differs between these issues',
    )
  })
})

test('several ids are one run', () => {
  const { root, read } = makeBundle({
    [LOGIN_CARD]: cardIn('wip'),
    [KEYS_CARD]: cardIn('doing'),
    [DOMAIN_CARD]: cardIn('odd'),
  })
  expect(cli(root, ['fix', 'fix-login', KEYS, '--option', 'set-paused']).stdout).toMatch(
    /^fixed 2 issues \(run 1: 2 edited\)/,
  )
  expect([LOGIN_CARD, KEYS_CARD, DOMAIN_CARD].map(read)).toEqual([cardIn('paused'), cardIn('paused'), cardIn('odd')])
})

test('a rule takes a key wherever it is on offer, and counts the rest', () => {
  const files = { [LOGIN_CARD]: cardIn('wip'), [KEYS_CARD]: fenced('kind: task', 'status: paused') }
  expect(planFixes({ files }, { rule: 'schema-invalid', option: 'set-processing' })).toMatchObject({
    fixed: [{ id: STATUS_ID }],
    skipped: [`schema-invalid:${KEYS_CARD}#type`],
  })
  expect(() => planFixes({ files }, { rule: 'schema-invalid', option: 'archive' })).toThrow(
    /has the option archive; .* set-processing/,
  )
})

test.each(['fix-login', LOGIN, LOGIN_CARD, 'schema-invalid', 'schema-invalid:fix-login', 'fix-login#status'])(
  '%s names the one issue that matches',
  (name) => {
    expect(previewFix({ files: FAULTY }, name).id).toBe(STATUS_ID)
  },
)

test('a name that several issues have lists them, and one that is near none suggests none', () => {
  const files = { [LOGIN_CARD]: fenced('kind: task') }
  expect(() => previewFix({ files }, 'fix-login')).toThrow(
    `names 2 issues: schema-invalid:${LOGIN_CARD}#type, ${STATUS_ID}`,
  )
  expect(() => previewFix({ files }, 'buy-milk')).toThrow(/^no issue is named buy-milk$/)
})
