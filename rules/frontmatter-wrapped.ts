import { BOARD_KEYS } from '../src/card/known-fields.js'
import type { Wrapper } from '../src/card/unwrap.js'
import { cardWith, fenced, KEYS, KEYS_CARD, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard, markAsNote } from '../src/fixers/card-fix.js'
import { mentionsOf } from '../src/moves/referrers.js'
import { unique } from '../src/text/collect.js'
import { replace } from '../src/text/splice.js'

const WRAPPERS: Record<Wrapper, { found: string; repair: string }> = {
  'code-fence': { found: 'is in a code block', repair: 'remove the code fence' },
  'block-quote': { found: 'is in a block quote', repair: 'remove the quote markers' },
  bullets: { found: 'has a bullet on each line', repair: 'remove the bullets' },
  'line-numbers': { found: 'has line numbers', repair: 'remove the line numbers' },
  diff: { found: 'has a "+" on each line', repair: 'remove the diff markers' },
  'escaped-line-breaks': { found: 'has escapes for line breaks', repair: 'write real line breaks' },
  'joined-fence': { found: 'has a "---" joined to other text', repair: 'put the "---" on its own line' },
  'second-block': { found: 'is below another frontmatter block', repair: 'merge the two blocks' },
  nested: { found: 'is nested under one key', repair: 'move the fields to the top level' },
  object: { found: 'is one JSON or YAML object', repair: 'write one field a line' },
  formatter: { found: 'was joined, indented or escaped as if it were markdown', repair: 'write one field a line' },
}

