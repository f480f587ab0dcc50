# Shader statistics for an engine's shader folder: a gate on pull requests, and a nightly dashboard.
# Repository variable: SHADERSTAT_URL.
name: Shaders

on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  SHADERSTAT_URL: ${{ vars.SHADERSTAT_URL }}

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    concurrency:
      group: shader-gate-${{ github.event.number }}
      cancel-in-progress: true
    steps:
      # A pull request is checked out merged into its target, so the first parent is the baseline.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ./ci/shaderstat
      - uses: actions/cache/restore@v4
        with:
          path: shaderstat.db.cache
          key: shaderstat-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: shaderstat-
      - name: Judge
        run: ci/shaderstat/gate.sh "$(git rev-parse HEAD^1)"
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: shaderstat.db.cache
          key: shaderstat-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Show the report on the run's page
        if: ${{ !cancelled() && hashFiles('shader-report/comment.md') != '' }}
        run: cat shader-report/comment.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shader-report
          path: shader-report/
      - name: Comment
        # A fork's token cannot write.
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: ci/shaderstat/comment-github.sh "$NUMBER"

  shard:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    strategy:
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./ci/shaderstat
      - name: Compile
        env:
          INDEX: ${{ matrix.index }}
          TOTAL: ${{ strategy.job-total }}
        run: shaderstat run --name "nightly-$GITHUB_RUN_NUMBER" --shard "$INDEX/$TOTAL" --db "$INDEX.db" --no-cache
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.index }}
          path: ${{ matrix.index }}.db
          retention-days: 7

  dashboard:
    needs: shard
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      id-token: write
      pages: write
    # Two at once would each add a night to the same history, and one of the nights would be lost.
    concurrency: shaderstat-history
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./ci/shaderstat
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - uses: actions/cache@v4
        with:
          path: public
          key: dashboard-${{ github.run_id }}
          restore-keys: dashboard-
      - name: Fetch the history
        env:
          GH_TOKEN: ${{ github.token }}
        run: ci/shaderstat/history-github.sh
      - run: ci/shaderstat/publish.sh
      - uses: actions/upload-artifact@v4
        with:
          name: shaderstat-history
          path: history.db
          overwrite: true
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v4
