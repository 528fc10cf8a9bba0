// The rules as plugins for a host that hands over one file at a time, and knows nothing of the board.

import type { Plugin } from 'unified'
import type { PresetName, Setting } from '../contract.js'
import { bestFix } from '../engine/issue.js'
import { attachedRule, type Host, toPlugin } from '../engine/plugin.js'
import type { Rule } from '../engine/rule.js'
import { invalidInput } from '../errors.js'
import { findRule } from '../fix-plan/find-issue.js'
import { enabledRules, PRESETS, RULES } from '../linter.js'
import { cached } from '../text/collect.js'
import { printable } from '../text/printable.js'
import { locateCard } from './locate-card.js'

type RemarkPlugin = Plugin<[Setting?]>

const REMARK: Host = {
  contextOf: (file, fileSet) => locateCard(file, fileSet ?? file),
  // Beside a preset, the board's configuration may ask for rules that remark was not given.
  moreRules({ board }, processor) {
    const given = new Set<unknown>(processor.attachers.map(([plugin]) => plugin))
    const isGiven = (rule: Rule): boolean => given.has(remarkPluginOf(rule))
    const asked = PRESETS.recommended.plugins.every(isGiven) ? enabledRules(board.config) : []
    return asked.filter((rule) => !isGiven(rule)).map((rule) => attachedRule(rule))
  },
  // remark prints messages as they are, and has no other place for a fix than the note.
  decorate(message, issue) {
    message.reason = message.message = printable(message.reason)
    message.note = printable(`${bestFix(issue).title}: see "ouro-task-lint fix" for ${issue.id}`)
  },
}

/** One plugin for each rule: remark turns a preset's rule off by the function's identity. */
const plugins = new WeakMap<Rule, RemarkPlugin>()
const rules = new WeakMap<object, Rule>()

export function remarkPluginOf(rule: Rule): RemarkPlugin {
  const plugin = cached(plugins, rule, () => toPlugin(rule, REMARK))
  rules.set(plugin, rule)
  return plugin
}

export function ruleBehind(plugin: object): Rule {
  const rule = rules.get(plugin)
  if (!rule) throw invalidInput('each of "rules" must come from defineRule')
  return rule
}

export function remarkRule(code: string): RemarkPlugin {
  return remarkPluginOf(findRule(RULES, code))
}

export function remarkRulesOf(preset: PresetName): RemarkPlugin[] {
  return PRESETS[preset].plugins.map(remarkPluginOf)
}
