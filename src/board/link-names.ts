// The names in a file's links, in a form that needs no board, so that they can be kept while the file stays the same.

import type { Document } from '../card/document.js'
import { LINK_KEYS } from '../card/known-fields.js'
import { unique } from '../text/collect.js'
import { linkNameOf } from './lookup.js'

/** Among the names of a file that has to be read to know its links. */
export const ANY_NAME = '*'

/** A file can link to a card only if the `linkNameOf` its stem is among these, or `ANY_NAME` is. */
export function linkNamesIn(document: Document | undefined): readonly string[] {
  if (!document) return []
  const { frontmatter } = document
  if (!frontmatter?.readable || !frontmatter.declaresCard)
    return document.foreignBytes || /parent|depend/i.test(document.text) ? [ANY_NAME] : []
  const texts = LINK_KEYS.flatMap(
    (key) =>
      frontmatter.plainValues(key) ??
      frontmatter
        .named(key)
        .flatMap(({ meaning }) => meaning.entries)
        .flatMap((entry) => [entry, ...(entry.parts ?? [])])
        .flatMap(({ text, literal }) => [text, literal ?? text]),
  )
  return unique(texts.flatMap((text) => [text, ...text.split(',')]).map(linkNameOf))
}
