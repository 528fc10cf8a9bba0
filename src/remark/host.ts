// The rules and presets as remark-cli and editors load them.

import remarkFrontmatter from 'remark-frontmatter'
import type { Preset, Processor, Transformer } from 'unified'
import type { VFile } from 'vfile'
import type { PresetName } from '../config/config.js'
import type { Setting } from '../contract.js'
import { bestFix } from '../engine/issue.js'
import { issueOf } from '../engine/plugin.js'
import type { FileCheck, Rule } from '../engine/rule.js'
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

function check(rule: Rule, setting?: Setting): FileCheck | undefined {
  const run = rule.checkWith(setting)
  if (!run) return undefined
  return (file) => {
    const before = file.messages.length
    run(file)
    for (const message of file.messages.slice(before)) {
      const issue = issueOf(message)
      message.reason = message.message = printable(message.reason)
      if (issue) message.note = printable(`${bestFix(issue).title}: see "ouro-task-lint fix" for ${issue.id}`)
    }
  }
}

/** A rule that finds its own board, so that it works with no other plugin of ours. */
export function host(rule: Rule): (this: Processor, setting?: Setting, fileSet?: object) => Transformer | undefined {
  function attach(this: Processor, setting?: Setting, fileSet?: object): Transformer | undefined {
    const run = check(rule, setting)
    if (!run) return undefined
    return (tree, file) => {
      locateOnce(this, tree, file, fileSet)
      run(file)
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
    for (const rule of config ? enabledRules(config) : []) if (!given.includes(rule)) check(rule)?.(file)
  }
}

export function remarkPreset(name: PresetName): Preset {
  const rules = PRESETS[name].plugins.map((rule) => remarkRule(rule.code))
  // Without remark-frontmatter, remark would print a card's fields back as a heading.
  return { plugins: [remarkFrontmatter, ...rules, ...(name === 'recommended' ? [configuredRules] : [])] }
}
