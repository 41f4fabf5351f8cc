name: eval-nightly

on:
  schedule:
    - cron: "0 3 * * *"
  workflow_dispatch:
    inputs:
      new_baseline:
        description: Do not compare, and make this run the baseline
        type: boolean
        default: false

permissions:
  actions: read
  contents: read
  issues: write

concurrency: eval-nightly

jobs:
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      max-parallel: 1 # or both could open an issue
      matrix:
        include:
          - { backend: playbook, repeats: 1 }
          - { backend: anthropic, repeats: 3 }
    env:
      CAN_RUN: ${{ matrix.backend == 'playbook' || secrets.ANTHROPIC_API_KEY != '' }}
      BACKEND: ${{ matrix.backend }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: matrix.backend == 'playbook'
        run: |
          scripts/eval validate
          scripts/eval anchor --backend playbook --max-attempts 1 --out gate
      - if: ${{ failure() && hashFiles('gate/anchor-gate-summary.txt') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: python3 scripts/eval_ci.py regression gate/anchor-gate-summary.txt
      - if: ${{ !cancelled() && env.CAN_RUN == 'true' }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: scripts/eval run --backend "$BACKEND" --repeats ${{ matrix.repeats }} --out results
      - if: ${{ !cancelled() && hashFiles('results/scores.csv') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: scores-${{ matrix.backend }}
          path: results/scores.csv
          retention-days: 30
      - if: ${{ !cancelled() && !inputs.new_baseline && hashFiles('results/scores.csv') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          python3 scripts/eval_ci.py baseline baseline "scores-$BACKEND"
          if [ -f baseline/scores.csv ] && ! scripts/eval compare baseline results >comparison.txt; then
            python3 scripts/eval_ci.py regression comparison.txt
            exit 1
          fi
