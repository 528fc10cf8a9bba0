import { cardIn, cardWith, DOMAIN_CARD, fenced, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'

export const STATUS_ID = `schema-invalid:${LOGIN_CARD}#status`

/** One live issue to review, one live issue with a safe fix, one migration issue, and a support doc. */
export const FAULTY = {
  [LOGIN_CARD]: cardIn('in progress'),
  [KEYS_CARD]: cardWith(`depends_on: [${LOGIN}]`),
  [DOMAIN_CARD]: fenced('type: one-shot', 'status: blocked'),
  'one-shots/plan.md': fenced('kind: planning'),
}

/** Renaming this card writes three files, and moves a file and a folder. */
export const MISNAMED_ID = 'filename-not-canonical:one-shots/Fix Login.md'
export const MISNAMED = {
  'one-shots/Fix Login.md': `${cardWith('created: 2026-03-30T08:00Z')}\n[Plan](Fix%20Login/plan.md)\n`,
  'one-shots/Fix Login/plan.md': '# Plan\n',
  [KEYS_CARD]: cardWith('depends_on:', '- Fix Login'),
  [`archive/${DOMAIN_CARD}`]: cardIn('done', 'parent_task: Fix Login'),
}
