import { createTwoFilesPatch, FILE_HEADERS_ONLY, parsePatch, type StructuredPatchHunk } from 'diff'

/** Beyond this many changed lines the search for a short diff is slow, and nobody would read it. */
const MAX_CHANGED_LINES = 5000

export function patchOf(from: string, to: string, before: string, after: string, context: number): string {
  const options = { context, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY }
  return createTwoFilesPatch(from, to, before, after, undefined, undefined, options) ?? `rewrite ${to}\n`
}

/** Of a unified diff of one file, which needs no headers. */
export function hunksOf(patch: string): StructuredPatchHunk[] {
  return parsePatch(patch).flatMap(({ hunks }) => hunks)
}
