# What gitlab.sh and github.sh share. They set `header` to the one that holds their token.
# shellcheck shell=sh disable=SC2154

# The token goes through a pipe, so that it is in no command line and no file.
request() {
    printf '%s\n' "$header" | curl --silent --show-error --header @- "$@"
}

# Prints every item of the list at $1, which both hosts serve in pages.
every() {
    page=1
    while :; do
        items=$(request --fail "$1?per_page=100&page=$page") || return 1
        count=$(printf %s "$items" | jq length) || return 1
        [ "${count:-0}" != 0 ] || return 0
        printf %s "$items" | jq -c '.[]'
        page=$((page + 1))
    done
}

# Saves $1 as the file $2. Returns 4 if there is no such file, and 1 for any other failure.
download() {
    answer=$(request --header 'Accept: application/octet-stream' --output "$2" \
        --write-out '%{http_code} %{redirect_url}' "$1") || return 1
    case $answer in
        200*) ;;
        # The token is not sent on to the host that stores the file.
        30[27]*) curl --fail --silent --show-error --output "$2" "${answer#* }" || return 1 ;;
        404*) return 4 ;;
        *) echo "$1 answered ${answer%% *}." >&2 && return 1 ;;
    esac
}

# Sends shader-report/comment.md, with a link to the job at $3, by the method $1 to $2.
send_comment() {
    jq -n --rawfile text shader-report/comment.md --arg job "$3" \
        '{body: "\($text)\n[Job log and full report](\($job))\n"}' >shader-report/comment.json
    request --fail --output /dev/null --request "$1" --header 'Content-Type: application/json' \
        --data-binary @shader-report/comment.json "$2"
}
