import { context, getOctokit } from '@actions/github'
import type { Suggestion } from '../report/github/suggestions.js'
import type { ApiError } from './retry.js'

const TIMEOUT_MS = 60_000
const PAGE = 100

export interface Comment {
  readonly id: number
  readonly body?: string
  readonly user?: { readonly login: string } | null
}

/** The comments and reviews of one pull request, for one attempt: all its requests share a deadline. */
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

  /** Oldest first. */
  async own(marker: string): Promise<Comment[]> {
    const query = { ...context.repo, issue_number: this.number, per_page: PAGE }
    return this.#ownOf(await this.#octokit.paginate(this.#octokit.rest.issues.listComments, query), marker)
  }

  /** The same of the reviews' comments, outdated ones included. */
  async ownOnLines(marker: string): Promise<Comment[]> {
    const query = { ...context.repo, pull_number: this.number, per_page: PAGE }
    return this.#ownOf(await this.#octokit.paginate(this.#octokit.rest.pulls.listReviewComments, query), marker)
  }

  /** By path. GitHub gives none for a binary or very large file. */
  async patches(): Promise<Map<string, string>> {
    const query = { ...context.repo, pull_number: this.number, per_page: PAGE }
    const files = await this.#octokit.paginate(this.#octokit.rest.pulls.listFiles, query)
    return new Map(files.flatMap(({ filename, patch }) => (patch ? [[filename, patch]] : [])))
  }

  async review(commit: string, body: string, suggestions: readonly Suggestion[]): Promise<void> {
    const comments = suggestions.map(({ path, first, last, body }) => ({
      path,
      body,
      line: last,
      side: 'RIGHT',
      ...(first < last && { start_line: first, start_side: 'RIGHT' }),
    }))
    const pull = { ...context.repo, pull_number: this.number }
    await this.#octokit.rest.pulls.createReview({ ...pull, commit_id: commit, event: 'COMMENT', body, comments })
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

  /** Anyone can copy a marker, and all workflows share one login, so both must match. */
  async #ownOf(comments: readonly Comment[], marker: string): Promise<Comment[]> {
    const marked = comments.filter(({ body }) => body?.startsWith(marker))
    if (marked.length === 0) return []
    this.#login ??= await this.#viewer()
    return marked.filter(({ user }) => user?.login === this.#login || user?.login === `${this.#login}[bot]`)
  }

  /** The default token cannot call `/user`. */
  async #viewer(): Promise<string> {
    const baseUrl = context.graphqlUrl.replace(/\/graphql$/, '')
    const { viewer } = await this.#octokit.graphql<{ viewer: { login: string } }>('{ viewer { login } }', { baseUrl })
    return viewer.login
  }
}
