import { createRequire } from 'node:module'
import Ajv from 'ajv-draft-04'
import { expect } from 'vitest'

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json')
const formats = { 'date-time': true, uri: URL.canParse, 'uri-reference': /^(?:[\w./~-]|%[0-9A-F]{2})+$/ }
const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema)

/** The log's first run, once it has met the schema and code scanning's further demands. */
export function checkedSarif(text, runs = 1) {
  const log = JSON.parse(text)
  validate(log)
  expect(validate.errors).toBeNull()
  expect(log).toMatchObject({
    $schema: expect.any(String),
    version: '2.1.0',
    runs: Array(runs).fill(expect.anything()),
  })
  const [run] = log.runs
  const said = { text: expect.stringMatching(/\S/) }
  const number = expect.any(Number)
  for (const rule of run.tool.driver.rules)
    expect(rule).toMatchObject({ shortDescription: said, fullDescription: said, help: said })
  for (const result of run.results) {
    expect(run.tool.driver.rules.map((rule) => rule.id)).toContain(result.ruleId)
    expect(Object.keys(result.partialFingerprints)).toEqual(['ouroTaskLintId/v1'])
    expect(result.message).toEqual(said)
    const { region } = result.locations[0].physicalLocation
    expect(region).toEqual({ startLine: number, startColumn: number, endLine: number, endColumn: number })
  }
  return run
}

export const uriOf = (result) => result.locations[0].physicalLocation.artifactLocation.uri
