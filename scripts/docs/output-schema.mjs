import { createGenerator } from 'ts-json-schema-generator'

export function outputSchema() {
  const { definitions } = createGenerator({
    // In the build's declarations the compiler has already worked out what is inferred.
    path: 'dist/lib/src/report/documents.d.ts',
    skipTypeCheck: true,
    jsDoc: 'extended',
  }).createSchema('Documents')
  const { Documents, ...shared } = definitions
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'ouro-task-lint --format json',
    description: 'Made from the types by "npm run docs". Later releases may add properties.',
    anyOf: Object.keys(Documents.properties).map((name) => ({ $ref: `#/definitions/${name}` })),
    definitions: { ...Documents.properties, ...shared },
  }
  // Objects stay open for later releases, and every number in a document is a count, a line or a run.
  const asPublished = (key, value) => {
    if (key === 'additionalProperties' && value === false) return undefined
    if (key !== 'type' || !(typeof value === 'string' || Array.isArray(value))) return value
    const types = [value].flat().map((type) => (type === 'number' ? 'integer' : type))
    return types.length === 1 ? types[0] : types
  }
  return `${JSON.stringify(schema, asPublished, 2)}\n`
}
