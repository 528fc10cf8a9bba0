import { withoutLoneCr } from '../text/lines.js'
import type { Frontmatter } from './frontmatter.js'

/** The file's text, less its BOM, with every obstacle to reading its frontmatter removed. */
export function repairedText({ source, block, lineBreak }: Frontmatter): string {
  const hasLoneCr = block.obstacles.includes('cr')
  const text = hasLoneCr ? withoutLoneCr(source) : source
  const eol = lineBreak === '\r' ? '\n' : lineBreak
  const title = text.slice(0, block.open.start).trim()
  const lines = text.slice(block.start, block.end).replace(new RegExp(`^${block.margin}`, 'gm'), '')
  const body = text.slice(block.close.end)
  const gap = title && /^[^\r\n]/.test(body) ? eol : ''
  return `---${eol}${lines}${lines.endsWith('\n') ? '' : eol}---${eol}${title && eol + title + eol}${gap}${body}`
}
