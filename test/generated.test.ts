// Files that are made from the rules. `npm run docs` writes them anew.

import { expect, test } from 'vitest'
import { LEVELS, PRESET_NAMES } from '../src/config/config.js'
import { exampleLinter, presetOf, RULES } from '../src/linter.js'
import { demonstrate, ruleText } from '../src/report/rules.js'

test('docs/rules.md is up to date', async () => {
  const rows = RULES.map(
    (rule) => `| [${rule.code}](#${rule.code}) | ${rule.category} | ${presetOf(rule)} | ${rule.summary} |`,
  )
  const sections = RULES.map((rule) => ruleText(rule, presetOf(rule), demonstrate(rule, exampleLinter(rule))))
  const page = `# Rules

<!-- Made from rules/*.ts by \`npm run docs\`. -->

A **live** issue means that the agent's board is wrong now; a **migration** issue is clean-up. A **safe** fix has one
possible result, edits one file and loses nothing. Anything else is a numbered **option**, best first. Each example
shows the diff of option 1. \`strict\` includes \`recommended\`.

| code | urgency | preset | fires when |
| --- | --- | --- | --- |
${rows.join('\n')}

${sections.join('\n')}`
  await expect(page).toMatchFileSnapshot('../docs/rules.md')
})

test('schemas/config.schema.json is up to date', async () => {
  const level = { $ref: '#/definitions/level' }
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: '.ouro-task-lint.yaml',
    type: ['object', 'null'],
    additionalProperties: false,
    properties: {
      preset: { enum: [...PRESET_NAMES, null] },
      rules: {
        type: ['object', 'null'],
        additionalProperties: false,
        properties: Object.fromEntries(RULES.map((rule) => [rule.code, { description: rule.summary, allOf: [level] }])),
      },
      ignore: {
        description: 'Patterns from the task root. The files get no issues, and are still link targets.',
        type: ['array', 'string', 'null'],
        pattern: '^[^!]',
        items: { type: 'string', pattern: '^[^!]' },
      },
    },
    definitions: { level: { enum: [...LEVELS, false] } },
  }
  await expect(`${JSON.stringify(schema, undefined, 2)}\n`).toMatchFileSnapshot('../schemas/config.schema.json')
})
