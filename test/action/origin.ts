// A repository as GitHub holds it, and clones of it as actions/checkout makes them.

import { execFileSync } from 'node:child_process'
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { tempFolder, writeFiles } from '../support/files.js'
import { PULL } from './github.js'

export const NO_COMMIT = '0'.repeat(40)

/** Nothing of a workflow, a hook or a git configuration that these tests themselves run under. */
export function cleanEnvironment() {
  const kept = Object.entries(process.env).filter(([name]) => !/^(?:GITHUB|GIT|RUNNER|INPUT)_/.test(name))
  return { ...Object.fromEntries(kept), GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' }
}

export function git(cwd, ...args) {
  const settings = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'maintenance.auto=false']
  const options = { cwd, env: cleanEnvironment(), encoding: 'utf8', stdio: 'pipe' }
  return execFileSync('git', [...settings, ...args], options).trim()
}

export class Origin {
  folder = tempFolder()

  constructor(files) {
    this.git('init', '--template=', '--initial-branch=main')
    appendFileSync(join(this.folder, '.git/config'), '[uploadpack]\nallowAnySHA1InWant = true\nallowFilter = true\n')
    this.first = this.commit('main', files)
  }

  git(...args) {
    return git(this.folder, ...args)
  }

  /** A new branch starts from main. A file that is null is deleted. */
  commit(branch, files) {
    if (this.first) this.git('switch', ...(this.git('branch', '--list', branch) ? [branch] : ['-c', branch, 'main']))
    const entries = Object.entries(files)
    for (const [path] of entries) rmSync(join(this.folder, path), { force: true })
    writeFiles(this.folder, Object.fromEntries(entries.filter(([, content]) => content !== null)))
    this.git('add', '--all')
    this.git('commit', '--allow-empty', '-m', 'Change the board')
    return this.git('rev-parse', 'HEAD')
  }

  /** Depth 0 is the whole history. */
  checkout(sha, depth = 1, workspace = tempFolder(), filter = '') {
    git(workspace, 'init', '--template=')
    git(workspace, 'remote', 'add', 'origin', pathToFileURL(this.folder).href)
    const partial = filter ? [`--filter=${filter}`] : []
    git(workspace, 'fetch', '--no-tags', ...partial, depth ? `--depth=${depth}` : '--update-head-ok', 'origin', sha)
    if (!depth) git(workspace, 'fetch', 'origin')
    git(workspace, 'checkout', '--detach', sha)
    return workspace
  }

  /** A job for the pull request from `feature`. Its payload's base is the first commit, however far main has moved. */
  pullRequest(files, { depth = 1, checkOutHead = false, filter = '' } = {}) {
    const head = this.commit('feature', files)
    this.git('switch', '--detach', 'main')
    this.git('merge', '--no-ff', '-m', 'Test merge', 'feature')
    const sha = this.git('rev-parse', 'HEAD')
    this.git('update-ref', `refs/pull/${PULL}/merge`, sha)
    const commits = Number(this.git('rev-list', '--count', 'main..feature'))
    return {
      workspace: this.checkout(checkOutHead ? head : sha, depth, tempFolder(), filter),
      event: 'pull_request',
      sha,
      ref: `refs/pull/${PULL}/merge`,
      payload: { pull_request: { number: PULL, commits, base: { ref: 'main', sha: this.first }, head: { sha: head } } },
    }
  }

  /** A job for the tip of a branch. */
  job(event, branch, payload = {}) {
    const sha = this.git('rev-parse', branch)
    return {
      workspace: this.checkout(sha),
      event,
      sha,
      ref: `refs/heads/${branch}`,
      payload: { repository: { default_branch: 'main' }, ...payload },
    }
  }
}
