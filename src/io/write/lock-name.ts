// A lock file's name says which process holds it: <process id>-<thread id>-<scope>-<start time>.

import { readFileSync, readlinkSync } from 'node:fs'
import { codeOf } from '../system-errors.js'
import { bestEffort } from './entries.js'

const LOCK_NAME = /^([1-9]\d*)-\d+-(\w+)-(\d*)$/

type HolderState = 'running' | 'ended' | 'elsewhere'

let self: { scope: string; start: string } | undefined

/** The scope names the processes among which a process id has a meaning: one container, or one host. */
function identify(): { scope: string; start: string } {
  const scope =
    bestEffort(
      () => readFileSync('/proc/sys/kernel/random/boot_id', 'latin1').slice(0, 8) + readlinkSync('/proc/self/ns/pid'),
    ) ?? `host${process.getBuiltinModule('node:os').hostname().slice(0, 64)}`
  const hasOwnProc = bestEffort(() => readlinkSync('/proc/self')) === String(process.pid)
  return { scope: scope.replace(/\W/g, ''), start: (hasOwnProc && statusOf(process.pid)?.start) || '' }
}

export function ownLockName(): string {
  self ??= identify()
  return [process.pid, process.getBuiltinModule('node:worker_threads').threadId, self.scope, self.start].join('-')
}

/** Undefined for a name that is not a lock file's, such as a NAS's `@eaDir`. */
export function holderOf(name: string): HolderState | undefined {
  const [, pid, scope, start] = LOCK_NAME.exec(name) ?? []
  if (!pid) return undefined
  self ??= identify()
  if (scope !== self.scope) return 'elsewhere'
  const status = self.start ? statusOf(Number(pid)) : undefined
  if (status && (status.isZombie || (start && start !== status.start))) return 'ended'
  try {
    process.kill(Number(pid), 0)
    return 'running'
  } catch (error) {
    return codeOf(error) === 'EPERM' ? 'running' : 'ended'
  }
}

/** Fields 3 and 22 of proc_pid_stat(5). The start time tells a process from a later one with the same id. */
function statusOf(pid: number): { isZombie: boolean; start: string | undefined } | undefined {
  const line = bestEffort(() => readFileSync(`/proc/${pid}/stat`, 'latin1'))
  const fields = line?.slice(line.lastIndexOf(')') + 2).split(' ')
  return fields && { isZombie: fields[0] === 'Z', start: fields[19] }
}
