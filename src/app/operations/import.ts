import { FORMATS } from '../../import/formats.js'
import { planImport } from '../../import/import-plan.js'
import { readSources } from '../../import/to-cards.js'
import { exposureOf, isSourceThere } from '../../io/import-place.js'
import { loadSource } from '../../io/import-source.js'
import { MAX_JOURNAL_BYTES } from '../../io/write/prune.js'
import { importJson, importText } from '../../report/import.js'
import { defineOperation } from '../operation.js'
import { SHARED } from '../parameters.js'
import { taskViewOf } from '../task-view.js'
import { readBoard } from '../workspace.js'

const PROGRESS_STEP = 500
/** A run's record is larger than its cards, by their paths and escapes. */
const LARGE_RUN_BYTES = 0.8 * MAX_JOURNAL_BYTES

export const importTasks = defineOperation({
  name: 'import',
  summary: "write another tool's tasks as cards",
  parameters: {
    path: {
      type: 'string',
      positional: 'word',
      required: true,
      description: 'its folder or file, or the project that has it; "-" reads stdin',
    },
    from: { type: 'string', value: 'format', choices: FORMATS, description: 'its format, where that cannot be told' },
    skipDamaged: { type: 'boolean', description: 'go on without the files and records that cannot be read' },
    allowIgnored: { type: 'boolean', description: 'import a source that git ignores into cards that git will see' },
    sourceName: {
      type: 'string',
      value: 'name',
      description:
        "the cards' imported_from: an earlier one to go on with that source, or a new one to keep this apart",
    },
    dryRun: SHARED.dryRun,
    verbose: SHARED.verbose,
  },
  effect: 'adds',
  perform({ path, from, skipDamaged, allowIgnored, sourceName }, context) {
    const workspace = context.workspace()
    const root = workspace.root ?? '.'
    // Before the lock is taken, as a pipe may be slow.
    const { sources, damaged, paths } = loadSource(path, from, root)
    const readings = readSources(sources, (count) => {
      if (count % PROGRESS_STEP === 0) context.progress?.planning(count, 'tasks')
    })
    const call = {
      command: 'import',
      path,
      from,
      sourceName,
      skipDamaged: skipDamaged || undefined,
      allowIgnored: allowIgnored || undefined,
    } as const
    const goOn = skipDamaged
      ? undefined
      : { purpose: 'to import the rest', call: { ...call, skipDamaged: true as const } }
    const confirm = { purpose: 'to import it all the same', call: { ...call, allowIgnored: true as const } }
    const place = exposureOf(root, paths)
    // A preview is how the user sees what is at stake.
    const exposure = place && { place, path, confirm: allowIgnored || context.dryRun ? undefined : confirm }
    const naming = { chosen: sourceName?.trim() || undefined, isThere: (name: string) => isSourceThere(root, name) }
    return context.write(() => {
      const plan = planImport(workspace.linter, taskViewOf(context, readBoard(workspace)), {
        readings,
        unread: damaged,
        goOn,
        naming,
        exposure,
      })
      if (plan.cards.reduce((sum, { document }) => sum + Buffer.byteLength(document.text), 0) > LARGE_RUN_BYTES)
        context.warn(
          'a run this large fills the journal: undo may no longer reach earlier runs, nor this one after the next write',
        )
      return plan
    })
  },
  text: (written, output, { dryRun = false, verbose }) => importText({ ...written, dryRun }, output, verbose),
  json: (written, output, { dryRun = false }) => importJson({ ...written, dryRun }, output),
})
