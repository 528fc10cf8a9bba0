// Ten times the size should take at most twelve times as long. `node bench/growth.mjs 10` runs ten times the sizes.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { SHAPES } from './growth-shapes.mjs'
import { CLI, measure } from './measure.mjs'

const MAX_RATIO = 12

const count = (number) => Math.round(number).toLocaleString('en')

/** Lint prints JSON, which lists every option of every issue. A fix is a dry run, so that the disk's speed plays no part. */
function commandOf({ fix }) {
  if (!fix) return ['--format', 'json']
  return [...(fix === 'safe' ? ['--fix=safe'] : ['fix', '--rule', fix[0], '--option', fix[1]]), '--dry-run']
}

function jobFor(shape, size, scratch) {
  const bundle = mkdtempSync(join(scratch, 'bundle-'))
  for (const [path, text] of Object.entries(shape.files(size))) {
    const file = join(bundle, 'tasks', path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, text)
  }
  return { cwd: bundle, args: [CLI, ...commandOf(shape)], status: shape.live ? 1 : 0 }
}

export function growth(scale = 1) {
  console.log('\n| board | job | a tenth | full size | ratio |\n| --- | --- | --: | --: | --: |')
  for (const shape of Object.values(SHAPES)) {
    const size = shape.size * (shape.atLimit ? 1 : scale)
    const scratch = mkdtempSync(join(tmpdir(), 'ouro-growth-'))
    try {
      const [tenth, full] = measure([jobFor(shape, size / 10, scratch), jobFor(shape, size, scratch)], 3)
      const ratio = full.ms / tenth.ms
      const job = !shape.fix ? 'lint' : shape.fix === 'safe' ? 'fix all' : `${shape.fix[1]} all`
      const verdict = `${ratio.toFixed(1)}${ratio > MAX_RATIO ? ` (over ${MAX_RATIO})` : ''}`
      console.log(
        `| ${count(size)} ${shape.name} | ${job} | ${count(tenth.ms)} ms | ${count(full.ms)} ms | ${verdict} |`,
      )
    } finally {
      rmSync(scratch, { recursive: true })
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) growth(Number(process.argv[2] ?? 1))
