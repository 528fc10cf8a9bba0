import { importTasks } from '../app/operations/import.js'
import type { ImportJson } from '../import/contract.js'
import { writer } from './call.js'
import type { Input } from './inputs.js'

export type ImportSource = Omit<Input<'import'>, 'verbose'>

export const { sync: importBoard, async: importBoardAsync } = writer<ImportSource, ImportJson>(importTasks)
