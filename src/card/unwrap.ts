// Recovers a card that a tool has wrapped or reformatted, by undoing one change after another.

import { bomLength, lineBreakOf, withoutLoneCr } from '../text/lines.js'
import { oneOf, STATUSES } from './format.js'
import { Frontmatter } from './frontmatter.js'
import { USUAL_KEYS } from './keys.js'
import { undoFormatter } from './reformatted.js'
import {
  mergeBlocks,
  removeBullets,
  removeCodeFence,
  removeDiffMarkers,
  removeLineNumbers,
  removeQuoteMarkers,
  restoreLineBreaks,
  separateFences,
  type Unwrapper,
  unfoldObject,
  unnest,
} from './wrappers.js'

const UNWRAPPERS = {
  'code-fence': removeCodeFence,
  'escaped-line-breaks': restoreLineBreaks,
  'block-quote': removeQuoteMarkers,
  'line-numbers': removeLineNumbers,
  bullets: removeBullets,
  diff: removeDiffMarkers,
  'joined-fence': separateFences,
  'second-block': mergeBlocks,
  object: unfoldObject,
  nested: unnest,
  formatter: undoFormatter,
} satisfies Record<string, Unwrapper>

export type Wrapper = keyof typeof UNWRAPPERS

const MAX_WRAPPERS = 4

export interface Unwrapped {
  /** Of the recovered card, whose text is its `source`. */
  readonly frontmatter: Frontmatter
  /** Outermost first. */
  readonly wrappers: readonly Wrapper[]
  /** Whether the file has text outside the wrapper, as a doc that starts by quoting a card would. */
  readonly hasOtherText: boolean
}

/** `own` is the frontmatter that the text has as it is. */
export function unwrap(text: string, own: Frontmatter | undefined): Unwrapped | undefined {
  if (!text.includes('status')) return undefined
  const bom = text.slice(0, bomLength(text))
  let lines: readonly string[] = text.slice(bom.length).split(/\r?\n/)
  const wrappers: Wrapper[] = []
  let hasOtherText = false
  while (wrappers.length < MAX_WRAPPERS) {
    const step = unwrapOnce(lines.slice(lines.findIndex((line) => line.trim())))
    if (!step) break
    lines = step.lines
    wrappers.push(step.wrapper)
    hasOtherText ||= step.hasOtherText
  }

  const found = wrappers.length > 0 ? Frontmatter.read(bom + lines.join(lineBreakOf(text))) : undefined
  if (!found || !isWholeCard(found) || (own?.meansCard && losesField(own, found))) return undefined
  const frontmatter = found.readable ? found : Frontmatter.read(bom + repairedText(found))
  return frontmatter?.readable ? { frontmatter, wrappers, hasOtherText } : undefined
}

function unwrapOnce(lines: readonly string[]) {
  for (const wrapper of Object.keys(UNWRAPPERS) as Wrapper[]) {
    const result = UNWRAPPERS[wrapper](lines)
    if (result) return { wrapper, hasOtherText: false, ...result }
  }
  return undefined
}

/** A wrapped card has to say more than a bare one, since docs quote parts of cards. */
function isWholeCard(frontmatter: Frontmatter): boolean {
  if (!frontmatter.meansCard || frontmatter.block.obstacles.includes('title-above')) return false
  const status = frontmatter.field('status')
  return frontmatter.intendedValue('kind') === 'task' ? status !== undefined : !!oneOf(STATUSES, status?.text)
}

function losesField(before: Frontmatter, after: Frontmatter): boolean {
  return before.fields.some(({ name }) => USUAL_KEYS.has(name) && !after.field(name))
}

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
