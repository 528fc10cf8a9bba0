import type { Obstacle } from '../src/card/block.js'
import { repairedText } from '../src/card/unwrap.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { bomLength } from '../src/text/lines.js'
import { replace } from '../src/text/splice.js'

const OBSTACLES: Record<Obstacle, { found: string; repair: string }> = {
  'blank-above': { found: 'has blank lines above it', repair: 'remove the blank lines above it' },
  'title-above': { found: 'has a title above it', repair: 'move the title below it' },
  unopened: { found: 'has no opening "---"', repair: 'open it with "---"' },
  unclosed: { found: 'has no closing "---"', repair: 'close it after its last field' },
  'odd-fence': { found: 'has a fence that is not one plain "---"', repair: 'write both fences as "---"' },
  cr: { found: 'has lines that end in a lone CR', repair: 'end its lines with LF' },
  indented: { found: 'is indented', repair: 'remove its indentation' },
}

export default defineRule({
  code: 'frontmatter-unreadable',
  category: 'live',
  summary: "The file starts with a card's frontmatter that the board cannot read.",
  docs: `The board needs \`---\` on the very first line, fields that start in column 1, and a closing \`---\`. A card that
is quoted further down a doc is ignored.

The fix is safe when only blank lines are above the block. Otherwise the option repairs the fences, line ends and indentation, and
moves a title to the body.`,

  check({ card }, report) {
    const { frontmatter } = card
    if (frontmatter.readable) return
    const { block, source } = frontmatter
    const obstacles = block.obstacles.map((obstacle) => OBSTACLES[obstacle])
    const title = `Repair the frontmatter: ${obstacles.map(({ repair }) => repair).join(', and ')}`
    const problem = {
      at: { start: block.open.start, end: block.open.start },
      description: `The frontmatter ${obstacles.map(({ found }) => found).join(' and ')}, so this card is not on the board.`,
    }
    if (block.obstacles.every((obstacle) => obstacle === 'blank-above')) {
      report({
        ...problem,
        fix: editCard(card, 'repair', title, () => replace({ start: bomLength(source), end: block.open.start }, '')),
      })
    } else {
      const repair = editCard(card, 'repair', title, () =>
        replace({ start: bomLength(source), end: source.length }, repairedText(frontmatter)),
      )
      report({ ...problem, options: () => [repair] })
    }
  },

  examples: () => [
    unreadable(
      'A title above the frontmatter',
      `# Fix login\n\n${cardWith()}\nText.\n`,
      `${cardWith()}\n# Fix login\n\nText.\n`,
    ),
    unreadable('Blank lines above it', `\n \n${cardWith()}`, cardWith(), 'safe'),
    unreadable(
      'No closing fence',
      `${cardWith().slice(0, -4)}\n## Scope\n\n- Text\n`,
      `${cardWith()}\n## Scope\n\n- Text\n`,
    ),
    unreadable('No closing fence and no last line break', cardWith().slice(0, -5), cardWith()),
    unreadable('No opening fence', cardWith().slice(4), cardWith()),
    unreadable("YAML's other fence", cardWith().replace(/---\n$/, '...\n'), cardWith()),
    unreadable('Fences that autocorrect made dashes', cardWith().replaceAll('---', '—'), cardWith()),
    unreadable('A duplicate opening fence', `---\n${cardWith()}`, cardWith()),
    unreadable(
      'A title, and a gap before the last fields',
      `# Fix:\n${cardWith('', '# Links', 'Owner: ops')}`,
      `${cardWith('', '# Links', 'Owner: ops')}\n# Fix:\n`,
    ),
    unreadable('CR line ends', cardWith().replaceAll('\n', '\r'), cardWith()),
    unreadable('Every field indented', cardWith().replace(/^\w/gm, '  $&'), cardWith()),
    {
      name: 'Docs that quote a card',
      files: {
        'one-shots/fenced.md': `# Cards\n\n\`\`\`\n${cardWith()}\`\`\`\n`,
        'one-shots/proposal.md': `Here is the card that I propose.\n\n${cardWith()}`,
        'one-shots/commented.md': `<!-- an example\n${cardWith()}-->\n`,
        'one-shots/rule.md': '# Doing\n\n---\n\ntype: ongoing\nstatus: late\n\n## Goal\n',
        'one-shots/README.md': `# Cards\n\n${cardWith()}`,
        'one-shots/further-down.md': `# Cards\n\nThey look like this.\n\n${cardWith()}`,
      },
      issues: ['org-collection-root-clutter:one-shots migration needs_review'],
    },
  ],
})

function unreadable(name: string, before: string, after: string, confidence = 'needs_review'): Example {
  const issues = [`frontmatter-unreadable:${LOGIN_CARD} live ${confidence}`]
  return { name, files: { [LOGIN_CARD]: before }, issues, fixed: { [LOGIN_CARD]: after } }
}
