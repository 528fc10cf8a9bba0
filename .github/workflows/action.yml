name: Action

on:
  push:
    branches: [main]
  pull_request:
    paths: [action.yml, .github/workflows/action.yml, package-lock.json, example/**, rules/**, scripts/**, src/**]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  example:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: board
        uses: ./
        with:
          root: example
          # The example has live issues on purpose.
          fail-on: never
      - name: Check that it found them, and left the workspace alone
        env:
          LIVE: ${{ steps.board.outputs.live }}
        run: |
          test "$LIVE" -gt 0
          test -z "$(git status --porcelain --ignored)"
