// The real prompts, driven by keys over a pipe that claims to be a terminal.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, test } from 'vitest'
import { cardIn, KEYS_CARD, LOGIN_CARD } from '../../src/engine/example.js'
import { CLI } from '../support/cli.js'
import { filesIn, makeBundle } from '../support/files.js'

const AS_TERMINAL =
  'data:text/javascript,process.stdin.isTTY = process.stdout.isTTY = true; process.stdin.setRawMode = () => {}'
const [UP, ENTER] = ['\u001B[A', '\r']
/** Both menus end with Skip and Quit. */
const [FIRST, SKIP, QUIT] = [ENTER, UP + UP + ENTER, UP + ENTER]
const FILES = { [LOGIN_CARD]: cardIn('wip'), [KEYS_CARD]: cardIn('on hold') }

async function walk(answers) {
  const { root } = makeBundle(FILES)
  const child = spawn(process.execPath, ['--import', AS_TERMINAL, CLI, 'fix', '--interactive'], { cwd: root })
  let shown = ''
  let asked = 0
  child.stdout.on('data', (chunk) => {
    shown += chunk
    // A prompt hides the cursor once, when it starts to listen.
    while (asked < shown.split('\u001B[?25l').length - 1) child.stdin.write(answers[asked++] ?? QUIT)
    if (shown.includes('health: ')) child.stdin.end()
  })
  await once(child, 'close')
  expect(asked).toBe(answers.length)
  return filesIn(root)
}

test.each([
  ['skipping before a preview', [SKIP, SKIP], {}],
  ['skipping after a preview', [FIRST, SKIP, FIRST, FIRST], { [KEYS_CARD]: cardIn('paused') }],
  ['quitting after a preview', [FIRST, FIRST, FIRST, QUIT], { [LOGIN_CARD]: cardIn('processing') }],
])('%s writes only what was applied', async (_name, answers, changed) => {
  expect(await walk(answers)).toEqual({ ...FILES, ...changed })
})
