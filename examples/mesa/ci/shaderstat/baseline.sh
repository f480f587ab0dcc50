#!/bin/sh
# Starts shaderstat.db with the run `base` of commit $1. That commit is built only if baseline/ does not have its run.
set -eu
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
