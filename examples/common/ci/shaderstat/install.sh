#!/bin/sh
# Unpacks the archive at SHADERSTAT_URL and links its launcher into the folder $1, unless shaderstat is there to be run.
set -eu
command -v shaderstat >/dev/null && exit

mkdir -p "$1/unpacked"
curl --fail --silent --show-error --location --output "$1/shaderstat.tar.gz" \
    "${SHADERSTAT_URL:?set it to where you keep shaderstat-VERSION.tar.gz}"
tar -xzf "$1/shaderstat.tar.gz" -C "$1/unpacked" --strip-components=1
ln -sf unpacked/shaderstat "$1/shaderstat"
