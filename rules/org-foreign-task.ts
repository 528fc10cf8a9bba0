import type { Board } from '../src/board/board.js'
import { taskFileOf } from '../src/board/foreign-task.js'
import { type Collection, TRASH } from '../src/card/format.js'
import { cardWith, fenced, LOGIN_CARD } from '../src/engine/example.js'
import type { Fix } from '../src/engine/issue.js'
import { defineRule } from '../src/engine/plugin.js'
import type { Example } from '../src/engine/rule.js'
import { cardsFrom, type DroppedFile, notYetImported } from '../src/import/dropped-files.lazy.js'
import { DATA_FILES, dataFormatOf, TOOL_NAMES } from '../src/import/formats.js'
import { Relocation } from '../src/moves/relocation.js'
import { type Edit, Refusal } from '../src/snapshot/edits.js'
import { unique } from '../src/text/collect.js'
import { folderOf, join, nameOf } from '../src/text/paths.js'
import { plural } from '../src/text/words.js'

const SET_ASIDE = 'not-imported'

export default defineRule({
  code: 'org-foreign-task',
  category: 'migration',
  scope: 'collection',
  uniformOptions: true,
  summary: "Another tracker's task files are in a collection, and have no cards.",
  docs: `A collection gets one issue for all of them. A file counts if it has the fields and the id of a Backlog.md task or
a bean, or is an export of beads, Task Master or GitHub named \`${DATA_FILES.join('`, `')}\`.

\`import one-shots\` [writes their cards](import.md) and leaves the files, which then get no issue. The options do
the same and move the files to the trash (1), or only move them to \`${SET_ASIDE}/\` (2).`,

  check({ board, collection }, report) {
    const dropped = droppedIn(board, collection)
    const files = dropped.length > 0 ? notYetImported(board, dropped) : dropped
    if (files.length === 0) return
    const tools = unique(files.map(({ format }) => TOOL_NAMES[format])).join(' and ')
    report({
      description: `${plural(files.length, 'task file')} from ${tools}, not on the board; to bring the tasks along, run: ouro-task-lint import ${collection}`,
      options: () => [
        {
          key: 'import',
          title: 'Import them, and move the files to the trash',
          edits: () => [...cardEdits(board, files), ...moveAll(board, files, join(TRASH, collection))],
        },
        setAside(board, files),
      ],
    })
  },

  examples(): Example[] {
    const path = 'one-shots/task-7 - Rotate-keys.md'
    const fields = ['id: task-7', 'title: Rotate keys', 'status: To Do', 'type: task', 'created_date: 2026-03-29']
    // Its card is a new file, and so has LFs whatever the task has.
    const task = fenced(...fields).replaceAll('\n', '\r\n')
    const card = fenced(
      ...['kind: task', 'type: one-shot', 'category: task', 'title: Rotate keys', 'status: drafting'],
      ...['created: 2026-03-29', 'updated: 2026-03-29', 'source: backlog:task-7'],
      ...['imported_from: one-shots', 'imported_hash: 1765d5d415'],
    )
    return [
      {
        name: 'A Backlog.md task',
        files: { [path]: task },
        issues: ['org-foreign-task:one-shots migration needs_review'],
        fixed: { [path]: null, 'one-shots/2026-03-29-0000-rotate-keys.md': card, [join(TRASH, path)]: task },
        others: { 'set-aside': { [path]: null, [join(SET_ASIDE, nameOf(path))]: task } },
      },
      {
        name: 'A task that has its card',
        files: { [path]: task, [`archive/${LOGIN_CARD}`]: cardWith('title: Rotate keys', 'source: backlog:TASK-7') },
        issues: [],
      },
      {
        name: 'Support docs',
        files: {
          'one-shots/rfc.md': fenced('id: RFC-12', 'title: Sessions', 'status: draft'),
          'one-shots/notes.md': fenced('# written by hand', 'title: Notes', 'status: todo', 'created_at: 2026-03-29'),
          'one-shots/decision-1 - Use-git.md': fenced('id: decision-1', 'title: Use git', 'status: accepted'),
          'one-shots/tasks.json': '{ "version": "2.0.0", "tasks": [{ "label": "build" }] }\n',
        },
        issues: [],
      },
    ]
  },
})

function droppedIn({ snapshot, supportDocs, config }: Board, collection: Collection): DroppedFile[] {
  const data = DATA_FILES.filter((name) => snapshot.list(collection).get(name) === 'file')
  const docs = supportDocs.filter((path) => folderOf(path) === collection)
  return [...docs, ...data.map((name) => join(collection, name))].flatMap((path) => {
    const document = snapshot.read(path)
    if (!document) return []
    const task = taskFileOf(nameOf(path), document.frontmatter)
    const format = task?.format ?? (data.includes(nameOf(path)) ? dataFormatOf(document.text) : undefined)
    return format && !config.ignores(path) ? { ...task, path, document, format } : []
  })
}

function cardEdits(board: Board, files: readonly DroppedFile[]): Edit[] {
  const { cards, damaged } = cardsFrom(board, files)
  const [damage] = damaged
  if (damage) throw new Refusal(`cannot read ${damage.where}: ${damage.cause}; "import" can go on without it`)
  return cards.map((card) => ({ kind: 'write', ...card }))
}

function setAside(board: Board, files: readonly DroppedFile[]): Fix {
  return { key: 'set-aside', title: `Move them to ${SET_ASIDE}/`, edits: () => moveAll(board, files, SET_ASIDE) }
}

function moveAll(board: Board, files: readonly DroppedFile[], folder: string): Edit[] {
  const relocation = new Relocation(board)
  for (const { path } of files) relocation.moveInto(path, folder)
  return relocation.edits()
}
