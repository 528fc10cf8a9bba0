import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'

const GFM = { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }

export function htmlOf(markdown) {
  return micromark(markdown, GFM)
}

/** What GitHub searches for mentions, references and emoji. */
export function outsideCode(html) {
  return html.replace(/<code[^>]*>.*?<\/code>/gs, '')
}
