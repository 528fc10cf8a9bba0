import { merge } from '../app/operations/merge.js'
import type { Write } from '../app/write.js'
import { invalidInput } from '../errors.js'
import type { AbortJson, MergeJson } from '../merge/contract.js'
import { call } from './call.js'
import type { WriteOptions } from './types.js'

export function finishMerge(options: WriteOptions, ...extra: never[]): MergeJson {
  return merging<MergeJson>(options, {}, extra).sync()
}

export async function finishMergeAsync(options: WriteOptions, ...extra: never[]): Promise<MergeJson> {
  return merging<MergeJson>(options, {}, extra).async()
}

export function mergeBranch(options: WriteOptions, branch: string, ...extra: never[]): MergeJson {
  return merging<MergeJson>(options, named(branch), extra).sync()
}

export async function mergeBranchAsync(options: WriteOptions, branch: string, ...extra: never[]): Promise<MergeJson> {
  return merging<MergeJson>(options, named(branch), extra).async()
}

export function abortMerge(options: WriteOptions, ...extra: never[]): AbortJson {
  return merging<AbortJson>(options, { abort: true }, extra).sync()
}

export async function abortMergeAsync(options: WriteOptions, ...extra: never[]): Promise<AbortJson> {
  return merging<AbortJson>(options, { abort: true }, extra).async()
}

/** Without one, the operation would finish a merge in progress. */
function named(branch: string): { branch: string } {
  if (typeof branch !== 'string') throw invalidInput('branch is missing; expected a string')
  return { branch }
}

/** The arguments decide which of its two results the operation gives. */
function merging<Json extends MergeJson | AbortJson>(options: WriteOptions, args: object, extra: never[]): Write<Json> {
  return call(merge, options, args, extra) as Write<Json>
}
