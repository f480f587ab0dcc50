#!/bin/sh
# Judges the driver of the work tree against that of commit $1, which is built only if baseline/ does not have its run.
# Exits 1 if a gate fails.
set -eu
ci/shaderstat/fetch-fossils.sh
key=$({ shaderstat --version && git -C fossil-db rev-parse HEAD && cat shaderstat.toml ci/shaderstat/*-radv.sh; } |
    git hash-object --stdin)
kept=baseline/$1-$key.db

if [ ! -f "$kept" ]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    git cat-file -e "$1" 2>/dev/null || git fetch --quiet --depth=1 origin "$1"
    git archive --prefix=mesa/ "$1" | tar -x -C "$work"
    ci/shaderstat/build-radv.sh "$work/mesa" "$work/radv"
    ci/shaderstat/run-radv.sh "$work/radv" --name base --commit "$1" --db "$work/base.db"
    rm -rf baseline
    mkdir baseline
    mv "$work/base.db" "$kept"
fi

cp "$kept" shaderstat.db
ci/shaderstat/build-radv.sh . radv
ci/shaderstat/run-radv.sh radv --name head
ci/shaderstat/report.sh base head
