import { merge } from '../app/operations/merge.js'
import type { MergeJson } from '../merge/contract.js'
import { call } from './call.js'
import type { WriteOptions } from './types.js'

export function finishMerge(options: WriteOptions, ...extra: never[]): MergeJson {
  return call(merge, options, {}, extra).sync()
}

export async function finishMergeAsync(options: WriteOptions, ...extra: never[]): Promise<MergeJson> {
  return call(merge, options, {}, extra).async()
}
