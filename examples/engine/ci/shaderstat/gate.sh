#!/bin/sh
# Judges the shaders of the work tree against those of commit $1. Exits 1 if a gate fails.
set -eu
git cat-file -e "$1" 2>/dev/null || git fetch --quiet --depth=1 origin "$1"
# Exit code 1 is a verdict, which report.sh gives again.
shaderstat compare --before-corpus "$1" --no-gates >/dev/null || [ $? = 1 ]
exec ci/shaderstat/report.sh compare-before compare-after
