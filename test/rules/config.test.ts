import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { cardIn, cardWith, DOMAIN_CARD, KEYS_CARD, LOGIN, LOGIN_CARD } from '../../src/engine/example.js'
import { FAULTY, STATUS_ID } from '../support/boards.js'
import { cli, cliJson, idsIn } from '../support/cli.js'
import { filesIn, makeBundle, PROJECT } from '../support/files.js'

const fitsSchema = new Ajv({ allowUnionTypes: true }).compile(
  JSON.parse(readFileSync(join(PROJECT, 'schemas/config.schema.json'), 'utf8')),
)

function configured(yaml, files = FAULTY) {
  expect(fitsSchema(parse(yaml))).toBe(true)
  return makeBundle({ ...files, '.ouro-task-lint.yaml': yaml })
}

test.each(['', '# nothing yet\n', 'preset: recommended\nrules:\nignore:\n', '\uFEFFpreset: recommended\r\n'])(
  '%j changes nothing',
  (yaml) => {
    expect(cliJson(configured(yaml).bundle).health).toEqual({ live: 2, migration: 1 })
  },
)

test('rules sets a level, also for a rule of the other preset', () => {
  const yaml =
    'rules:\n  schema-invalid: off\n  frontmatter-misread: migration\n  schema-missing-kind: false\n  frontmatter-not-yaml: live\n'
  const { bundle } = configured(yaml, { ...FAULTY, [LOGIN_CARD]: cardIn('wip', 'title: a: b') })
  expect(cliJson(bundle).issues.map(({ code, category }) => `${code} ${category}`)).toEqual([
    'frontmatter-not-yaml live',
    'frontmatter-misread migration',
  ])
})

test('--preset overrides the preset', () => {
  const { bundle } = configured('preset: strict\n', { [LOGIN_CARD]: cardWith() })
  expect(idsIn(bundle)).toContain(`schema-missing-field:${LOGIN_CARD}#title`)
  expect(idsIn(bundle, ['--preset', 'recommended'])).toEqual([])
})

test('the file may end in .yml, and .yaml wins over it', () => {
  const files = { [LOGIN_CARD]: cardIn('wip'), '.ouro-task-lint.yml': 'rules:\n  schema-invalid: off\n' }
  expect(idsIn(makeBundle(files).bundle)).toEqual([])
  expect(idsIn(configured('', files).bundle)).toEqual([STATUS_ID])
})

test('ignored files get no issue and no fix, and are still link targets', () => {
  const files = { ...FAULTY, [KEYS_CARD]: cardWith(`parent_task: ${LOGIN}`), 'ongoing/notes.md': '# Notes\n' }
  const { bundle, root } = configured(`ignore:\n  - one-shots/*-fix-*.md\n  - ./${DOMAIN_CARD}\n  - ongoing/\n`, files)
  expect(cliJson(bundle, ['--fix']).issues).toEqual([])
  expect(filesIn(root)).toMatchObject(files)
})

test.each([
  ['lint_ignore:\n- schema-invalid', []],
  ['lint_ignore: [link-cycle, schema-invalid]', []],
  ['lint_ignore: schema-invalid # imported', []],
  ['lint_ignore:\n- schema-invlid', [STATUS_ID]],
  ['lint_ignore: {', [STATUS_ID]],
])('a card with %j has the issues %j', (lines, ids) => {
  expect(idsIn(makeBundle({ [LOGIN_CARD]: cardIn('wip', lines) }).bundle)).toEqual(ids)
})

test.each([
  ['presets: strict', 'unknown key "presets"; did you mean preset?'],
  ['preset: stirct', 'did you mean strict?'],
  ['rules:\n  link-cycle: of', 'did you mean off?'],
  ['rules: [link-cycle]', 'rules must hold "key: value" lines'],
  ['ignore:\n  - "!ongoing/*"', 'cannot start with "!"'],
])('%j is an error, for the schema too', (yaml, message) => {
  const { status, stderr } = cli(makeBundle({ '.ouro-task-lint.yaml': yaml }).bundle)
  expect([status, stderr.split('\n')]).toEqual([2, [expect.stringContaining(message), '']])
  expect(fitsSchema(parse(yaml))).toBe(false)
})

test("an unknown code is a warning, as it may be a team's own rule", () => {
  const { bundle } = configured('rules:\n  org-not-archive: off\n  team-rule: live\n', { [LOGIN_CARD]: cardWith() })
  const warnings = ['"org-not-archive" is ignored; did you mean org-not-archived?', '"team-rule" is ignored'].map(
    (rest) => `.ouro-task-lint.yaml: unknown rule code ${rest}`,
  )
  expect(cli(bundle)).toMatchObject({
    status: 0,
    stdout: 'health: clean\n',
    stderr: warnings.map((line) => `ouro-task-lint: warning: ${line}\n`).join(''),
  })
  expect(cliJson(bundle).warnings).toEqual(warnings)
})

test('what is not YAML is an error that names the line', () => {
  const { status, stderr } = cli(makeBundle({ '.ouro-task-lint.yaml': 'preset: strict\nrules: [\n' }).bundle)
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^ouro-task-lint: \.ouro-task-lint\.yaml: .* at line 3, column 1\n$/),
  ])
})
