// A stand-in for GitHub's API, on loopback: it pages, limits and refuses as the real one is documented to.

import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { onTestFinished } from 'vitest'

export const TOKEN = 'ghs_standInToken0123456789'
export const BOT = 'github-actions[bot]'
export const REPOSITORY = 'acme/agent'
export const PULL = 7

const LIST = `/repos/${REPOSITORY}/issues/${PULL}/comments`
const PULL_PATH = `/repos/${REPOSITORY}/pulls/${PULL}`
const ONE = new RegExp(`^/repos/${REPOSITORY}/issues/comments/(\\d+)$`)

const refusal = (status, message, headers = {}) => ({ status, headers, json: { message } })

/** A file once these suggestions are accepted. */
export function applySuggestions(text, comments) {
  const ending = /\r?\n/.exec(text)[0]
  const lines = text.split(ending)
  for (const { line, start_line: start = line, body } of comments.toSorted((a, b) => b.line - a.line)) {
    const { value } = fromMarkdown(body).children.find(({ lang }) => lang === 'suggestion')
    lines.splice(start - 1, line - start + 1, ...(value ? value.split('\n') : []))
  }
  return lines.join(ending)
}

/** `atEnd` is told how to stop it. */
export async function startGithub(atEnd = onTestFinished) {
  let nextId = 1
  const faults = []
  const github = {
    url: '',
    login: BOT,
    comments: [],
    requests: [],
    files: [],
    reviews: [],
    lineComments: [],
    /** Takes the diff of the branch `feature`. */
    setPullRequest(origin) {
      github.files = origin
        .git('diff', '--no-renames', 'main...feature')
        .split(/^diff --git /m)
        .slice(1)
        .map((diff) => ({
          filename: /^\+\+\+ b\/(.*)/m.exec(diff)?.[1],
          patch: /^@@[\s\S]*/m.exec(diff)?.[0].replace(/\n$/, ''),
        }))
    },
    /** The status and message for every write, as for a fork. */
    refuseWrites: undefined,
    /** Awaited before each comment is stored. */
    beforeCreate: async () => {},
    add(login, body) {
      github.comments.push({ id: nextId++, user: login && { login }, body })
      return github.comments.at(-1)
    },
    /** Fails the next such request. With `stored` it has its effect first; with no status the connection breaks. */
    failOnce(request, fault) {
      faults.push({ request, headers: {}, message: 'Server Error', ...fault })
    },
    reset() {
      Object.assign(github, { login: BOT, comments: [], requests: [], refuseWrites: undefined })
      faults.length = 0
    },
    writes: () => github.requests.filter((request) => !['GET', 'GRAPHQL'].includes(request)),
  }

  function page({ pathname, searchParams }, items) {
    const size = Math.min(100, Number(searchParams.get('per_page') ?? 30))
    const number = Number(searchParams.get('page') ?? 1)
    const next = `<${github.url}${pathname}?per_page=${size}&page=${number + 1}>; rel="next"`
    const headers = number * size < items.length ? { link: next } : {}
    return { status: 200, headers, json: items.slice((number - 1) * size, number * size) }
  }

  /** One comment that is not within one hunk refuses the whole review. */
  function review({ comments, ...rest }) {
    const isValid = ({ path, body, line, side, start_line: start, start_side }) => {
      const patch = github.files.find(({ filename }) => filename === path)?.patch ?? ''
      const isInHunk = Array.from(patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)).some(
        ([, first, count = 1]) => (start ?? line) >= Number(first) && line < Number(first) + Number(count),
      )
      const isRangeValid = start === undefined ? !start_side : start < line && start_side === 'RIGHT'
      return isInHunk && isRangeValid && side === 'RIGHT' && body.length <= 65_536
    }
    if (!rest.body || !comments.every(isValid)) return refusal(422, 'Unprocessable Entity')
    if (comments.length > 30) return refusal(502, 'Server Error')
    github.reviews.push(rest)
    // Without an event it stays pending, and nobody sees its comments.
    if (rest.event) github.lineComments.push(...comments.map((one) => ({ ...one, user: { login: github.login } })))
    return { status: 200, json: { id: nextId++ } }
  }

  async function answer(request, url, data) {
    const { body } = data
    if (request === 'GRAPHQL')
      return { status: 200, json: { data: { viewer: { login: github.login.replace('[bot]', '') } } } }
    if (url.pathname === '/user') return refusal(403, 'Resource not accessible by integration')
    if (request === 'GET' && url.pathname === LIST) return page(url, github.comments)
    if (request === 'GET' && url.pathname === `${PULL_PATH}/files`) return page(url, github.files.slice(0, 3000))
    // An outdated comment has no line.
    if (request === 'GET' && url.pathname === `${PULL_PATH}/comments`)
      return page(
        url,
        github.lineComments.map(({ line, start_line, ...rest }) => rest),
      )
    if (github.refuseWrites) return refusal(...github.refuseWrites)
    if (body?.length > 65_536) return refusal(422, 'Body is too long (maximum is 65536 characters)')
    if (request === 'POST' && url.pathname === `${PULL_PATH}/reviews`) return review(data)
    if (request === 'POST' && url.pathname === LIST) {
      await github.beforeCreate()
      return { status: 201, json: github.add(github.login, body) }
    }
    const comment = github.comments.find(({ id }) => id === Number(ONE.exec(url.pathname)?.[1]))
    if (comment && request === 'PATCH') return { status: 200, json: Object.assign(comment, { body }) }
    if (!comment || request !== 'DELETE') return refusal(404, 'Not Found')
    github.comments.splice(github.comments.indexOf(comment), 1)
    return { status: 204 }
  }

  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, github.url)
    const request = url.pathname === '/graphql' ? 'GRAPHQL' : incoming.method
    const data = JSON.parse((await text(incoming)) || '{}')
    github.requests.push(request)
    const fault = faults[0]?.request === request ? faults.shift() : undefined
    let reply = refusal(401, `Bad credentials: ${incoming.headers.authorization}`)
    if (incoming.headers.authorization === `token ${TOKEN}` && (!fault || fault.stored))
      reply = await answer(request, url, data)
    if (fault && !fault.status) return response.destroy()
    if (fault) reply = refusal(fault.status, fault.message, fault.headers)
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
    response.end(JSON.stringify(reply.json))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  atEnd(() => void server.close().closeAllConnections())
  github.url = `http://127.0.0.1:${server.address().port}`
  return github
}
