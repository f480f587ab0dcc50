#!/bin/sh
# What the jobs ask of GitLab: `base`, `comment`, `get-history` or `put-history`.
set -eu
. "$(dirname "$0")/http.sh"

# A branch pipeline knows its merge request only as "group/project!number".
open=${CI_OPEN_MERGE_REQUESTS:-}
open=${open%%,*}
project=${CI_MERGE_REQUEST_PROJECT_PATH:-${open%!*}}
number=${CI_MERGE_REQUEST_IID:-${open##*!}}
history=${CI_API_V4_URL:-}/projects/$CI_PROJECT_ID/packages/generic/shaderstat-history/1/history.db

case $1 in
    # Prints the commit to compare with, or nothing if this pipeline proposes no change.
    base)
        # A merged-results pipeline has all of the target branch in it, and only then is the first of these set.
        base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}}
        target=${SHADERSTAT_TARGET:-$CI_DEFAULT_BRANCH}
        if [ -n "$base" ]; then
            echo "$base"
        elif [ -n "$project" ] && [ "$project" != "$CI_PROJECT_PATH" ]; then
            # A fork's own copy of the target may be old, or may be the very branch that is proposed.
            # shellcheck disable=SC2016
            git -c credential.helper='!f() { echo username=gitlab-ci-token; echo "password=$CI_JOB_TOKEN"; }; f' \
                fetch --quiet "$CI_SERVER_URL/$project.git" "${SHADERSTAT_TARGET:-HEAD}"
            git merge-base HEAD FETCH_HEAD
        elif [ -n "${CI_COMMIT_BRANCH:-}" ] && [ "$CI_COMMIT_BRANCH" != "$target" ]; then
            git fetch --quiet origin "$target"
            git merge-base HEAD FETCH_HEAD
        fi
        ;;
    comment)
        if [ -z "${GITLAB_TOKEN:-}" ] || [ -z "$number" ]; then
            echo "No comment is posted: that needs GITLAB_TOKEN and an open merge request." >&2
            exit
        fi
        header="PRIVATE-TOKEN: $GITLAB_TOKEN"
        notes=$CI_API_V4_URL/projects/$(jq -rn --arg path "$project" '$path | @uri')/merge_requests/$number/notes
        me=$(request --fail "$CI_API_V4_URL/user")
        all=$(every "$notes")
        id=$(printf %s "$all" | jq -s --argjson me "$me" \
            'first(.[] | select(.author.id == $me.id and (.body | startswith("<!-- shaderstat -->"))).id)')
        if [ -z "$id" ]; then send_comment POST "$notes" "$CI_JOB_URL"; else send_comment PUT "$notes/$id" "$CI_JOB_URL"; fi
        ;;
    # The history is in the package registry, which, unlike a cache or an artifact, never expires.
    get-history)
        header="JOB-TOKEN: $CI_JOB_TOKEN"
        download "$history" history.download || case $? in
            4) echo "There is no history yet." >&2 && exit ;;
            # Going on would replace the history with a single night.
            *) exit 1 ;;
        esac
        mv history.download history.db
        ;;
    put-history)
        header="JOB-TOKEN: $CI_JOB_TOKEN"
        request --fail --output /dev/null --upload-file history.db "$history"
        ;;
esac
