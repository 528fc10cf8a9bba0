import type { News } from '../../log/news.js'
import type { NewsItem } from '../../tasks/contract.js'
import { unique } from '../../text/collect.js'
import { shortened, truncatedList } from '../../text/words.js'
import { type OutputContext, printableText } from '../output.js'

const MAX_ITEMS = 8
const MAX_TEXT = 3000
const MAX_NAME = 40
/** An item that is cut shorter than this says nothing. */
const MIN_TEXT = 100

/** The latest items, each with its note's lines. */
export function newsText(news: readonly News[], output: OutputContext): string {
  const shown = latest(news, MAX_ITEMS)
  const most = MAX_TEXT / shown.length
  const cut = news.filter((item) => !shown.includes(item) || sentenceOf(item).length > most)
  return printableText([
    ...shown.flatMap((item) =>
      `news on ${item.name}: ${shortened(sentenceOf(item), most).replaceAll('\n', '\n  ')}`.split('\n'),
    ),
    ...unique(cut.map(({ name }) => name))
      .slice(0, MAX_ITEMS)
      .map((card) => `for all of it: ${output.command({ command: 'show', card })}`),
  ])
}

/** With about `length` characters of their words. */
export function briefNews(news: readonly News[], length: number): string {
  const shown = latest(news, Math.max(1, Math.min(MAX_ITEMS, Math.floor(length / MIN_TEXT))))
  const sentences = shown.map((item) => sentenceOf(item).replace(/\s+/g, ' '))
  // What the short ones leave goes to the long ones.
  const short = sentences.filter((one) => one.length <= length / shown.length)
  const most = (length - short.join('').length) / (shown.length - short.length || 1)
  const others = unique(news.flatMap((item) => (shown.includes(item) ? [] : shortened(item.name, MAX_NAME))))
  return printableText([
    ...shown.map(({ name }, at) => {
      const sentence = sentences[at] ?? ''
      const isCut = !short.includes(sentence) && sentence.length > most
      return `[News] ${shortened(name, 2 * MAX_NAME)}: ${isCut ? `${shortened(sentence, most)} (show has the rest)` : sentence}`
    }),
    others.length > 0 && `[News] more on ${truncatedList(others, 2)}`,
  ])
}

export function newsJson({ stem, kind, by, at, summary, text }: News): NewsItem {
  return { stem, kind, by, at, summary, text }
}

/** A mere change or note gives way to what calls for an action. */
function latest(news: readonly News[], most: number): News[] {
  const isMinor = ({ kind }: News): boolean => kind === 'changed' || kind === 'noted' || kind === 'accepted'
  const kept = news.toSorted((a, b) => Number(isMinor(b)) - Number(isMinor(a))).slice(-most)
  return news.filter((item) => kept.includes(item))
}

function sentenceOf({ by, summary, text }: News): string {
  return `${shortened(by ?? 'someone', MAX_NAME)} ${summary}${text === null ? '' : `: ${text}`}`
}
