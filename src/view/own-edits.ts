// A version's record may lack what its own checkout has certainly seen. It is made up for before the merge, or a hand
// edit would be in conflict with the edit or the claim that the same file had before it.

import { Document } from '../card/document.js'
import { type Editor, withLines } from '../record/append.js'
import { type Line, valueIn } from '../record/line.js'
import { FOREIGN, partSetBy } from '../record/parts.js'
import { type CardRecord, recordOf } from '../record/record.js'
import { digest } from '../text/digest.js'
import type { Place } from './source.js'

export interface Version {
  readonly place: Place
  readonly document: Document
}

/** The places that another's hand edit may be from, for the line that a write gives it. */
export function editorsAmong(versions: readonly Version[]): Editor[] {
  return versions.flatMap(({ place, document }) => {
    const record = recordIn(document)
    return record ? { mark: markOf(place), record } : []
  })
}

/** `document`, which comes from `versions`, with the lines that `other` has for earlier hand edits of their places. */
export function withEarlierEdits(document: Document, versions: readonly Version[], other: Document): Document {
  const [own, theirs] = [recordIn(document), recordIn(other)]
  if (!own || !theirs) return document
  const isEditedAgain = (line: Line, { place, document: version }: Version): boolean =>
    !!valueIn(line, FOREIGN)?.includes(markOf(place)) &&
    line.changes.every((change) => {
      const [part, value] = partSetBy(change) ?? []
      const record = recordIn(version)
      return part === undefined || record?.valueOf(part) === value || record?.originOf(part).line === undefined
    })
  const earlier = theirs.lines.filter((line) => !own.has(line) && versions.some((one) => isEditedAgain(line, one)))
  if (earlier.length === 0) return document
  const first = own.id === undefined ? theirs.lines.filter((line) => line.step === 0 && !earlier.includes(line)) : []
  return Document.fromText(withLines(own.frontmatter, [...own.lines, ...first, ...earlier], own.strays))
}

/** An agent that writes the whole file anew often drops the record. */
export function withRecordOf(document: Document, earlier: Document | undefined): Document {
  const [own, lost] = [recordIn(document), earlier && recordIn(earlier)]
  return own && own.id === undefined && lost?.id ? Document.fromText(withLines(own.frontmatter, lost.lines)) : document
}

const markOf = ({ root, name }: Place): string => digest(root ?? name)
const recordIn = ({ frontmatter }: Document): CardRecord | undefined => frontmatter && recordOf(frontmatter)
