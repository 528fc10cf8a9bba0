// The rules' page, and the configuration's schema, which lists them.

import { LEVELS, REMOTE_NAME } from '../../dist/lib/src/config/config.js'
import { PRESET_NAMES } from '../../dist/lib/src/contract.js'
import { explainRule, listRules } from '../../dist/lib/src/library/index.js'
import { ruleText } from '../../dist/lib/src/report/rules.js'

const rules = listRules()

export function rulesPage() {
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

export function configSchema() {
  const level = { $ref: '#/definitions/level' }
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: '.ouro-task-lint.yaml',
    type: ['object', 'null'],
    additionalProperties: false,
    properties: {
      preset: { enum: [...PRESET_NAMES, null] },
      sync: { type: ['string', 'null'], pattern: REMOTE_NAME.source },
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
