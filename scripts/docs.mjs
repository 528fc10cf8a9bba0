// Writes the files that are made from the rules. With --check it only says which are out of date. Run it after a build.

import { readFileSync, writeFileSync } from 'node:fs'
import { LEVELS } from '../dist/lib/src/config/config.js'
import { PRESET_NAMES } from '../dist/lib/src/contract.js'
import { explainRule, listRules } from '../dist/lib/src/library/index.js'
import { ruleText } from '../dist/lib/src/report/rules.js'

const rules = listRules()

function rulesPage() {
  const rows = rules.map(
    ({ code, category, preset, summary }) => `| [${code}](#${code}) | ${category} | ${preset} | ${summary} |`,
  )
  return `# Rules

<!-- Made from rules/*.ts by \`npm run docs\`. -->

A **live** issue means that the board is wrong now; a **migration** issue is clean-up. A **safe** fix has one possible
result, edits one file and loses nothing. Anything else is an **option**, named by its key and listed best first. Each
example shows the diff of the first option. \`strict\` includes \`recommended\`.

| code | category | preset | fires when |
| --- | --- | --- | --- |
${rows.join('\n')}

${rules.map(({ code }) => ruleText(explainRule(code))).join('\n')}`
}

function configSchema() {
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
        // A team's own rule codes.
        additionalProperties: level,
        properties: Object.fromEntries(
          rules.map(({ code, summary }) => [code, { description: summary, allOf: [level] }]),
        ),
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
  return `${JSON.stringify(schema, undefined, 2)}\n`
}

for (const [path, text] of Object.entries({
  'docs/rules.md': rulesPage(),
  'schemas/config.schema.json': configSchema(),
})) {
  const file = new URL(`../${path}`, import.meta.url)
  if (!process.argv.includes('--check')) writeFileSync(file, text)
  else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${path} is out of date; run "npm run docs"`)
    process.exitCode = 1
  }
}
