name: devops-kb-smoke

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  smoke:
    # A fork has no access to the team's runbooks.
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Fetch the runbooks
        id: runbooks
        env:
          KB_REPO: ${{ secrets.KB_REPO }}
        run: |
          if [ -z "$KB_REPO" ]; then
            echo "::warning::The secret KB_REPO is not set, so the smoke test is skipped."
            exit 0
          fi
          # Assigned first, because eval would hide a failure.
          exports=$(scripts/sync-devops-kb.sh)
          eval "$exports"
          echo "root=$NETOPS_DEVOPS_KB" >>"$GITHUB_OUTPUT"
      - if: steps.runbooks.outputs.root
        env:
          NETOPS_DEVOPS_KB: ${{ steps.runbooks.outputs.root }}
          NETOPS_DEVOPS_KB_MIN_DOCS: ${{ vars.NETOPS_DEVOPS_KB_MIN_DOCS }}
          NETOPS_DEVOPS_KB_TAG_THRESHOLD: ${{ vars.NETOPS_DEVOPS_KB_TAG_THRESHOLD }}
        run: scripts/test tests/test_devops_kb_smoke.py
