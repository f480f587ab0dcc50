#!/bin/sh
# Adds the night's shards to history.db, and brings the dashboard in shader-dashboard/ up to date.
set -eu
# A job that is retried meets its own run again.
shaderstat merge shards/*.db --db history.db --replace
shaderstat prune --db history.db --keep-days 400 --keep-weekly 260 --yes
shaderstat dashboard --db history.db --out shader-dashboard
