// The commits of the published ref. They have no part in any branch's history.

import { isPublishedPath, type PublishedFiles } from '../../sync/files.js'
import { blobOf, listTree, readBlobs } from '../git/objects.js'
import { askGit, gitText } from '../git/run.js'

const COMMITTER = 'ouro-task-lint <ouro-task-lint@localhost>'

export interface Commit {
  readonly id: string
  readonly files: PublishedFiles
}

/** `hasOthers` says that it holds files that we would not publish. The ref may have been set to anything. */
export function readCommit(top: string, id: string): { files: PublishedFiles; hasOthers: boolean } {
  if (askGit(top, ['cat-file', '-t', id]) !== 'commit') return { files: new Map(), hasOthers: true }
  const tree = listTree(top, id, '')
  const wanted = [...tree].filter(([path, entry]) => blobOf(entry) && isPublishedPath(path))
  const blobs = readBlobs(
    top,
    wanted.map(([, entry]) => entry.id),
  )
  const files = wanted.flatMap(([path, entry]) => {
    const document = blobs.get(entry.id)
    // What is too large or not UTF-8 is damage, as an empty card is.
    return [[path, document?.editable ? document.text : ''] as const]
  })
  return { files: new Map(files), hasOthers: wanted.length < tree.size }
}

/** It needs no index, no identity and no key to sign with. With a parent, a push sends only what differs. */
export function writeCommit(top: string, ref: string, message: string, files: PublishedFiles, parent?: Commit): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`
  const changed = [...files].filter(([path, text]) => parent?.files.get(path) !== text)
  const removed = [...(parent?.files.keys() ?? [])].filter((path) => !files.has(path))
  const commands = [
    `commit ${ref}\nmark :1\ncommitter ${COMMITTER} now\n${data(message)}`,
    parent ? `from ${parent.id}\n` : '',
    ...removed.map((path) => `D ${quoted(path)}\n`),
    ...changed.map(([path, text]) => `M 100644 inline ${quoted(path)}\n${data(text)}`),
    '\nget-mark :1\n',
  ]
  return gitText(top, ['fast-import', '--quiet', '--force', '--date-format=now'], commands.join('')).trim()
}

function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`
}
