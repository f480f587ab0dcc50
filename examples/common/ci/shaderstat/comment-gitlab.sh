#!/bin/sh
# Posts the report on the merge request, or updates the note that an earlier pipeline posted.
# glab takes its token from GITLAB_TOKEN.
set -eu
if [ -z "${GITLAB_TOKEN:-}" ]; then
    echo "GITLAB_TOKEN is not set, so no comment is posted." >&2
    exit
fi
export GITLAB_HOST="$CI_SERVER_URL" GLAB_CHECK_UPDATE=false GLAB_SEND_TELEMETRY=false
notes=projects/${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}/merge_requests/$CI_MERGE_REQUEST_IID/notes
body=$(ci/shaderstat/comment.sh "$CI_JOB_URL")

me=$(glab api user)
all=$(glab api --paginate "$notes")
id=$(printf %s "$all" | jq -s --argjson me "$me" \
    'first(.[][] | select(.author.id == $me.id and (.body | startswith("<!-- shaderstat -->"))).id)')
method=POST
[ -z "$id" ] || method=PUT
printf %s "$body" | glab api --silent --method "$method" "$notes${id:+/$id}" --field body=@-
