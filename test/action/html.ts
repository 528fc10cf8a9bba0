import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'

export function htmlOf(markdown) {
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] })
}

/** What GitHub searches for mentions, references and emoji. */
export function outsideCode(html) {
  return html.replace(/<code[^>]*>.*?<\/code>/gs, '')
}
