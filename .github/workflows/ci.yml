name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # The oldest that a user may have. The workspace brings its own Node 24.
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false

      # Installs the stand-ins for S3 and Step Functions.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - name: Let bubblewrap make user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - run: .ci/run
