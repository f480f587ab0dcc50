#!/bin/sh
# What the jobs ask of GitHub, with the token in GH_TOKEN: `comment NUMBER`, `get-history` or `put-history`.
set -eu
header="Authorization: Bearer $GH_TOKEN"
repo=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY
. "$(dirname "$0")/http.sh"

# The history is an asset of a draft release. That never expires, belongs to no branch, and makes no tag.
find_release() {
    releases=$(every "$repo/releases")
    release=$(printf %s "$releases" | jq -s 'map(select(.tag_name == "shaderstat-history" or .name == "shaderstat-history")) | min_by(.id) // empty')
}

# The ids of its copies, the newest first. An upload that was cut short leaves an asset in another state.
find_copies() {
    assets=$(every "$repo/releases/$(printf %s "$release" | jq .id)/assets")
    copies=$(printf %s "$assets" | jq -s 'map(select(.state == "uploaded").id) | sort | reverse[]')
}

case $1 in
    comment)
        comments=$(every "$repo/issues/$2/comments")
        id=$(printf %s "$comments" | jq -s \
            'first(.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- shaderstat -->"))).id)')
        job=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID
        if [ -z "$id" ]; then
            send_comment POST "$repo/issues/$2/comments" "$job"
        else
            send_comment PATCH "$repo/issues/comments/$id" "$job"
        fi
        ;;
    get-history)
        find_release
        copies=
        [ -z "$release" ] || find_copies
        [ -n "$copies" ] || { echo "There is no history yet." >&2 && exit; }
        download "$repo/releases/assets/$(echo "$copies" | head -n 1)" history.download
        mv history.download history.db
        ;;
    put-history)
        find_release
        [ -n "$release" ] || release=$(request --fail "$repo/releases" --data \
            '{"tag_name": "shaderstat-history", "name": "shaderstat-history", "draft": true, "body": "Keep this draft: it holds the shader history."}')
        # Replacing an asset deletes it first, so each night adds a copy, and only then do the oldest go.
        upload=$(printf %s "$release" | jq -r '.upload_url | sub("[{].*"; "")')
        request --fail --output /dev/null --request POST --header 'Content-Type: application/octet-stream' \
            --upload-file history.db "$upload?name=history-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT.db"
        find_copies
        for id in $(echo "$copies" | tail -n +4); do
            request --fail --request DELETE "$repo/releases/assets/$id"
        done
        ;;
esac
