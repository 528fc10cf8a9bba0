// A version's record may lack what its own checkout has certainly seen. It is made up for before the merge, or a hand
// edit would be in conflict with the edit or the claim that the same file had before it.

import { stemAt } from '../board/places.js'
import { Document } from '../card/document.js'
import { type Editor, withLines } from '../record/append.js'
import { type Line, valueIn } from '../record/line.js'
import { FOREIGN, partSetBy } from '../record/parts.js'
import { type CardRecord, recordOf } from '../record/record.js'
import { digest } from '../text/digest.js'
import type { Place, Source } from './source.js'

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

/**
 * A hand edit that a worktree has committed and then changed again counts only as it is now. No line says that the
 * committed one is the earlier, so it would come back beside a write that has replaced both.
 */
export function withLatestEdits(sources: readonly Source[]): readonly Source[] {
  const result = sources.map((source): [Source, ...Source[]] => [source])
  for (const [at, later] of sources.entries()) {
    const first = later.place.isUncommitted ? sources.findIndex(({ place }) => place.name === later.place.name) : at
    const earlier = sources[first] as Source
    const edited =
      first === at ? [] : [...later.before].filter(([path, one]) => earlier.after.has(path) && isEditedByHand(one))
    if (edited.length === 0) continue
    const stems = new Set(edited.map(([path]) => stemAt(path)))
    const part = (files: Source['before'], isEdited: boolean): Source['before'] =>
      new Map([...files].filter(([path]) => stems.has(stemAt(path)) === isEdited))
    const rest = (one: Source): Source => ({ ...one, before: part(one.before, false), after: part(one.after, false) })
    // In the commit's turn, as a later source may start from that commit.
    result[first] = [rest(earlier), { ...later, before: part(earlier.before, true), after: part(later.after, true) }]
    result[at] = [rest(later)]
  }
  return result.flat()
}

/** An agent that writes the whole file anew often drops the record. */
export function withRecordOf(document: Document, earlier: Document | undefined): Document {
  const [own, lost] = [recordIn(document), earlier && recordIn(earlier)]
  return own && own.id === undefined && lost?.id ? Document.fromText(withLines(own.frontmatter, lost.lines)) : document
}

function isEditedByHand(document: Document): boolean {
  const record = recordIn(document)
  return record?.id !== undefined && record.editedParts().length > 0
}

const markOf = ({ root, name }: Place): string => digest(root ?? name)
const recordIn = ({ frontmatter }: Document): CardRecord | undefined => frontmatter && recordOf(frontmatter)
