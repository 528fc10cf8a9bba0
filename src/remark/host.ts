// The rules and presets as remark-cli and editors load them.

import remarkFrontmatter from 'remark-frontmatter'
import type { Preset, Processor, Transformer } from 'unified'
import type { VFile } from 'vfile'
import type { PresetName } from '../config/config.js'
import type { Setting } from '../contract.js'
import { bestFix } from '../engine/issue.js'
import { issueOf, runChecks } from '../engine/plugin.js'
import type { Check, Rule } from '../engine/rule.js'
import { findRule } from '../fix/select.js'
import { enabledRules, PRESETS, RULES } from '../linter.js'
import { printable } from '../text/printable.js'
import { locateCard } from './locate.js'

type Tree = Parameters<Transformer>[0]

/** Marks the trees whose file has been located, so that the first rule does it for all. */
const located = new WeakSet<Tree>()

/** The pure rule behind each plugin that `host` has made. */
export const pureRules = new WeakMap<object, Rule>()

function attachedRules(processor: Processor): Rule[] {
  return processor.attachers.flatMap(([plugin]) => pureRules.get(plugin) ?? [])
}

function locateOnce(processor: Processor, tree: Tree, file: VFile, fileSet: object | undefined): void {
  if (located.has(tree)) return
  located.add(tree)
  file.data.ouroTaskLint = locateCard(file, fileSet ?? tree, attachedRules(processor))
}

/** remark prints messages as they are, and has no other place for a fix than the note. */
function runHosted(checks: readonly Check[], file: VFile): void {
  const before = file.messages.length
  runChecks(checks, file)
  for (const message of file.messages.slice(before)) {
    const issue = issueOf(message)
    message.reason = message.message = printable(message.reason)
    if (issue) message.note = printable(`${bestFix(issue).title}: see "ouro-task-lint fix" for ${issue.id}`)
  }
}

/** A rule that finds its own board, so that it works with no other plugin of ours. */
export function host(rule: Rule): (this: Processor, setting?: Setting, fileSet?: object) => Transformer | undefined {
  function attach(this: Processor, setting?: Setting, fileSet?: object): Transformer | undefined {
    const check = rule.checkWith(setting)
    if (!check) return undefined
    return (tree, file) => {
      locateOnce(this, tree, file, fileSet)
      runHosted([check], file)
    }
  }
  pureRules.set(attach, rule)
  return Object.defineProperty(attach, 'name', { value: rule.name })
}

/** One plugin for each rule: remark turns a preset's rule off by the function's identity. */
const HOSTED = new Map(RULES.map((rule) => [rule, host(rule)]))

export function remarkRule(code: string): ReturnType<typeof host> {
  return HOSTED.get(findRule(RULES, code)) as ReturnType<typeof host>
}

/** Runs the rules that a board's own configuration asks for beyond `recommended`, unless remark was given them too. */
function configuredRules(this: Processor, _setting?: unknown, fileSet?: object): Transformer {
  return (tree, file) => {
    locateOnce(this, tree, file, fileSet)
    const config = file.data.ouroTaskLint?.board.config
    const given = [...PRESETS.recommended.plugins, ...attachedRules(this)]
    const asked = config ? enabledRules(config).filter((rule) => !given.includes(rule)) : []
    const checks = asked.flatMap((rule) => rule.checkWith() ?? [])
    runHosted(checks, file)
  }
}

export function remarkPreset(name: PresetName): Preset {
  const rules = PRESETS[name].plugins.map((rule) => remarkRule(rule.code))
  // Without remark-frontmatter, remark would print a card's fields back as a heading.
  return { plugins: [remarkFrontmatter, ...rules, ...(name === 'recommended' ? [configuredRules] : [])] }
}
