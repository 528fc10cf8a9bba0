name: ouro-task-lint
description: Fail a change that breaks a task board, and report the board's health on the pull request.
branding:
  icon: check-square
  color: green

inputs:
  root:
    description: The task root, or the folder that holds tasks/, from the workspace. For several boards, one on each line.
    default: .
  github-token:
    description: The token for the comment and the suggestions. It needs "pull-requests" write access.
    default: ${{ github.token }}
  preset:
    description: recommended or strict. By default the board's .ouro-task-lint.yaml decides.
  fail-on:
    description: What fails the step. live (blocking issues), any (new migration issues too) or never.
    default: live
  comment:
    description: Whether to keep a comment on the pull request, true or false.
    default: "true"
  suggest:
    description: Whether to post the safe fixes within the pull request's diff as suggested changes, true or false.
    default: "false"
  base:
    description: A branch, tag or commit whose merge base with HEAD is the base. By default the event gives the base.
  sarif-file:
    description: Where to write a SARIF report. By default none is written.

outputs:
  live:
    description: The number of live issues on the boards.
    value: ${{ steps.lint.outputs.live }}
  migration:
    description: The number of migration issues on the boards.
    value: ${{ steps.lint.outputs.migration }}
  blocking:
    description: The number of issues that block this change.
    value: ${{ steps.lint.outputs.blocking }}
  health:
    description: The health line, such as "1 live, 2 migration" or "clean".
    value: ${{ steps.lint.outputs.health }}

runs:
  using: composite
  steps:
    # In a copy of the sources alone: with `uses: ./` the action's folder is the workspace.
    - name: Build ouro-task-lint
      shell: bash
      working-directory: ${{ runner.temp }}
      run: |
        node -e 'const [a, b] = process.versions.node.split("."); process.exit(a > 20 || (a == 20 && b >= 19) ? 0 : 1)' ||
          { echo '::error title=ouro-task-lint::This action needs Node 20.19 or later on PATH.'; exit 2; }
        rm -rf ouro-task-lint-action
        mkdir ouro-task-lint-action
        cd ouro-task-lint-action
        cp -R "$GITHUB_ACTION_PATH"/{LICENSE,package.json,package-lock.json,tsconfig.json,presets,rules,scripts,src} .
        node scripts/install-action.mjs
        node scripts/build-action.mjs

    - name: Lint the task board
      id: lint
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_SUGGEST: ${{ inputs.suggest }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        GIT_TERMINAL_PROMPT: "0"
        # Otherwise Windows would look for git in the workspace first.
        NoDefaultCurrentDirectoryInExePath: "1"
      run: node ouro-task-lint-action/dist/action/main.js
