// The least that any linter must do: list both collections and read each card.

const { readdirSync, readFileSync } = require('node:fs')

for (const collection of ['one-shots', 'ongoing']) {
  for (const name of readdirSync(`tasks/${collection}`)) {
    if (name.endsWith('.md')) readFileSync(`tasks/${collection}/${name}`, 'utf8')
  }
}
