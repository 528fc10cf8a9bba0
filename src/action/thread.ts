import { context, getOctokit } from '@actions/github'
import type { ApiError } from './retry.js'

const TIMEOUT_MS = 60_000

export interface Comment {
  readonly id: number
  readonly body?: string
}

/** The comments of one pull request, for one attempt: all its requests share a deadline. */
export class Thread {
  readonly #octokit: ReturnType<typeof getOctokit>
  #login: string | undefined

  constructor(
    token: string,
    private readonly number: number,
  ) {
    this.#octokit = getOctokit(token)
    const signal = AbortSignal.timeout(TIMEOUT_MS)
    // Not in getOctokit's options, where it would replace the toolkit's settings for a proxy.
    this.#octokit.hook.before('request', (options) => {
      options.request = { ...options.request, signal }
    })
  }

  /** Oldest first. Anyone can copy a marker, and all workflows share one login, so both must match. */
  async own(marker: string): Promise<Comment[]> {
    const all = await this.#octokit.paginate(this.#octokit.rest.issues.listComments, {
      ...context.repo,
      issue_number: this.number,
      per_page: 100,
    })
    const marked = all.filter(({ body }) => body?.startsWith(marker))
    if (marked.length === 0) return []
    this.#login ??= await this.#viewer()
    return marked.filter(({ user }) => user?.login === this.#login || user?.login === `${this.#login}[bot]`)
  }

  async create(body: string): Promise<void> {
    const { data } = await this.#octokit.rest.issues.createComment({ ...context.repo, issue_number: this.number, body })
    this.#login ??= data.user?.login
  }

  async update({ id }: Comment, body: string): Promise<void> {
    await this.#octokit.rest.issues.updateComment({ ...context.repo, comment_id: id, body })
  }

  async remove({ id }: Comment): Promise<void> {
    await this.#octokit.rest.issues.deleteComment({ ...context.repo, comment_id: id }).catch((error: ApiError) => {
      // Another job was quicker.
      if (error.status !== 404) throw error
    })
  }

  /** The default token cannot call `/user`. */
  async #viewer(): Promise<string> {
    const baseUrl = context.graphqlUrl.replace(/\/graphql$/, '')
    const { viewer } = await this.#octokit.graphql<{ viewer: { login: string } }>('{ viewer { login } }', { baseUrl })
    return viewer.login
  }
}
