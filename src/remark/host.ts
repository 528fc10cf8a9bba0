// The rules and presets as remark-cli and editors load them.

import remarkFrontmatter from 'remark-frontmatter'
import type { Preset } from 'unified'
import { remarkRulesOf } from '../app/remark-plugins.js'
import type { PresetName } from '../contract.js'

export { remarkRule } from '../app/remark-plugins.js'

export function remarkPreset(name: PresetName): Preset {
  // Without remark-frontmatter, remark would print a card's fields back as a heading.
  return { plugins: [remarkFrontmatter, ...remarkRulesOf(name)] }
}
