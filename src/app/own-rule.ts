// Rules of a user's own see the board through a narrow view, so that what is behind it is free to change.

import type { Board } from '../board/board.js'
import type { Card } from '../board/card.js'
import { boardFields } from '../board/view.js'
import { removeField, setField } from '../card/edit.js'
import type { Collection } from '../card/format.js'
import type { Fix } from '../engine/issue.js'
import { optionKey } from '../engine/option-keys.js'
import { defineRule as definePlugin } from '../engine/plugin.js'
import type { Finding, Reporter } from '../engine/rule.js'
import { TaskLintError } from '../errors.js'
import { editCard } from '../fixers/card-fix.js'
import { RULES } from '../linter.js'
import type { OwnRule, OwnRuleDefinition, RuleBoard, RuleCard, RuleFinding, RuleFix } from './own-rule-types.js'
import { remarkPluginOf } from './remark-plugins.js'

const NAME = /^[a-z][a-z0-9-]*$/

/** A rule with its fixer, for `rules` in the library's options or for remark. */
export function defineRule({ code, category, check }: OwnRuleDefinition): OwnRule {
  if (!NAME.test(code))
    throw new TaskLintError('invalid-input', `a rule's code is lower-case words with hyphens, not "${code}"`)
  if (RULES.some((rule) => rule.code === code))
    throw new TaskLintError('invalid-input', `${code} is the code of a built-in rule`)
  if (category !== 'live' && category !== 'migration')
    throw new TaskLintError('invalid-input', `${code}: category is "live" or "migration"`)
  const rule = definePlugin({
    code,
    category,
    summary: '',
    docs: '',
    examples: () => [],
    check({ board, card }: { board: Board; card: Card }, report: Reporter) {
      const findings = Array.from(check(viewOfCard(card), board.once(viewOfBoard)), (found) =>
        toFinding(code, card, found),
      )
      const subjects = new Set(findings.map((finding) => finding.subject))
      if (subjects.size < findings.length)
        throw new TaskLintError('invalid-input', `${code}: several findings on one card need a subject each`)
      for (const finding of findings) report(finding)
    },
  })
  return Object.assign(remarkPluginOf(rule), { code }) as OwnRule
}

function viewOfCard(card: Card): RuleCard {
  const { path, stem, active, type, status, place, document } = card
  return {
    path,
    stem,
    collection: place.collection as Collection,
    archived: place.archived,
    active,
    type,
    status,
    fields: boardFields(card.frontmatter),
    text: document.text,
    get tree() {
      return document.tree
    },
  }
}

function viewOfBoard(board: Board): RuleBoard {
  return { cards: board.cards.map(viewOfCard), cardsWith: (stem) => board.cardsWith(stem).map(viewOfCard) }
}

function toFinding(code: string, card: Card, found: RuleFinding): Finding {
  const { description, subject, field } = found
  const problem = {
    description,
    subject,
    at: field === undefined ? undefined : card.frontmatter.field(field)?.inlineSpan,
  }
  if ('fix' in found && found.fix) return { ...problem, fix: toFix(card, found.fix) }
  const [best, ...others] = 'options' in found ? found.options.map((option) => toFix(card, option)) : []
  if (!best) throw new TaskLintError('invalid-input', `${code}: a finding needs a fix, or at least one option`)
  return { ...problem, options: () => [best, ...others] }
}

function toFix(card: Card, { key, title, set = {}, remove = [], splices = [] }: RuleFix): Fix {
  const { frontmatter } = card
  const badKey = Object.keys(set).find((key) => !/^[\w-]+$/.test(key))
  if (key !== undefined && !NAME.test(key))
    throw new TaskLintError('invalid-input', `an option's key is lower-case words with hyphens, not "${key}"`)
  if (badKey !== undefined) throw new TaskLintError('invalid-input', `the board cannot read the key "${badKey}"`)
  return editCard(card, key ?? optionKey('apply', title), title, () => [
    ...Object.entries(set).flatMap(([key, value]) => setField(frontmatter, key, value)),
    ...remove.flatMap((key) => frontmatter.named(key)).map((field) => removeField(frontmatter, field)),
    ...splices,
  ])
}
