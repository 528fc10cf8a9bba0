// Where no setting says whose commits a branch or a detached worktree holds, its reflog does.

import { askGit } from '../git/run.js'

/** The folders under `refs/` in which hosts keep pull requests. */
export const PULL_REQUESTS = '(?:pull|pull-requests|merge-requests|changes)/'
const FETCHED_A_PULL_REQUEST = new RegExp(`^\\S+ (?:fetch|pull) (?:\\S+ )*\\+?(?:refs/)?${PULL_REQUESTS}\\d`)
const MADE_A_COMMIT = /^\w+ (?:commit|cherry-pick|revert|am|(?:rebase|pull)[^:]*\((?!start|finish)|.*Merge made)/

/** Those of `refs` that got commits as by `git fetch origin pull/1/head:name`. */
export function pullRequestsAmong(top: string, refs: readonly string[]): Set<string> {
  const entries = reflog(top, '%gD', refs).filter((entry) => FETCHED_A_PULL_REQUEST.test(entry))
  return new Set(entries.map((entry) => entry.replace(/@\{.*/, '')))
}

/** For a detached HEAD: whether each of its commits is at or below `tips`, has been on one of `refs`, or was made there. */
export function hasOnlyOwnCommits(
  top: string,
  head: string,
  tips: readonly string[],
  refs: readonly string[],
): boolean {
  if (tips.includes(head)) return true
  const idsIn = (entries: readonly string[]): string[] => entries.flatMap((entry) => entry.split(' ', 1))
  const made = new Set(idsIn(reflog(top, '%H', ['HEAD']).filter((entry) => MADE_A_COMMIT.test(entry))))
  const isWithin = (known: readonly string[]): boolean =>
    lines(top, ['rev-list', '--ignore-missing'], [head, ...known.map((id) => `^${id}`)]).every((id) => made.has(id))
  return isWithin(tips) || isWithin([...tips, ...idsIn(reflog(top, '%H', refs))])
}

/** Each entry as `key` and its message. */
function reflog(top: string, key: string, refs: readonly string[]): string[] {
  if (refs.length === 0) return []
  return lines(top, ['log', '--walk-reflogs', '--no-show-signature', `--format=${key} %gs`], refs)
}

function lines(top: string, args: readonly string[], input: readonly string[]): string[] {
  return askGit(top, [...args, '--stdin'], input.map((one) => `${one}\n`).join(''))?.match(/.+/g) ?? []
}
