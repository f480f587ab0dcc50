#!/bin/sh
# Prints the text of the merge request's comment, with a link to the job at $1.
set -eu
if [ -f shader-report/comment.md ]; then
    cat shader-report/comment.md
else
    # A comment that says "passed" must not outlive a push that could not be judged.
    printf '<!-- shaderstat -->\nThe shaders could not be compared.\n'
fi
printf '\n[Job log and full report](%s)\n' "$1"
