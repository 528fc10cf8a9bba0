import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { PROJECT } from '../support/files.js'

test('the files that are made from the source are up to date', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/docs.mjs', '--check'], {
    cwd: PROJECT,
    encoding: 'utf8',
  })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
})
