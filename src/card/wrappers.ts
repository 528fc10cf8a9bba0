// Each function undoes one way in which a tool wraps a card. It is given the file's lines from the first that is not
// blank, and returns nothing if they do not start that way.

import { fieldLines, toNewValue } from './edit.js'
import { isWithinLimits } from './limits.js'
import { readYamlValue } from './yaml.lazy.js'

export type Unwrapper = (lines: readonly string[]) => { lines: string[]; hasOtherText?: boolean } | undefined
type Result = ReturnType<Unwrapper>

const FENCE = '---'
const FIELD = /^([a-z][\w-]*):(?:\s|$)/
const OTHER_KIND = /^kind:(?!\s*["']?task\b)/
/** A card under such a key is one that the file refers to, and not the file itself. */
const REFERENCE_KEY = /parent|child|related|source|depend|example|sample|template|propos/i

const isFence = (line = ''): boolean => line.trim() === FENCE
const isFilled = (line: string): boolean => line.trim() !== ''
const keyOf = (line = ''): string | undefined => FIELD.exec(line)?.[1]

function indexFrom(lines: readonly string[], from: number, matches: (line: string) => boolean): number {
  return lines.findIndex((line, index) => index >= from && matches(line))
}

/** The index of the closing fence of a block that opens on the first line; otherwise -1. */
function closeOf(lines: readonly string[]): number {
  return isFence(lines[0]) ? indexFrom(lines, 1, isFence) : -1
}

/** The code fence is around the whole card, around its frontmatter, or in place of its `---` lines. */
export function removeCodeFence([first = '', ...lines]: readonly string[]): Result {
  const marker = /^\s*(`{3,}|~{3,})[^`]*$/.exec(first)?.[1]
  if (!marker) return undefined
  const fences = lines.flatMap((line, index) => (line.trimStart().startsWith(marker) ? index : []))
  const [next = lines.length] = fences
  const inside = lines.slice(0, next).filter(isFilled)
  if (keyOf(inside[0]) && !inside.some(isFence)) {
    const body = lines.slice(next + 1)
    return { lines: [FENCE, ...lines.slice(0, next), FENCE, ...body], hasOtherText: body.some(isFilled) }
  }
  // The body's own code blocks come in pairs, so an even count means that the wrapper was never closed.
  if (fences.length % 2 === 0) return { lines }
  const endsAtFrontmatter = isFence(lines[next - 1]) && closeOf(inside) === inside.length - 1
  const close = endsAtFrontmatter ? next : (fences.at(-1) ?? next)
  return { lines: lines.toSpliced(close, 1), hasOtherText: lines.slice(close + 1).some(isFilled) }
}

/** `\n` as in JSON, `` `n `` as in PowerShell, or a Unicode line separator. */
export function restoreLineBreaks(lines: readonly string[]): Result {
  const at = isFence(lines[0]) ? 1 : 0
  const line = lines[at] ?? ''
  const start = /^(["']?)(?:---|kind: task|type: (?:one-shot|ongoing))((?:\\r)?\\n|(?:`r)?`n|[\u2028\u2029])/.exec(line)
  if (!start) return undefined
  const [, quote = '', lineBreak = ''] = start
  const bare = quote && line.endsWith(quote) ? line.slice(1, -1) : line.slice(quote.length)
  const decoded = lineBreak.startsWith('\\') ? parseJsonString(bare) : undefined
  const restored = decoded?.split(/\r?\n/) ?? bare.split(lineBreak)
  if (restored.at(-1) === '' && at + 1 < lines.length) restored.pop()
  return { lines: [...lines.slice(0, at), ...restored, ...lines.slice(at + 1)] }
}

function parseJsonString(content: string): string | undefined {
  try {
    return JSON.parse(`"${content}"`)
  } catch {
    return undefined
  }
}

/** Removes a prefix from the run of lines that have it. `opening` is what the run's first line must start with. */
function prefixRemover(opening: RegExp, prefix: RegExp): Unwrapper {
  return (lines) => {
    const from = isFence(lines[0]) ? 1 : 0
    if (!opening.test(lines[from] ?? '')) return undefined
    const other = indexFrom(lines, from, (line) => isFilled(line) && !prefix.test(line))
    const end = other < 0 ? lines.length : other
    const bare = lines.map((line, index) => (index >= from && index < end ? line.replace(prefix, '') : line))
    // Under a bare fence, a prefix on only some fields is not a wrapper.
    if (from > 0 && end < closeOf(bare)) return undefined
    // Where the rest of the body has no prefix, a list or quote at its start is the body's own.
    const close = other < 0 ? -1 : closeOf(bare)
    const bodyStart = close >= 0 && lines[close + 1]?.trim() === '' ? close + 1 : lines.length
    return { lines: [...bare.slice(0, bodyStart), ...lines.slice(bodyStart)], hasOtherText: from === 0 && other >= 0 }
  }
}

export const removeQuoteMarkers = prefixRemover(/^ {0,3}>/, /^ {0,3}> ?/)
export const removeLineNumbers = prefixRemover(/^\s*L?0*1(?:\s*[|│→]|[\s:.])/, /^\s*L?\d+(?: *[|│] ?|[\t→ ]|[:.] ?|$)/)
export const removeBullets = prefixRemover(/^[-*+•] (?:---\s*$|\w+:)/, /^(?:[-*+•](?: |$)| {2})/)
export const removeDiffMarkers = prefixRemover(/^\+(?:---|\w+:)/, /^\+/)

/** `--- kind: task`, `requester: ops---` and `---# Heading`. */
export function separateFences(lines: readonly string[]): Result {
  const [first = ''] = lines
  const joined = /^--- ?([a-z]\w*: .*)/.exec(first)?.[1]
  if (joined) {
    const [, fields = joined, body] = /^(.*?) ---(?: (.*))?$/.exec(joined) ?? []
    const rest = fields === joined ? [] : [FENCE, ...(body ? [body] : [])]
    return { lines: [FENCE, fields, ...rest, ...lines.slice(1)] }
  }
  if (!isFence(first)) return undefined

  const at = indexFrom(lines, 1, (line) => line.startsWith(FENCE) || line.trimEnd().endsWith(FENCE))
  const line = lines[at]?.trimEnd() ?? ''
  const isJoinedToBody = /^---(?:#+ | ##+ | ?[\p{L}\p{N}])/u.test(line)
  if (!isJoinedToBody && !/^(?:[\w-]+:|\s*- ).*[^-]---$/.test(line)) return undefined
  if (!lines.slice(1, at).every(mayBeField) || !startsBody(lines.slice(at + 1))) return undefined
  const parts = isJoinedToBody
    ? [FENCE, line.slice(FENCE.length).trimStart()]
    : [line.slice(0, -FENCE.length).trimEnd(), FENCE]
  return { lines: lines.toSpliced(at, 1, ...parts) }
}

function mayBeField(line: string): boolean {
  return /^(?:[\s#-]|$|[\w-]+:)/.test(line)
}

/** Whether these lines are a body, and not the rest of a block that a later fence closes. */
function startsBody(lines: readonly string[]): boolean {
  const fence = lines.findIndex(isFence)
  if (keyOf(lines.find(isFilled))) return false
  const isProse = (line: string, index: number): boolean =>
    !mayBeField(line) || (line.startsWith('- ') && lines[index - 1]?.trim() === '')
  return fence < 0 || lines.slice(0, fence).some(isProse)
}

/** Both blocks' lines are kept, the card's last, so that its values win. */
export function mergeBlocks(lines: readonly string[]): Result {
  const close = closeOf(lines)
  const open = close < 0 ? -1 : indexFrom(lines, close + 1, isFilled)
  const secondClose = open < 0 ? -1 : closeOf(lines.slice(open))
  if (close <= 1 || secondClose < 0) return undefined
  const keysIn = (start: number, end: number) => lines.slice(start, end).map(keyOf)
  const upper = keysIn(1, close)
  const lower = keysIn(open + 1, open + secondClose)
  const hasOwnKind = lines.slice(1, close).some((line) => OTHER_KIND.test(line))
  const isCard = (keys: (string | undefined)[]): boolean => keys.includes('type') && keys.includes('status')
  if (hasOwnKind || !isCard(lower) || (isCard(upper) && upper.includes('kind'))) return undefined
  return { lines: lines.toSpliced(close, open - close + 1), hasOtherText: true }
}

/** The fields as one JSON or YAML flow object. */
export function unfoldObject(lines: readonly string[]): Result {
  const close = lines[1]?.startsWith('{') ? closeOf(lines) : -1
  const written = lines.slice(1, Math.max(1, close)).join('\n')
  const read = written && isWithinLimits(written) ? readYamlValue(written, 'core') : undefined
  if (typeof read?.value !== 'object' || !read.value) return undefined
  const fields = Object.entries(read.value).flatMap(([key, value]) => fieldLines(key, toNewValue(value)))
  return { lines: [FENCE, ...read.comments, ...fields, ...lines.slice(close)] }
}

/** The fields indented under one key, such as `metadata:`. */
export function unnest(lines: readonly string[]): Result {
  const block = lines.slice(0, Math.max(0, closeOf(lines)))
  const status = block.findIndex((line) => /^\s+status:/.test(line))
  const parent = block.findLastIndex((line, index) => index < status && /^[^\s#]/.test(line))
  const [, key = '', comment] = /^([\w-]+):\s*(#.*)?$/.exec(block[parent] ?? '') ?? []
  if (!key || REFERENCE_KEY.test(key)) return undefined

  const after = indexFrom(block, status, (line) => /^[^\s#]/.test(line))
  const end = after < 0 ? block.length : after
  const margin = /^\s*/.exec(block[status] ?? '')?.[0] ?? ''
  const inner = block.slice(parent + 1, end)
  if (!inner.every((line) => line.startsWith(margin) || /^\s*(?:#|$)/.test(line))) return undefined
  const fields = inner.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line))
  const outerKeys = new Set(block.flatMap((line, index) => (index === parent ? [] : (keyOf(line) ?? []))))
  // A file with its own title, type or status describes itself, and the nested fields something else.
  const describesItself = ['title', ...fields.map(keyOf)].some((key) => outerKeys.has(key ?? ''))
  if (describesItself || block.some((line) => OTHER_KIND.test(line))) return undefined
  if (!fields.some((line) => /^(?:kind|type):/.test(line))) return undefined
  return {
    lines: [...lines.slice(0, parent), ...(comment ? [comment] : []), ...fields, ...lines.slice(end)],
    hasOtherText: outerKeys.size > 0,
  }
}
