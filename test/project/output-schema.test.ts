import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { LOGIN_CARD } from '../../src/engine/example.js'
import { Branches } from '../merge/branches.js'
import { FAULTY, MISNAMED, MISNAMED_ID } from '../support/boards.js'
import { cli, cliJson } from '../support/cli.js'
import { makeBundle, PROJECT } from '../support/files.js'
import { makeRepository } from '../support/git.js'

/** The published schema allows new properties. Closed, it shows that it knows all of today's. */
const closed = (_key, value) => (value?.required ? { ...value, additionalProperties: false } : value)
const text = readFileSync(join(PROJECT, 'schemas/output.schema.json'), 'utf8')
const ajv = new Ajv({ allowUnionTypes: true })
  .addSchema(JSON.parse(text), 'open')
  .addSchema(JSON.parse(text, closed), 'closed')

test.each([
  ['lint', []],
  ['lint', ['fix']],
  ['lint', ['tasks/one-shots/plan.md']],
  ['applied', ['--fix']],
  ['applied', ['fix', MISNAMED_ID, '--option', '1', '--dry-run']],
  ['triage', ['fix', MISNAMED_ID]],
  ['undo', ['undo']],
  ['undo', ['undo', '--dry-run']],
  ['board', ['board']],
  ['new', ['new', 'A task', '--work-dir']],
  ['set', ['set', 'renew-domain', 'status=done', '--dry-run']],
  ['set', ['set', 'fix-login', 'priority=high']],
  ['set', ['done', 'renew-domain']],
  ['ask', ['ask', 'rotate-keys', 'Why?', '--wait=0']],
  ['inbox', ['inbox']],
  ['report', ['report']],
  ['claim', ['claim', 'renew-domain', '--force']],
  ['claim', ['claim', '--next', 'title=none']],
  ['show', ['show', 'fix-login']],
  ['log', ['log']],
  ['import', ['import', join(PROJECT, 'test/fixtures/import/TODO.md')]],
  ['list', ['list']],
  ['brief', ['brief']],
  ['agents', ['install', '--agent', 'claude', '--dry-run']],
  ['init', ['init', '--agent', 'agents-md']],
  ['rules', ['explain']],
  ['rule', ['explain', 'link-cycle']],
  ['file', ['explain', LOGIN_CARD]],
  ['file', ['explain', 'one-shots/Fix Login/plan.md']],
])('%s describes the output of %j', (definition, args) => {
  const { bundle } = makeBundle({ ...FAULTY, ...MISNAMED })
  if (definition === 'undo') cli(bundle, ['--fix'])
  const output = cliJson(bundle, args)
  for (const schema of ['open', `closed#/definitions/${definition}`])
    expect(ajv.validate(schema, output), ajv.errorsText()).toBe(true)
})

test.each([
  ['lint', ['--staged']],
  ['hooks', ['install', '--dry-run']],
  ['hooks', ['uninstall']],
  ['boards', ['--root=tasks', '--root=other']],
])('%s describes the output of %j in a repository', (definition, args) => {
  const output = makeRepository()
    .stage({ [`tasks/${LOGIN_CARD}`]: FAULTY[LOGIN_CARD], 'lefthook.yml': '{}' })
    .write({ [`other/${LOGIN_CARD}`]: FAULTY[LOGIN_CARD] })
    .json(...args)
  expect(ajv.validate(`closed#/definitions/${definition}`, output), ajv.errorsText()).toBe(true)
})

test('merge describes the output of a merge with a conflict', () => {
  const assign = (name) => (scene) => scene.set('login', `assignee=${name}`).new('Keys', `requester=${name}`)
  const scene = new Branches().new('Login').diverge(assign('agent-a'), assign('agent-b'))
  scene.git('merge', 'side')
  expect(ajv.validate('closed#/definitions/merge', scene.repo.json('merge', '--dry-run')), ajv.errorsText()).toBe(true)
})
