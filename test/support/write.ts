import { applyPlan } from '../../src/io/write/apply.js'
import { undoLastRun } from '../../src/io/write/undo.js'

/** Writes a plan through the journal, and gives it back. */
export const applyOnDisk = (root, makePlan) => applyPlan(root, 'test', makePlan).run().plan

export const undoOnDisk = (root) => undoLastRun(root).run()
