name: Audit

on:
  push:
    branches: [main]
    paths: [package-lock.json]
  pull_request:
    paths: [package-lock.json]
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      # The build bundles devDependencies, so none is left out.
      - run: npm audit --audit-level=high
