# Shader statistics: a gate on pull requests, and a nightly dashboard.
name: Shaders

on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # Without git in the container, the checkout would be no repository. Its folder belongs to another user.
  INSTALL_GIT: >-
    apt-get update -qq && apt-get install -qq --no-install-recommends ca-certificates git &&
    git config --global --add safe.directory '*'

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:trixie
    permissions:
      contents: read
      pull-requests: write
    concurrency:
      group: shader-gate-${{ github.event.number }}
      cancel-in-progress: true
    steps:
      - run: sh -c "$INSTALL_GIT"
      - uses: actions/checkout@v5
        with:
          # A submodule's earlier commit is needed too.
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - run: sh ci/shaderstat/install.sh
      - uses: actions/cache/restore@v4
        with:
          path: shaderstat.db.cache
          key: shaderstat-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: shaderstat-
      # A pull request is checked out merged into its target, so the first parent is the baseline.
      - name: Judge
        run: sh ci/shaderstat/gate.sh "$(git rev-parse HEAD^1)"
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: shaderstat.db.cache
          key: shaderstat-${{ github.run_id }}-${{ github.run_attempt }}
      # Neither needs a token, so a fork's pull request gets both.
      - name: Show the verdict and annotate the lines
        if: ${{ !cancelled() }}
        run: |
          cat shader-report/comment.md >>"$GITHUB_STEP_SUMMARY"
          [ ! -f shader-report/annotations.txt ] || cat shader-report/annotations.txt
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shader-report
          path: shader-report/
      - name: Comment
        # The token of a fork or of Dependabot cannot write, which must not fail the gate.
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: sh ci/shaderstat/github.sh comment "$NUMBER"

  shard:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    container: debian:trixie
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - run: sh -c "$INSTALL_GIT"
      - uses: actions/checkout@v5
        with:
          submodules: recursive
          persist-credentials: false
      - run: sh ci/shaderstat/install.sh
      - name: Compile
        env:
          INDEX: ${{ matrix.index }}
          TOTAL: ${{ strategy.job-total }}
        run: shaderstat run --name "nightly-$GITHUB_RUN_NUMBER" --shard "$INDEX/$TOTAL" --db "$INDEX.db" --no-cache
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.index }}
          path: ${{ matrix.index }}.db
          retention-days: 7
          overwrite: true

  dashboard:
    needs: shard
    # A night that broke a budget, or on which nothing compiled, belongs on the dashboard too.
    if: ${{ !cancelled() && github.event_name != 'pull_request' }}
    runs-on: ubuntu-latest
    container: debian:trixie
    permissions:
      contents: write
    # Two at once would each add a night to the same history, and one of the nights would be lost.
    concurrency: shaderstat-history
    steps:
      - run: sh -c "$INSTALL_GIT"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: sh ci/shaderstat/install.sh
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - uses: actions/cache@v4
        with:
          path: shader-dashboard
          key: dashboard-${{ github.run_id }}
          restore-keys: dashboard-
      - name: Add the night to the history
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sh ci/shaderstat/github.sh get-history
          sh ci/shaderstat/publish.sh
          sh ci/shaderstat/github.sh put-history
      - uses: actions/upload-pages-artifact@v4
        with:
          path: shader-dashboard

  pages:
    needs: dashboard
    # It would replace any site that the repository has, so it waits until the variable SHADERSTAT_PAGES is "true".
    if: ${{ !cancelled() && needs.dashboard.result == 'success' && vars.SHADERSTAT_PAGES == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
