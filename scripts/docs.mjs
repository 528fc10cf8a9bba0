// Writes the files that are made from the source. With --check it only says which are out of date. Run it after a build.

import { readFileSync, writeFileSync } from 'node:fs'
import { outputSchema } from './docs/output-schema.mjs'
import { referencePage } from './docs/reference.mjs'
import { configSchema, rulesPage } from './docs/rules.mjs'

for (const [path, text] of Object.entries({
  'docs/rules.md': rulesPage(),
  'docs/reference.md': await referencePage(),
  'schemas/output.schema.json': outputSchema(),
  'schemas/config.schema.json': configSchema(),
})) {
  const file = new URL(`../${path}`, import.meta.url)
  if (!process.argv.includes('--check')) writeFileSync(file, text)
  else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${path} is out of date; run "npm run docs"`)
    process.exitCode = 1
  }
}
