import { importTasks } from '../app/operations/import.js'
import type { InputOf } from '../app/parameters.js'
import type { ImportJson } from '../import/contract.js'
import { writer } from './call.js'

export type ImportSource = Omit<InputOf<typeof importTasks.parameters>, 'verbose'>

export const { sync: importBoard, async: importBoardAsync } = writer<ImportSource, ImportJson>(importTasks)
