import frontmatterNotYaml from '../rules/frontmatter-not-yaml.js'
import linkBrokenPointer from '../rules/link-broken-pointer.js'
import schemaMissingField from '../rules/schema-missing-field.js'
import type { Preset } from '../src/engine/rule.js'
import recommended from './recommended.js'

const strict: Preset = {
  plugins: [
    ...recommended.plugins,
    // The board does not need these; other readers of the cards may.
    schemaMissingField,
    frontmatterNotYaml,
    linkBrokenPointer,
  ],
}

export default strict
