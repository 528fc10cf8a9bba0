// simple-git, for the calls that may take long and for set-up. All else goes through `run.ts`.

import type { Readable } from 'node:stream'
import { simpleGit } from 'simple-git'
import { TaskLintError } from '../../errors.js'
import { failure, isInherited, timedOut, timeLimit } from './run.js'

/** What git prints on stdout. It rejects with one line that names the cause. */
export async function git(top: string, args: readonly string[], seconds = timeLimit()): Promise<string> {
  const abort = AbortSignal.timeout(Math.ceil(seconds * 1000))
  const client = simpleGit({
    baseDir: top,
    abort,
    // simple-git strips these by default, and with them a `safe.directory` or the way to a remote.
    allowEnvironment: Object.keys(process.env).filter((name) => /^(?:GIT|SSH)_/.test(name) && isInherited(name)),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true },
    completion: { onClose: true, onExit: false },
    // By default a killed git, or a failure with nothing on stderr, counts as success.
    errors: (error, { exitCode, stdErr }) =>
      exitCode === 0 ? undefined : (error ?? Buffer.concat([...stdErr, Buffer.from('git failed')])),
  }).outputHandler((_command, stdout, stderr) => {
    // A helper that git has started, such as ssh, may outlive it and hold its output open.
    abort.addEventListener('abort', () => {
      for (const stream of [stdout, stderr] as Readable[]) stream.destroy()
    })
  })
  try {
    return await client.raw([...args])
  } catch (error) {
    if (abort.aborted) throw timedOut(args, seconds)
    const { message } = error as Error
    throw /spawn git ENOENT/.test(message) ? new TaskLintError('git', 'git is not on PATH') : failure(message)
  }
}
