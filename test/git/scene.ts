import { existsSync, rmSync } from 'node:fs'
import { delimiter } from 'node:path'

/** The same checkout with a `git` that runs some shell code first. Its files are beside the working tree. */
export function withGit(repo, script) {
  const real = repo.run('sh', '-c', 'command -v git').stdout.trim()
  repo.writeProgram('../bin/git', `#!/bin/sh\n${script}\nexec "${real}" "$@"\n`)
  return repo.with({ PATH: repo.path('../bin') + delimiter + repo.env.PATH })
}

/** A command's result, with the arguments of each git that it has started. */
export function withCalls(repo, ...args) {
  rmSync(repo.path('../calls'), { force: true })
  const result = withGit(repo, 'echo "$*" >> "$HOME/calls"').cli(...args)
  return { ...result, calls: existsSync(repo.path('../calls')) ? repo.read('../calls').trimEnd().split('\n') : [] }
}
