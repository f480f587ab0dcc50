#!/bin/sh
# Posts the report on pull request $1, or updates the comment that an earlier run posted.
# gh takes its token from GH_TOKEN.
set -eu
issues=repos/$GITHUB_REPOSITORY/issues
body=$(ci/shaderstat/comment.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID")

all=$(gh api --paginate "$issues/$1/comments")
id=$(printf %s "$all" | jq -s \
    'first(.[][] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- shaderstat -->"))).id)')
if [ -z "$id" ]; then
    printf %s "$body" | gh api --silent --method POST "$issues/$1/comments" --field body=@-
else
    printf %s "$body" | gh api --silent --method PATCH "$issues/comments/$id" --field body=@-
fi
