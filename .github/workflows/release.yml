# Keeps a pull request that applies the pending changesets. Merging it publishes the packages.
name: Release

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: write

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: pnpm
      - run: pnpm install --frozen-lockfile
      - id: packages
        run: echo "scope=$(jq -r '.name | split("/")[0]' apps/cli/package.json)" >> "$GITHUB_OUTPUT"
      - uses: changesets/action@v1
        with:
          version: pnpm release:version
          # Under the placeholder scope it only versions. The script would refuse too.
          publish: ${{ steps.packages.outputs.scope != '@x' && 'pnpm release:publish' || '' }}
          title: Version the packages
          commit: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
