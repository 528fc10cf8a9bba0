import type { Obstacle } from '../src/card/block.js'
import type { Frontmatter } from '../src/card/frontmatter.js'
import { cardWith, LOGIN_CARD } from '../src/engine/example.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { editCard } from '../src/fixers/card-fix.js'
import { bomLength, withoutLoneCr } from '../src/text/lines.js'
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
  summary: "The file starts with a card's frontmatter that the runtime cannot see.",
  docs: `The runtime wants \`---\` on the very first line, fields that start in column 1, and a closing \`---\`. A card that
is quoted in a code block, or further down a doc, is left alone.

The fix is safe when only blank lines stand above the block. Otherwise the option repairs whatever hides it.`,

  check({ card }, report) {
    const { frontmatter } = card
    if (frontmatter.readable) return
    const { block, source } = frontmatter
    const obstacles = block.obstacles.map((obstacle) => OBSTACLES[obstacle])
    const title = `Repair the frontmatter: ${obstacles.map(({ repair }) => repair).join(', and ')}`
    const problem = {
      at: { start: block.open.start, end: block.open.start },
      description: `The frontmatter ${obstacles.map(({ found }) => found).join(' and ')}, so the agent does not see this card.`,
    }
    if (block.obstacles.every((obstacle) => obstacle === 'blank-above')) {
      report({
        ...problem,
        fix: editCard(card, 'repair', title, () => replace({ start: bomLength(source), end: block.open.start }, '')),
      })
    } else {
      const repair = editCard(card, 'repair', title, () =>
        replace({ start: bomLength(source), end: source.length }, repaired(frontmatter)),
      )
      report({ ...problem, options: () => [repair] })
    }
  },

  examples: () => [
    hidden(
      'A title above the frontmatter',
      `# Fix login\n\n${cardWith()}\nText.\n`,
      `${cardWith()}\n# Fix login\n\nText.\n`,
    ),
    hidden('Blank lines above it', `\n \n${cardWith()}`, cardWith(), 'safe'),
    hidden(
      'No closing fence',
      `${cardWith().slice(0, -4)}\n## Scope\n\n- Text\n`,
      `${cardWith()}\n## Scope\n\n- Text\n`,
    ),
    hidden('No closing fence and no last line break', cardWith().slice(0, -5), cardWith()),
    hidden('No opening fence', cardWith().slice(4), cardWith()),
    hidden("YAML's other fence", cardWith().replace(/---\n$/, '...\n'), cardWith()),
    hidden('Fences that autocorrect made dashes', cardWith().replaceAll('---', '—'), cardWith()),
    hidden('An opening fence twice', `---\n${cardWith()}`, cardWith()),
    hidden(
      'A title, and a gap before the last fields',
      `# Fix:\n${cardWith('', '# Links', 'Owner: ops')}`,
      `${cardWith('', '# Links', 'Owner: ops')}\n# Fix:\n`,
    ),
    hidden('CR line ends', cardWith().replaceAll('\n', '\r'), cardWith()),
    hidden('Every field indented', cardWith().replace(/^\w/gm, '  $&'), cardWith()),
    {
      name: 'Docs that quote a card',
      files: {
        'one-shots/fenced.md': `\`\`\`\n${cardWith()}\`\`\`\n`,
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

function repaired({ source, block, lineBreak }: Frontmatter): string {
  const hasLoneCr = block.obstacles.includes('cr')
  const text = hasLoneCr ? withoutLoneCr(source) : source
  const eol = lineBreak === '\r' ? '\n' : lineBreak
  const title = text.slice(0, block.open.start).trim()
  const lines = text.slice(block.start, block.end).replace(new RegExp(`^${block.margin}`, 'gm'), '')
  const body = text.slice(block.close.end)
  const gap = title && /^[^\r\n]/.test(body) ? eol : ''
  return `---${eol}${lines}${lines.endsWith('\n') ? '' : eol}---${eol}${title && eol + title + eol}${gap}${body}`
}

function hidden(name: string, before: string, after: string, confidence = 'needs_review'): Example {
  const issues = [`frontmatter-unreadable:${LOGIN_CARD} live ${confidence}`]
  return { name, files: { [LOGIN_CARD]: before }, issues, fixed: { [LOGIN_CARD]: after } }
}