export default defineRule({
  code: 'frontmatter-wrapped',
  category: 'live',
  scope: 'wrapped',
  uniformOptions: true,
  summary: "A tool has wrapped or reformatted a card's frontmatter.",
  docs: `That is frontmatter at the start of a file that:

${Object.values(WRAPPERS)
  .map(({ found }) => `- ${found}`)
  .join('\n')}

The card is a link target, and gets no other issue until it is repaired. If the board still reads its type, status, links
and schedule correctly, this issue is migration. A doc that quotes a card is [not a card](contributing/formats.md#damaged-cards).

The first option undoes the damage and keeps all other text. Of two blocks it keeps every line, so a key that is in both
becomes a duplicate. A file that starts with a code block, and that no card links to, can be marked as a note instead.`,

  check({ board, card }, report) {
    const { frontmatter, document, onBoard } = card
    const wrappers = unique(card.wrappers).map((wrapper) => WRAPPERS[wrapper])
    const isMisread = BOARD_KEYS.some((key) => {
      const intended = String(frontmatter.boardValue(key) ?? '')
      return intended !== '' && intended !== String(document.frontmatter?.boardValue(key))
    })
    const effect = onBoard ? 'The board misreads some fields' : 'This card is not on the board'
    const title = `Repair the frontmatter: ${unique(wrappers.map(({ repair }) => repair)).join(', and ')}`
    report({
      category: onBoard && !isMisread ? 'migration' : 'live',
      description: `The frontmatter ${wrappers.map(({ found }) => found).join(' and ')}; expected one field a line between two "---" lines. ${effect}.`,
      options: () => [
        editCard(card, 'unwrap', title, () => replace({ start: 0, end: document.text.length }, frontmatter.source)),
        ...(card.wrappers[0] === 'code-fence' && mentionsOf(board, card.stem).length === 0
          ? [markAsNote(card.path, document)]
          : []),
      ],
    })
  },

  examples() {
    const head = cardWith('title: Log in', 'depends_on:', `- ${KEYS}`)
    const fields = head.slice(4, -4)
    const body = '\nText.\n\n- A step\n'
    const card = head + body
    const code = '\n```sh\nls\n```\n'
    const eachLine = (prefix: (index: number) => string, text = card): string =>
      text.replace(/.*\n/g, (line, at: number) => prefix(text.slice(0, at).split('\n').length) + line)
    const joined = `kind: task type: one-shot status: drafting title: Log in depends_on: - ${KEYS}`
    return [
      wrapped('In a code block', `\`\`\`markdown\n${card}\`\`\`\n`, card),
      wrapped('In a code block, with one of its own', `\`\`\`md\n${card}${code}\`\`\`\n`, card + code),
      wrapped('In a code block that is not closed', `~~~\n${card}`, card),
      wrapped('Only the frontmatter in a code block', `\`\`\`yaml\n${head}\`\`\`\n${code}`, head + code),
      wrapped('A code fence in place of the dashes', `\`\`\`yaml\n${fields}\`\`\`\n${body}`, card),
      wrapped(
        'In a block quote',
        eachLine(() => '> '),
        card,
      ),
      wrapped(
        'In a code block in a block quote',
        eachLine(() => '> ', `\`\`\`\n${card}\`\`\`\n`),
        card,
      ),
      wrapped(
        'A bullet on each line',
        eachLine(() => '- '),
        card,
      ),
      wrapped('A bullet on each field', `---\n${eachLine(() => '* ', fields)}---\n${body}`, card),
      wrapped('One bullet for the frontmatter', eachLine((line) => (line === 1 ? '- ' : '  '), head) + body, card),
      wrapped(
        'Line numbers from cat -n',
        eachLine((line) => `${line}\t`.padStart(7)),
        card,
      ),
      wrapped(
        'Line numbers from an editor',
        eachLine((line) => `${line} | `),
        card,
      ),
      wrapped(
        'The added lines of a diff',
        eachLine(() => '+'),
        card,
      ),
      wrapped('Escaped line breaks', `${card.replaceAll('\n', '\\n')}\n`, card),
      wrapped('A JSON string', `${JSON.stringify(`${card}"Café"\n`)}\n`, `${card}"Café"\n`),
      wrapped("PowerShell's escapes", `${card.replaceAll('\n', '`n')}\n`, card),
      wrapped('The opening fence joined to a field', card.replace('---\n', '--- '), card),
      wrapped('The closing fence joined to a value', card.replace('\n---', '---'), card),
      wrapped('The same, with a rule in the body', `${card.replace('\n---', '---')}\n---\n`, `${card}\n---\n`),
      wrapped('The closing fence joined to the body', `${head.trimEnd()}# Log in\n`, `${head}# Log in\n`),
      wrapped('Below a second block', `${fenced('seen: today')}\n${card}`, card.replace('\n', '\nseen: today\n')),
      wrapped('Nested under one key', `---\ntask:\n${eachLine(() => '  ', fields)}---\n${body}`, card),
      wrapped(
        'A JSON object',
        fenced(
          `{"kind": "task", "type": "one-shot", "status": "drafting", "title": "Log in", "depends_on": ["${KEYS}"]}`,
        ),
        head,
      ),
      wrapped('Joined into a heading', `${'_'.repeat(70)}\n\n## ${joined}\n${body}`, card),
      wrapped('Joined into one line', `--- ${joined} --- Text.\n`, `${head}Text.\n`),
      wrapped(
        'Joined, with keys in the title',
        '---\n\n## kind: task type: one-shot title: Fix: type: a status: page status: paused owner: sam\n',
        fenced('kind: task', 'type: one-shot', 'title: Fix: type: a status: page', 'status: paused', 'owner: sam'),
      ),
      wrapped(
        "remark's list markers and escapes",
        `***\n\nkind: task\ntype: one-shot\nstatus: drafting\ndepends_on:\n\n* ${KEYS}\n  cadence: 0 9 \\* \\* 1\n  artifacts: \\[]\n\n***\n`,
        cardWith('depends_on:', `- ${KEYS}`, 'cadence: 0 9 * * 1', 'artifacts: []'),
      ),
      wrapped(
        'The closing fence as an underline, and a rule in the body',
        '---\n\nkind: task\ntype: one-shot\nstatus: drafting\n----------------\n\nText.\n\n---\n',
        `${cardWith()}\nText.\n\n---\n`,
        'migration',
      ),
      wrapped(
        'A field indented under a list item, on a card that the board reads',
        cardWith('artifacts:', '- a.md', '  title: Log in'),
        cardWith('artifacts:', '- a.md', 'title: Log in'),
        'migration',
      ),
      {
        name: 'Healthy cards with dashes, gaps and backslashes',
        files: {
          [LOGIN_CARD]: cardWith('title: Log in ---', '', '# Owners', '', 'owner: sam'),
          [KEYS_CARD]: fenced('', 'kind: task', 'type: one-shot', 'title: a\\_b', 'tags:', '- a', '', 'status: paused'),
        },
        issues: [],
      },
      {
        name: 'Docs that quote a card',
        files: {
          'one-shots/proposal.md': `${fenced('title: Proposal')}\nI propose:\n\n\`\`\`\n${card}\`\`\`\n`,
          'one-shots/own-kind.md': fenced('kind: plan') + card,
          'one-shots/child.md': `---\nparent:\n${eachLine(() => '  ', fields)}---\n`,
          'one-shots/own-title.md': `---\ntitle: Plan\ncard:\n${eachLine(() => '  ', fields)}---\n`,
          'one-shots/2026-03-30-0815-planning-fix-login.md': `${eachLine(() => '> ')}\nMy plan.\n`,
          'one-shots/examples.md': `\`\`\`\n${head}\`\`\`\n\nOr:\n\n\`\`\`\n${head}\`\`\`\n`,
          'one-shots/2026-03-30-0816-retro.md': `---\ntitle: Retro\ncard:\n  type: one-shot\n  status: done\n---\n`,
          'one-shots/2026-03-30-0817-review.md': `${eachLine(() => '> ', head)}\nI disagree with this card.\n`,
          'one-shots/2026-03-30-0818-planning-keys.md': `\`\`\`\n${card}\`\`\`\n`,
          'one-shots/AGENTS.md': `\`\`\`\n${head}\`\`\`\n\nWrite cards like this one.\n`,
          'one-shots/template.md': `\`\`\`\n${fenced('kind: task', 'type: one-shot', 'status: <status>')}\`\`\`\n`,
          'one-shots/README.md': `\`\`\`\n${card}\`\`\`\n`,
        },
        issues: ['org-collection-root-clutter:one-shots migration needs_review'],
      },
    ]
  },
})

function wrapped(name: string, before: string, after: string, category = 'live'): Example {
  return {
    name,
    files: { [LOGIN_CARD]: before, ...(before.includes(KEYS) && { [KEYS_CARD]: cardWith() }) },
    issues: [`frontmatter-wrapped:${LOGIN_CARD} ${category} needs_review`],
    fixed: { [LOGIN_CARD]: after },
    others: /^(?:```|~~~)/.test(before) ? { 'not-a-card': { [LOGIN_CARD]: fenced('kind: note') + before } } : {},
  }
}
