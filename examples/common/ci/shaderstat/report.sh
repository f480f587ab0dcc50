#!/bin/sh
# Writes the comparison of the runs $1 and $2 into shader-report/, in the formats that CI shows.
# Exits as `shaderstat diff` does: 1 if a gate failed, 2 if there is nothing to compare.
set -u
for file in comment.md junit.xml report.html; do
    shaderstat diff "$1" "$2" -o "shader-report/$file" 2>/dev/null
done
exec shaderstat diff "$1" "$2"
