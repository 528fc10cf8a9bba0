import { sync } from '../app/operations/sync.js'
import type { SyncJson } from '../sync/contract.js'
import { call } from './call.js'
import type { WriteOptions } from './types.js'

export function syncBoard(options: WriteOptions, ...extra: never[]): SyncJson {
  return call(sync, options, {}, extra).sync()
}

export async function syncBoardAsync(options: WriteOptions, ...extra: never[]): Promise<SyncJson> {
  return call(sync, options, {}, extra).async()
}
