// git for the checks of a change, which run several calls at once. `sync.ts` has it for the operations.

import { type SimpleGit, type SimpleGitOptions, simpleGit } from 'simple-git'
import { TaskLintError } from '../../errors.js'

/** All that git hands a hook, above all `GIT_INDEX_FILE`, but not what would change how our pathspecs are read. */
function inheritedVariables(): string[] {
  return Object.keys(process.env).filter((name) => /^(?:GIT|SSH)_/.test(name) && !name.endsWith('_PATHSPECS'))
}

function client(baseDir: string, options: Partial<SimpleGitOptions> = {}): SimpleGit {
  return simpleGit({
    baseDir,
    // simple-git strips these by default, and then reads the wrong index under `commit -a`.
    allowEnvironment: inheritedVariables(),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true },
    completion: { onClose: true, onExit: false },
    // By default a killed git, or a failure with nothing on stderr, counts as success.
    errors: (error, { exitCode, stdErr }) =>
      exitCode === 0 ? undefined : (error ?? Buffer.concat([...stdErr, Buffer.from('git failed')])),
    ...options,
  })
}

function explain(error: Error): never {
  const lines = error.message.trim().split('\n')
  const cause = lines.find((line) => /^(?:fatal|error):/.test(line)) ?? lines[0]
  throw new TaskLintError(
    'git',
    /spawn git ENOENT/.test(error.message) ? 'git is not on PATH' : `git: ${cause?.replace(/^fatal: /, '')}`,
  )
}

/** What git prints on stdout. It rejects with one line that names the cause. */
export function git(folder: string, args: readonly string[], input?: Buffer): Promise<string> {
  return client(folder, { input: () => input })
    .raw([...args])
    .catch(explain)
}
