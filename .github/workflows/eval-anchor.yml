name: eval-anchor

# No filter on paths: a required check must report on every pull request.
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: eval-anchor-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  eval-anchor:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      HAS_KEY: ${{ secrets.ANTHROPIC_API_KEY != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: gate
        run: python3 scripts/eval_ci.py needed >>"$GITHUB_OUTPUT"
      - if: steps.gate.outputs.needed == 'true'
        run: |
          scripts/eval validate
          scripts/eval anchor --backend playbook --max-attempts 1 --out results/playbook
      - if: steps.gate.outputs.needed == 'true' && env.HAS_KEY == 'true'
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: scripts/eval anchor --backend anthropic --out results/anthropic
      - if: always() && steps.gate.outputs.needed == 'true'
        uses: actions/upload-artifact@v4
        with:
          name: anchor-gate
          path: results
          if-no-files-found: ignore
          retention-days: 30
