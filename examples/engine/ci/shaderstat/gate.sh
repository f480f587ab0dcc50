#!/bin/sh
# Judges the shaders of the work tree against those of commit $1, and leaves the reports in shader-report/.
# Exits as `shaderstat compare` does: 1 if a gate failed, 2 if the change could not be judged.
set -u
base=$1
rm -rf shader-report
mkdir shader-report

shaderstat compare --before-corpus "$base"
verdict=$?

# These come from the cache.
report() {
    shaderstat compare --before-corpus "$base" --format "$1" -o "shader-report/$2" 2>/dev/null
}
if [ "$verdict" -le 1 ]; then
    report markdown comment.md
    report html report.html
    report junit junit.xml
    if [ -n "${GITHUB_ACTIONS:-}" ]; then report github annotations.txt; else report codequality codequality.json; fi
fi

# A comment that says "passed" must not outlive a push that could not be judged.
[ -f shader-report/comment.md ] ||
    printf '<!-- shaderstat -->\nThe shaders could not be compared.\n' >shader-report/comment.md
exit "$verdict"
