#!/bin/sh
# Checks out commit FOSSILS_COMMIT of the repository at FOSSILS_URL as fossil-db/.
set -eu
git init --quiet fossil-db
git -C fossil-db config remote.origin.url "${FOSSILS_URL:?}"
git -C fossil-db fetch --quiet --depth=1 origin "${FOSSILS_COMMIT:?}"
git -C fossil-db checkout --quiet FETCH_HEAD
