#!/bin/sh
# `get` or `put` history.db in the project's package registry, which, unlike a CI cache, never loses it.
set -eu
if [ -z "${CI_JOB_TOKEN:-}" ]; then
    echo "There is no job token, so the history stays in the cache alone." >&2
    exit
fi

# The token goes through a pipe, so that it is in no command line.
registry() {
    printf 'JOB-TOKEN: %s\n' "$CI_JOB_TOKEN" | curl --silent --show-error --header @- "$@" \
        "$CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/shaderstat-history/1/history.db"
}

case $1 in
    get)
        # curl would send this header on to another host, so a redirect to object storage is followed without it.
        answer=$(registry --output history.download --write-out '%{http_code} %{redirect_url}')
        case $answer in
            200*) ;;
            30[27]*) curl --fail --silent --show-error --output history.download "${answer#* }" ;;
            404*) echo "There is no history yet." >&2 && exit ;;
            # Going on would replace the history with a single night.
            *) echo "The package registry answered ${answer%% *}." >&2 && exit 1 ;;
        esac
        mv history.download history.db
        ;;
    put) registry --fail --output /dev/null --upload-file history.db ;;
esac
