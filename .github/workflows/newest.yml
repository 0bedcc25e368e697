# Runs the tests against releases that our version caps still keep out.
# A failure here breaks no installation: it says what to mend before a cap is raised.
name: Newest releases

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install PostgreSQL
        run: sudo apt-get update && sudo apt-get install --yes postgresql
      - run: make install
      - name: Upgrade past the caps
        run: |
          .venv/bin/python .github/uncapped.py > "$RUNNER_TEMP/newest.txt"
          .venv/bin/uv pip install --python .venv/bin/python --upgrade --requirements "$RUNNER_TEMP/newest.txt"
      - run: make --keep-going test check-rest check-postgres
