#!/bin/sh
# Fetches history.db from the last night's artifact. gh takes its token from GH_TOKEN.
set -eu

# A pull request can upload an artifact of any name, so only this repository's own branch counts.
all=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=shaderstat-history&per_page=100")
run=$(printf %s "$all" | jq --arg branch "$GITHUB_REF_NAME" '
    [.artifacts[] | select(.workflow_run | .head_branch == $branch and .head_repository_id == .repository_id)]
    | max_by(.created_at).workflow_run.id // empty')
if [ -z "$run" ]; then
    echo "There is no history yet." >&2
else
    gh run download "$run" --repo "$GITHUB_REPOSITORY" --name shaderstat-history
fi
