// Keeping one comment up to date through GitHub's paging, refusals and outages.

import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { lintBoard, openWorkspace } from '../../src/app/workspace.js'
import { legacy, many } from './cards.js'
import { BOT, PULL, REPOSITORY, startGithub, TOKEN } from './github.js'

const MARKER = '<!-- ouro-task-lint: tasks -->'

// The toolkit reads the API's address when it is loaded, so the server comes first and serves every test.
const github = await startGithub(afterAll)
vi.stubEnv('GITHUB_API_URL', github.url)
vi.stubEnv('GITHUB_GRAPHQL_URL', `${github.url}/graphql`)
vi.stubEnv('GITHUB_REPOSITORY', REPOSITORY)
const { publishComment } = await import('../../src/action/comment.js')
// Test files share their modules. Had another loaded the toolkit first, it would call the real GitHub.
expect((await import('@actions/github')).context.apiUrl).toBe(github.url)
afterAll(() => void vi.unstubAllEnvs())

beforeEach(() => github.reset())

const bodies = () => github.comments.map((comment) => comment.body)

/** Publishes the report on a board with this many issues. */
function publish(count = 1, token = TOKEN) {
  const files = Object.entries(many(count, legacy, 'card')).map(([path, text]) => [path.replace('tasks/', ''), text])
  const { issues } = lintBoard(openWorkspace({ files: Object.fromEntries(files) }))
  return publishComment({ root: 'tasks', issues, failOn: 'live', rules: [], command: () => 'lint' }, PULL, token)
}

test('the comment is found past the first pages', async () => {
  for (let count = 0; count < 230; count++) github.add(count % 2 ? 'reader' : null, 'Looks good')
  await publish(1)
  await publish(2)
  expect(github.writes()).toEqual(['POST', 'PATCH'])
})

test.each([BOT, 'a-personal-token'])('the comment of %s is told from copies of it', async (login) => {
  github.login = login
  github.add('copycat', `${MARKER}\nA copy`)
  github.add(null, `${MARKER}\nA deleted user's`)
  github.add(login, `Another workflow quotes ${MARKER}`)
  const others = bodies()
  await publish(1)
  await publish(2)
  expect(bodies()).toEqual([...others, expect.stringContaining('health: 2 migration')])
})

describe('a refusal', () => {
  test.each([
    ['a fork', 403, 'Resource not accessible by integration'],
    ['a lock', 403, 'Unable to create comment because issue is locked.'],
    ['a missing permission', 404, 'Not Found'],
  ])('over %s is explained, and not tried again', async (_, status, message) => {
    github.refuseWrites = [status, message]
    await expect(publish()).rejects.toThrow(new RegExp(`${message}.*pull-requests: write`))
    expect(github.writes()).toEqual(['POST'])
  })

  test.each([`${TOKEN}-revoked`, `${TOKEN}\nsecond line`, ''])('of the token %j does not show it', async (token) => {
    const { message } = await publish(1, token).catch((error) => error)
    expect(message).toContain('The comment')
    expect(message).not.toContain(TOKEN)
  })
})

describe('a busy server', () => {
  const atOnce = { 'retry-after': '0' }

  test.each([
    ['a 429', 'POST', { status: 429, headers: atOnce }, ['POST', 'POST']],
    ['a secondary limit', 'GET', { status: 403, headers: atOnce }, ['POST']],
    ['a 502 before storing', 'POST', { status: 502 }, ['POST', 'POST']],
    ['a 502 after storing', 'POST', { status: 502, stored: true }, ['POST']],
    ['a broken connection after storing', 'POST', { stored: true }, ['POST']],
  ])('ends with one comment after %s', async (_, request, fault, writes) => {
    github.failOnce(request, fault)
    await publish()
    expect(github.comments).toHaveLength(1)
    expect(github.writes()).toEqual(writes)
  })

  test('is tried four times at most', async () => {
    for (let count = 0; count < 9; count++) github.failOnce('GET', { status: 503, headers: atOnce })
    await expect(publish()).rejects.toThrow('503')
    expect(github.requests).toHaveLength(4)
  })

  test('is not waited for until the next hour', async () => {
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3600) }
    github.failOnce('GET', { status: 403, message: 'API rate limit exceeded', headers })
    await expect(publish()).rejects.toThrow(/rate limit exceeded\)\. The report/)
    expect(github.requests).toEqual(['GET'])
  })
})
